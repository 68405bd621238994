package io.hermes.rules.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hermes.crds.collector.sender.Signature.Algorithm;
import io.hermes.crds.collector.sender.Signature.Encoding;
import io.hermes.crds.collector.sender.Signature.KeyEncoding;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.PublicKey;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Computing, writing and reading signatures. */
final class Signatures {
    private Signatures() {}

    /** Whether the sender and the collector have the same key. */
    static boolean isShared(Algorithm algorithm) {
        return algorithm != Algorithm.Jwt && publicKeyAlgorithm(algorithm) == null;
    }

    static boolean isToken(Algorithm algorithm) {
        return algorithm == Algorithm.Token || algorithm == Algorithm.Basic;
    }

    /** Whether only the signed text brings the secret in. */
    static boolean isPlainHash(Algorithm algorithm) {
        return algorithm == Algorithm.MD5 || algorithm == Algorithm.SHA1 || algorithm == Algorithm.SHA256;
    }

    /** The JDK's name for a public-key signature, or null for other algorithms. */
    static @Nullable String publicKeyAlgorithm(Algorithm algorithm) {
        return switch (algorithm) {
            case RsaSHA1 -> "SHA1withRSA";
            case RsaSHA256 -> "SHA256withRSA";
            case RsaSHA512 -> "SHA512withRSA";
            case EcdsaSHA256 -> "SHA256withECDSA";
            case Ed25519 -> "Ed25519";
            default -> null;
        };
    }

    /** An HMAC or a hash of a text in parts. It is safe to share between threads. */
    interface Digest {
        byte[] of(List<byte[]> text);
    }

    static Digest function(Algorithm algorithm, byte[] key) {
        return switch (algorithm) {
            case HmacMD5, HmacSHA1, HmacSHA256, HmacSHA512 -> hmac(new SecretKeySpec(key, algorithm.name()));
            case MD5 -> hash("MD5");
            case SHA1 -> hash("SHA-1");
            case SHA256 -> hash("SHA-256");
            default -> throw new IllegalArgumentException(algorithm + " is no HMAC or hash, such as HmacSHA256");
        };
    }

    // Each thread keeps its own, since copying one for each request costs a tenth of a small event's time.
    private static Digest hmac(SecretKeySpec key) {
        ThreadLocal<Mac> macs = ThreadLocal.withInitial(() -> {
            try {
                Mac mac = Mac.getInstance(key.getAlgorithm());
                mac.init(key);
                return mac;
            } catch (GeneralSecurityException e) {
                throw new IllegalStateException(e);
            }
        });
        return text -> {
            Mac mac = macs.get();
            for (byte[] part : text) {
                mac.update(part);
            }
            return mac.doFinal();
        };
    }

    private static Digest hash(String name) {
        return text -> {
            try {
                MessageDigest digest = MessageDigest.getInstance(name);
                text.forEach(digest::update);
                return digest.digest();
            } catch (GeneralSecurityException e) {
                throw new IllegalStateException(e);
            }
        };
    }

    static boolean verifies(String algorithm, PublicKey key, List<byte[]> text, byte[] signature) {
        try {
            var verifier = java.security.Signature.getInstance(algorithm);
            verifier.initVerify(key);
            for (byte[] part : text) {
                verifier.update(part);
            }
            return verifier.verify(signature);
        } catch (GeneralSecurityException malformed) {
            return false;
        }
    }

    static String write(Encoding encoding, byte[] signature) {
        return switch (encoding) {
            case Hex -> HexFormat.of().formatHex(signature);
            case Base64 -> Base64.getEncoder().encodeToString(signature);
            case Base64Url -> Base64.getUrlEncoder().withoutPadding().encodeToString(signature);
        };
    }

    /** Gives null for text that is not in the encoding. */
    static byte @Nullable [] read(Encoding encoding, String text) {
        try {
            return switch (encoding) {
                case Hex -> HexFormat.of().parseHex(text);
                case Base64 -> Base64.getDecoder().decode(text);
                case Base64Url -> Base64.getUrlDecoder().decode(text);
            };
        } catch (IllegalArgumentException malformed) {
            return null;
        }
    }

    /**
     * Reads a shared key, whose prefix may be left out.
     *
     * @throws IllegalArgumentException if it is written otherwise; the message completes "the key …"
     */
    static byte[] sharedKey(KeyEncoding encoding, String prefix, String secret) {
        String text = secret.startsWith(prefix) ? secret.substring(prefix.length()) : secret;
        byte[] key = switch (encoding) {
            case Text -> text.getBytes(UTF_8);
            case Base64 -> read(Encoding.Base64, text);
            case Hex -> read(Encoding.Hex, text);
        };
        if (key == null || key.length == 0) {
            throw new IllegalArgumentException("is not " + (prefix.isEmpty() ? "" : prefix + " followed by ")
                    + encoding.name().toLowerCase(Locale.ROOT));
        }
        return key;
    }
}

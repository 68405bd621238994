package io.hermes.rules.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.hermes.crds.collector.sender.Signature.Algorithm;
import io.hermes.crds.collector.sender.Signature.Encoding;
import io.hermes.crds.collector.sender.Signature.KeyEncoding;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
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

    /** A function that is set up once and is safe to share between threads. */
    @SuppressWarnings("deprecation") // The sender chooses the hash.
    static HashFunction function(Algorithm algorithm, byte[] key) {
        return switch (algorithm) {
            case HmacMD5 -> Hashing.hmacMd5(key);
            case HmacSHA1 -> Hashing.hmacSha1(key);
            case HmacSHA256 -> Hashing.hmacSha256(key);
            case HmacSHA512 -> Hashing.hmacSha512(key);
            case MD5 -> Hashing.md5();
            case SHA1 -> Hashing.sha1();
            case SHA256 -> Hashing.sha256();
            default -> throw new IllegalArgumentException(algorithm + " is no HMAC or hash, such as HmacSHA256");
        };
    }

    static byte[] compute(HashFunction function, List<byte[]> text) {
        Hasher hasher = function.newHasher();
        for (byte[] part : text) {
            hasher.putBytes(part);
        }
        return hasher.hash().asBytes();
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

package io.hermes.rules.webhook;

import com.google.common.primitives.Bytes;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.jwk.AsymmetricJWK;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.KeyType;
import com.nimbusds.jose.jwk.KeyUse;
import io.hermes.crds.collector.sender.Signature.Algorithm;
import io.hermes.crds.collector.sender.Signature.Encoding;
import java.io.ByteArrayInputStream;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.cert.CertificateFactory;
import java.security.spec.X509EncodedKeySpec;
import java.text.ParseException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The public keys of a Secret or of a key URL. */
public final class PublicKeys {
    public static final PublicKeys NONE = new PublicKeys(List.of());

    private static final byte[] ED25519_DER_PREFIX = HexFormat.of().parseHex("302a300506032b6570032100");
    private static final int ED25519_BYTES = 32;
    private static final int MOST_KEYS = 32;

    private record Entry(@Nullable String id, PublicKey key) {}

    private final List<Entry> entries;

    private PublicKeys(List<Entry> entries) {
        this.entries = entries;
    }

    /**
     * Reads a JWKS, or one key or certificate: as PEM, or its bytes in base64 or hex.
     *
     * @throws IllegalArgumentException if it is none of these; the message completes "the key …"
     */
    public static PublicKeys parse(String text) {
        try {
            return text.strip().startsWith("{") ? jwks(text) : new PublicKeys(List.of(new Entry(null, key(text))));
        } catch (ParseException | JOSEException | IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "is no public key or certificate, in PEM, base64 or hex, and no JWKS", e);
        }
    }

    private static PublicKeys jwks(String text) throws ParseException, JOSEException {
        List<Entry> entries = new ArrayList<>();
        for (JWK key : JWKSet.parse(text).getKeys()) {
            if (entries.size() < MOST_KEYS
                    && key instanceof AsymmetricJWK pair
                    && !KeyUse.ENCRYPTION.equals(key.getKeyUse())) {
                entries.add(new Entry(
                        key.getKeyID(),
                        key.getKeyType().equals(KeyType.OKP)
                                ? key(Base64.getEncoder()
                                        .encodeToString(key.toOctetKeyPair().getDecodedX()))
                                : pair.toPublicKey()));
            }
        }
        if (entries.isEmpty()) {
            throw new ParseException("no signing key", 0);
        }
        return new PublicKeys(entries);
    }

    private static PublicKey key(String text) {
        // Of a chain, the first certificate is the signer's.
        String bare = text.replaceFirst("(?s)-----END.*", "")
                .replaceFirst("(?s).*-----BEGIN[^-]*-----", "")
                .replaceAll("\\s", "");
        byte[] hex = Signatures.read(Encoding.Hex, bare);
        byte[] bytes = hex != null ? hex : Base64.getDecoder().decode(bare);
        var der =
                new X509EncodedKeySpec(bytes.length == ED25519_BYTES ? Bytes.concat(ED25519_DER_PREFIX, bytes) : bytes);
        for (String family : List.of("RSA", "EC", "Ed25519")) {
            try {
                return KeyFactory.getInstance(family).generatePublic(der);
            } catch (GeneralSecurityException ofAnotherFamily) {
                // The next may fit.
            }
        }
        try {
            return CertificateFactory.getInstance("X.509")
                    .generateCertificate(new ByteArrayInputStream(bytes))
                    .getPublicKey();
        } catch (GeneralSecurityException e) {
            throw new IllegalArgumentException(e);
        }
    }

    /** Whether a key could be the one with this id. If none is, the sender may have a newer set. */
    public boolean mayHold(@Nullable String id) {
        return !withId(id).isEmpty();
    }

    List<PublicKey> withId(@Nullable String id) {
        return entries.stream()
                .filter(entry -> id == null || entry.id() == null || entry.id().equals(id))
                .map(Entry::key)
                .toList();
    }

    boolean suits(Algorithm algorithm) {
        String family = switch (algorithm) {
            case EcdsaSHA256 -> "EC";
            case Ed25519 -> "Ed.*";
            case Jwt -> "RSA|EC";
            default -> "RSA";
        };
        return entries.stream().anyMatch(entry -> entry.key().getAlgorithm().matches(family));
    }
}

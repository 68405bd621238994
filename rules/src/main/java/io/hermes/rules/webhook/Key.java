package io.hermes.rules.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.hermes.crds.collector.sender.Signature;
import io.hermes.crds.collector.sender.Signature.Algorithm;
import io.hermes.crds.collector.sender.Signature.KeyEncoding;
import io.hermes.rules.kind.Checks;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * One secret, prepared for one way of signing.
 *
 * @param secret empty for fetched keys
 * @param shared the token or the shared key, or empty for public keys
 */
record Key(String secret, byte[] shared, Signatures.@Nullable Digest function, PublicKeys publicKeys) {

    static Key fetched(PublicKeys keys) {
        return new Key("", new byte[0], null, keys);
    }

    /**
     * Prepares a secret.
     *
     * @throws IllegalArgumentException if the scheme cannot use it; the message completes "the key …"
     */
    static Key of(Signature spec, String secret) {
        Algorithm algorithm = spec.algorithm();
        String prefix = requireNonNullElse(spec.keyPrefix(), "");
        if (algorithm == Algorithm.Basic) {
            Checks.require(secret.contains(":"), "is not user:password");
            return new Key(secret, Base64.getEncoder().encode(secret.getBytes(UTF_8)), null, PublicKeys.NONE);
        }
        if (algorithm == Algorithm.Jwt ? looksPublic(secret) : !Signatures.isShared(algorithm)) {
            Checks.require(secret.startsWith(prefix), "does not start with " + prefix);
            PublicKeys keys = PublicKeys.parse(secret.substring(prefix.length()));
            Checks.require(keys.suits(algorithm), "is a public key of another kind than " + algorithm + " needs");
            return new Key(secret, new byte[0], null, keys);
        }
        byte[] key = Signatures.sharedKey(requireNonNullElse(spec.keyEncoding(), KeyEncoding.Text), prefix, secret);
        boolean hashes = algorithm != Algorithm.Token && algorithm != Algorithm.Jwt;
        return new Key(secret, key, hashes ? Signatures.function(algorithm, key) : null, PublicKeys.NONE);
    }

    // A public key that served as an HMAC's secret would let anyone sign.
    private static boolean looksPublic(String secret) {
        if (secret.contains("-----BEGIN") || secret.contains("\"kty\"")) {
            return true;
        }
        try {
            return PublicKeys.parse(secret).suits(Algorithm.Jwt);
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    boolean isPublic() {
        return shared.length == 0;
    }

    @Override
    public String toString() {
        return "a key";
    }
}

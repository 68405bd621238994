package io.hermes.connectors.nats;

import com.google.common.io.BaseEncoding;
import io.hermes.crds.SecretRef;
import io.nats.client.AuthHandler;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.spec.NamedParameterSpec;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Logs in with an NKey seed, alone or in a .creds file. The client's own way needs a cryptography library of 6 MB. */
final class NkeyLogin implements AuthHandler {
    private static final Pattern SEED = Pattern.compile("(?m)^\\s*(SU[A-Z2-7]{56})\\s*$");
    private static final Pattern JWT = Pattern.compile("(?m)^\\s*(eyJ[\\w-]+\\.[\\w-]+\\.[\\w-]+)\\s*$");
    private static final BaseEncoding BASE32 = BaseEncoding.base32().omitPadding();
    private static final int KEY_BYTES = 32;
    private static final byte USER = (byte) (20 << 3);

    private final KeyPair keys;
    private final String jwt;

    NkeyLogin(SecretRef ref, String text) {
        Matcher seed = SEED.matcher(text);
        byte[] decoded = seed.find() ? BASE32.decode(seed.group(1)) : null;
        if (decoded == null || !Arrays.equals(decoded, withChecksum(Arrays.copyOf(decoded, 2 + KEY_BYTES)))) {
            throw new IllegalArgumentException(
                    "the secret " + ref + " holds neither a .creds file nor a user's NKey seed, which starts with SU");
        }
        keys = keysOf(Arrays.copyOfRange(decoded, 2, 2 + KEY_BYTES));
        jwt = JWT.matcher(text)
                .results()
                .map(found -> found.group(1))
                .findFirst()
                .orElse("");
    }

    // The JDK derives a public key only when it makes a pair, whose private key is the random bytes that it draws.
    private static KeyPair keysOf(byte[] seed) {
        try {
            var generator = KeyPairGenerator.getInstance("Ed25519");
            generator.initialize(NamedParameterSpec.ED25519, new SecureRandom() {
                private static final long serialVersionUID = 1;

                @Override
                public void nextBytes(byte[] bytes) {
                    System.arraycopy(seed, 0, bytes, 0, KEY_BYTES);
                }
            });
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Appends CRC-16/XMODEM, low byte first. */
    private static byte[] withChecksum(byte[] bytes) {
        int crc = 0;
        for (byte each : bytes) {
            crc ^= (each & 0xff) << 8;
            for (int bit = 0; bit < 8; bit++) {
                crc = (crc << 1) ^ ((crc & 0x8000) == 0 ? 0 : 0x1021);
            }
        }
        return ByteBuffer.allocate(bytes.length + 2)
                .put(bytes)
                .put((byte) crc)
                .put((byte) (crc >> 8))
                .array();
    }

    @Override
    public byte[] sign(byte[] nonce) {
        try {
            var signature = Signature.getInstance("Ed25519");
            signature.initSign(keys.getPrivate());
            signature.update(nonce);
            return signature.sign();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public char[] getID() {
        byte[] x509 = keys.getPublic().getEncoded();
        var id = ByteBuffer.allocate(1 + KEY_BYTES).put(USER).put(x509, x509.length - KEY_BYTES, KEY_BYTES);
        return BASE32.encode(withChecksum(id.array())).toCharArray();
    }

    @Override
    public char[] getJWT() {
        return jwt.toCharArray();
    }
}

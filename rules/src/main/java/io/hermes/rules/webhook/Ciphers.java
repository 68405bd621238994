package io.hermes.rules.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import io.hermes.crds.collector.sender.Encryption;
import io.hermes.rules.kind.Checks;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.ProviderException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.Set;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Encrypts and decrypts with one key. What does not decrypt gives null, whatever the reason. */
final class Ciphers {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int BLOCK = 16;
    private static final int TAG_BITS = 128;
    // A frame is 16 random bytes, the message's length, the message and the receiver's id, padded to 32 bytes.
    private static final int FRAME_HEAD = BLOCK + Integer.BYTES;
    private static final int FRAME_BLOCK = 32;

    /** What goes with a ciphertext: GCM's nonce and associated data, or a frame's receiver, which may be empty. */
    record Extras(byte[] nonce, byte[] associatedData, byte[] receiver) {}

    private final Encryption.Cipher kind;
    private final SecretKeySpec key;

    /** Throws an {@link IllegalArgumentException} whose message completes "the key …". */
    Ciphers(Encryption.Cipher kind, String secret) {
        byte[] bytes = switch (kind) {
            case AesGcm -> secret.getBytes(UTF_8);
            case AesCbc -> Hashing.sha256().hashString(secret, UTF_8).asBytes();
            case WeChatFrame -> {
                Checks.require(
                        secret.matches("[A-Za-z0-9+/]{43}=?"), "is no EncodingAESKey, which has 43 letters and digits");
                yield Base64.getDecoder().decode(secret);
            }
        };
        Checks.require(Set.of(16, 24, 32).contains(bytes.length), "must have 16, 24 or 32 bytes for AES");
        this.kind = kind;
        this.key = new SecretKeySpec(bytes, "AES");
    }

    byte @Nullable [] decrypt(byte[] bytes, Extras extras) {
        try {
            return switch (kind) {
                case AesGcm -> gcm(Cipher.DECRYPT_MODE, extras).doFinal(bytes);
                case AesCbc ->
                    cbc(Cipher.DECRYPT_MODE, "PKCS5Padding", bytes).doFinal(bytes, BLOCK, bytes.length - BLOCK);
                case WeChatFrame ->
                    unframed(
                            cbc(Cipher.DECRYPT_MODE, "NoPadding", key.getEncoded())
                                    .doFinal(bytes),
                            extras.receiver());
            };
        } catch (GeneralSecurityException | IllegalArgumentException | ProviderException e) {
            return null;
        }
    }

    byte[] encrypt(byte[] plain, Extras extras) {
        byte[] random = random();
        try {
            return switch (kind) {
                case AesGcm -> gcm(Cipher.ENCRYPT_MODE, extras).doFinal(plain);
                case AesCbc ->
                    Bytes.concat(
                            random,
                            cbc(Cipher.ENCRYPT_MODE, "PKCS5Padding", random).doFinal(plain));
                case WeChatFrame ->
                    cbc(Cipher.ENCRYPT_MODE, "NoPadding", key.getEncoded())
                            .doFinal(padded(
                                    Bytes.concat(random, Ints.toByteArray(plain.length), plain, extras.receiver())));
            };
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("cannot encrypt with " + kind, e);
        }
    }

    static byte[] random() {
        byte[] block = new byte[BLOCK];
        RANDOM.nextBytes(block);
        return block;
    }

    private Cipher gcm(int mode, Extras extras) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, key, new GCMParameterSpec(TAG_BITS, extras.nonce()));
        cipher.updateAAD(extras.associatedData());
        return cipher;
    }

    private Cipher cbc(int mode, String padding, byte[] startsWithIv) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/CBC/" + padding);
        cipher.init(mode, key, new IvParameterSpec(startsWithIv, 0, BLOCK));
        return cipher;
    }

    private static byte[] padded(byte[] frame) {
        int padding = FRAME_BLOCK - frame.length % FRAME_BLOCK;
        byte[] whole = Arrays.copyOf(frame, frame.length + padding);
        Arrays.fill(whole, frame.length, whole.length, (byte) padding);
        return whole;
    }

    private static byte @Nullable [] unframed(byte[] frame, byte[] receiver) {
        if (frame.length <= FRAME_HEAD) {
            return null;
        }
        int padding = frame[frame.length - 1];
        int length = ByteBuffer.wrap(frame).getInt(BLOCK);
        int end = frame.length - padding;
        if (padding < 1 || padding > FRAME_BLOCK || length < 0 || length > end - FRAME_HEAD) {
            return null;
        }
        boolean ours =
                receiver.length == 0 || Arrays.equals(frame, FRAME_HEAD + length, end, receiver, 0, receiver.length);
        return ours ? Arrays.copyOfRange(frame, FRAME_HEAD, FRAME_HEAD + length) : null;
    }
}

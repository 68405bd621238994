package io.hermes.crds.collector.sender;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a body is encrypted. The ciphertext is in base64. */
public record Encryption(
        @JsonPropertyDescription("The cipher, and how its key is made.") @Required
        Cipher cipher,

        @JsonPropertyDescription("Where the ciphertext may be. The first that is there counts, also as {ciphertext}.")
        @Required
        @Size(min = 1, max = 4)
        List<Place> ciphertext,

        @JsonPropertyDescription("For AesGcm: where the nonce is, as text.") @Nullable
        Place nonce,

        @JsonPropertyDescription("For AesGcm: where the associated data is.") @Nullable
        Place associatedData,

        @JsonPropertyDescription("The field that the decrypted JSON replaces. By default it replaces the body.")
        @Nullable
        String into,

        @JsonPropertyDescription("For WeChatFrame: the param that holds the receiver's id.") @Nullable
        String receiverParam,

        @JsonPropertyDescription("Decrypts with secretRefs, in place of decryptionKeyRefs.")
        boolean useSecret) {
    /** The ciphers. */
    public enum Cipher {
        /** The key's own 16, 24 or 32 bytes, and a tag of 128 bits. */
        AesGcm,
        /** The SHA-256 of the key, and the IV before the ciphertext. */
        AesCbc,
        /** The scheme of WeChat, WeCom and DingTalk, with an EncodingAESKey. */
        WeChatFrame
    }
}

package io.hermes.crds.collector.sender;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.hermes.crds.collector.Respond;
import org.jspecify.annotations.Nullable;

/** A sender's check of the URL, which is answered and not stored. */
public record SenderHandshake(
        @JsonPropertyDescription("A place that the request must have. It is tested before when, and costs less.")
        @Nullable
        Place ifPresent,

        @JsonPropertyDescription("CEL that must hold. Where it fails, it counts as false.") @Nullable
        String when,

        @JsonPropertyDescription("The answer.") @Required Respond respond,

        @JsonPropertyDescription("A text to encrypt and sign, as for answers.") @Nullable
        String encrypt,

        @JsonPropertyDescription("The default is POST.") @Nullable
        Method method,

        @JsonPropertyDescription("Answers without credentials, if the body has at most 16 KiB.")
        boolean unsigned,

        @JsonPropertyDescription("A place that holds one of verify.handshakeTokenRefs, in place of a signature.")
        @Nullable
        Place token,

        @JsonPropertyDescription("A signature that templates see as steps.proof.") @Nullable
        Proof proof,

        @JsonPropertyDescription("Where a URL is that must be fetched first. Its host must fit a keyUrl's pattern.")
        @Nullable
        Place visit) {
    /** The methods of handshakes. */
    public enum Method {
        GET,
        POST
    }

    /** Shows the sender that the collector has the key. */
    public record Proof(
            @JsonPropertyDescription("An HMAC or a hash.") @Required
            Signature.Algorithm algorithm,

            @JsonPropertyDescription("The signed text, with placeholders.") @Required
            String signed,

            @JsonPropertyDescription("How it is written. The default is Hex.")
            Signature.@Nullable Encoding encoding) {}
}

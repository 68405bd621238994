package io.hermes.crds.collector.sender;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.hermes.crds.collector.Respond;
import org.jspecify.annotations.Nullable;

/** An answer for a stored event. */
public record SenderAnswer(
        @JsonPropertyDescription("A place that the request must have. It is tested before when, and costs less.")
        @Nullable
        Place ifPresent,

        @JsonPropertyDescription("CEL that must hold. Where it fails, it counts as false.") @Nullable
        String when,

        @JsonPropertyDescription("The answer.") @Required Respond respond,

        @JsonPropertyDescription(
                "A text to encrypt and sign as the sender would. Templates see steps.encrypted.query and .payload.")
        @Nullable
        String encrypt) {}

package io.hermes.crds.collector;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;

/** A sender's check of the URL, which is answered and not stored. */
public record Handshake(
        @JsonPropertyDescription("CEL that tells the check from an event. Where it fails, it counts as false.")
        @Required
        String when,

        @JsonPropertyDescription("The answer.") @Required Respond respond,

        @JsonPropertyDescription("Answers without asking for credentials, if the body has at most 16 KiB.")
        boolean unsigned) {}

package io.hermes.crds.collector;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.hermes.crds.Aws;
import io.hermes.crds.Tls;
import org.jspecify.annotations.Nullable;

/** Consumes an Amazon SQS queue. */
public record SqsCollector(
        @JsonPropertyDescription("The queue's URL.") @Required
        String queueUrl,

        @JsonPropertyDescription("The region and keys. Without keys, the pod's own identity serves.") @Nullable
        Aws aws,

        @JsonPropertyDescription("Certificates for an https:// URL.") @Nullable
        Tls tls,

        @JsonPropertyDescription(
                "The content type of messages that state none. With application/json, one that does not parse is undecodable.")
        @Nullable
        String contentType) {}

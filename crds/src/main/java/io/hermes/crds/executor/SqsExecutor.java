package io.hermes.crds.executor;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.hermes.crds.Aws;
import io.hermes.crds.OrEmpty;
import io.hermes.crds.Tls;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sends to an Amazon SQS queue, standard or FIFO. */
public record SqsExecutor(
        @JsonPropertyDescription("The queue's URL.") @Required
        String queueUrl,

        @JsonPropertyDescription("The region and keys. Without keys, the pod's own identity serves.") @Nullable
        Aws aws,

        @JsonPropertyDescription("Certificates for an https:// URL.") @Nullable
        Tls tls,

        @JsonPropertyDescription("Templates for headers to add.") @OrEmpty
        Map<String, String> headers) {}

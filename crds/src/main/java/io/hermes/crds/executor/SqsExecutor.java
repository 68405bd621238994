package io.hermes.crds.executor;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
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

        @JsonPropertyDescription("Templates for message attributes to add.") @OrEmpty
        Map<String, String> headers,

        @JsonPropertyDescription("A template for the message group in a FIFO queue. The default is the event's key.")
        @Nullable
        String key,

        @JsonPropertyDescription(
                "What becomes of a body that SQS cannot carry: one that is not UTF-8, or has control characters.")
        @Default("Refuse")
        BinaryBodies binaryBodies) {

    /** What to do with a body that SQS cannot carry. */
    public enum BinaryBodies {
        Refuse,
        Base64
    }
}

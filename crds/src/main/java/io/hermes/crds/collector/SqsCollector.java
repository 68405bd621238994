package io.hermes.crds.collector;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.hermes.crds.Aws;
import io.hermes.crds.Durations;
import io.hermes.crds.OrEmpty;
import io.hermes.crds.Tls;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Consumes an Amazon SQS queue. */
public record SqsCollector(
        @JsonPropertyDescription(
                "The queue's URL. Without the account's id, the queue is looked up in the account that Hermes acts as.")
        @Required
        String queueUrl,

        @JsonPropertyDescription("The region and keys. Without keys, the pod's own identity serves.") @Nullable
        Aws aws,

        @JsonPropertyDescription("Certificates for an https:// URL.") @Nullable
        Tls tls,

        @JsonPropertyDescription(
                "The content type of messages that state none. With application/json, one that does not parse is undecodable.")
        @Nullable
        String contentType,

        @JsonPropertyDescription(
                "The notices to take apart: Sns gives the published message, and S3 an event for each record.")
        @OrEmpty
        List<Notice> unwrap,

        @JsonPropertyDescription(
                "How long the messages of a pod that died wait before another takes them, from 2s to 12h.")
        @Default("30s")
        @Pattern(Durations.POSITIVE_PATTERN)
        String visibilityTimeout) {

    /** The services that wrap what they put in a queue. */
    public enum Notice {
        Sns,
        S3
    }
}

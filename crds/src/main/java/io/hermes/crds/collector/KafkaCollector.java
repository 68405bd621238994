package io.hermes.crds.collector;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.hermes.crds.Durations;
import io.hermes.crds.Sasl;
import io.hermes.crds.Tls;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Consumes Kafka topics. */
public record KafkaCollector(
        @JsonPropertyDescription("Brokers to start from, as host:port.") @Required @Size(min = 1)
        List<String> bootstrapServers,

        @JsonPropertyDescription("The topics to consume.") @Required @Size(min = 1)
        List<String> topics,

        @JsonPropertyDescription("The consumer group. The default is hermes-<name>.") @Nullable
        String group,

        @JsonPropertyDescription("How long the partitions of a pod that died wait before another takes them.")
        @Default("10s")
        @Pattern(Durations.POSITIVE_PATTERN)
        String sessionTimeout,

        @JsonPropertyDescription(
                "The content type of messages that state none. With application/json, one that does not parse is undecodable.")
        @Nullable
        String contentType,

        @JsonPropertyDescription("Turns TLS on; {} trusts the system's certificates.") @Nullable
        Tls tls,

        @JsonPropertyDescription("Logs in with a password, OAuth or AWS IAM.") @Nullable
        Sasl sasl) {}

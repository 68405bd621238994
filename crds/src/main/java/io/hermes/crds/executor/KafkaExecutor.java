package io.hermes.crds.executor;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.hermes.crds.OrEmpty;
import io.hermes.crds.Sasl;
import io.hermes.crds.Tls;
import io.hermes.crds.executor.HttpExecutor.CloudEventsMode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Produces to Kafka. */
public record KafkaExecutor(
        @JsonPropertyDescription("Brokers to start from, as host:port.") @Required @Size(min = 1)
        List<String> bootstrapServers,

        @JsonPropertyDescription("A template for the topic, unless an action gives params.topic.") @Nullable
        String topic,

        @JsonPropertyDescription("A template for the record's key. The default is the event's key.") @Nullable
        String key,

        @JsonPropertyDescription("Templates for headers to add.") @OrEmpty
        Map<String, String> headers,

        @JsonPropertyDescription("Sends each event as a CloudEvent in this mode.") @Nullable
        CloudEventsMode cloudEvents,

        @JsonPropertyDescription("Turns TLS on; {} trusts the system's certificates.") @Nullable
        Tls tls,

        @JsonPropertyDescription("Logs in with a password, OAuth or AWS IAM.") @Nullable
        Sasl sasl) {}

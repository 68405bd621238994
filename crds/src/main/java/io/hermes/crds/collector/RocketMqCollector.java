package io.hermes.crds.collector;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.hermes.crds.Acl;
import io.hermes.crds.OrEmpty;
import io.hermes.crds.Tls;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Consumes a RocketMQ topic. */
public record RocketMqCollector(
        @JsonPropertyDescription("Name servers, as host:port.") @Required @Size(min = 1)
        List<String> nameServers,

        @JsonPropertyDescription("The topic to consume.") @Required @Pattern("^[%|a-zA-Z0-9_-]{1,127}$")
        String topic,

        @JsonPropertyDescription("The tags to take. The default is all.") @OrEmpty
        List<String> tags,

        @JsonPropertyDescription("The consumer group. The default is hermes-<name>.")
        @Pattern("^[%|a-zA-Z0-9_-]{1,120}$")
        @Nullable
        String group,

        @JsonPropertyDescription(
                "The content type of messages that state none. With application/json, one that does not parse is undecodable.")
        @Nullable
        String contentType,

        @JsonPropertyDescription("Logs in with an access key.") @Nullable
        Acl acl,

        @JsonPropertyDescription("Turns TLS on, for name servers and brokers. {} trusts the system's authorities.")
        @Nullable
        Tls tls) {}

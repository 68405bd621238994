package io.hermes.crds.executor;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.hermes.crds.Acl;
import io.hermes.crds.OrEmpty;
import io.hermes.crds.Tls;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Produces to RocketMQ. */
public record RocketMqExecutor(
        @JsonPropertyDescription("Name servers, as host:port.") @Required @Size(min = 1)
        List<String> nameServers,

        @JsonPropertyDescription("A template for the topic, unless an action gives params.topic.") @Nullable
        String topic,

        @JsonPropertyDescription("A template for the message's tag.") @Nullable
        String tag,

        @JsonPropertyDescription("A template for the message's key. The default is the event's key.") @Nullable
        String key,

        @JsonPropertyDescription("Templates for headers to add.") @OrEmpty
        Map<String, String> headers,

        @JsonPropertyDescription("Logs in with an access key.") @Nullable
        Acl acl,

        @JsonPropertyDescription("Turns TLS on, for name servers and brokers. {} trusts the system's authorities.")
        @Nullable
        Tls tls) {}

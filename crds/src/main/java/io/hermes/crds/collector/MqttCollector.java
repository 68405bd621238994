package io.hermes.crds.collector;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.hermes.crds.SecretRef;
import io.hermes.crds.Tls;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Subscribes to MQTT topics, with QoS 1 and a lasting session. */
public record MqttCollector(
        @JsonPropertyDescription(
                "The server, as mqtt://host:port, or mqtts:// for TLS. The password goes in passwordSecretRef.")
        @Required
        String url,

        @JsonPropertyDescription("The user to log in as.") @Nullable
        String username,

        @JsonPropertyDescription("The user's password.") @Nullable
        SecretRef passwordSecretRef,

        @JsonPropertyDescription("Certificates for an mqtts:// URL.") @Nullable
        Tls tls,

        @JsonPropertyDescription("The topic filters to subscribe to.") @Required @Size(min = 1)
        List<String> topics,

        @JsonPropertyDescription(
                "The content type of messages that state none. With application/json, one that does not parse is undecodable.")
        @Nullable
        String contentType) {}

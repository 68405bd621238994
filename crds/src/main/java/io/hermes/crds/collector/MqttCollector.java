package io.hermes.crds.collector;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import io.hermes.crds.Durations;
import io.hermes.crds.MqttProtocol;
import io.hermes.crds.SecretRef;
import io.hermes.crds.Tls;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Subscribes to MQTT topics, with QoS 1 and a lasting session. */
@ValidationRule(
        value = "!has(self.tls) || self.url.startsWith('mqtts://')",
        message = "tls needs a url that starts with mqtts://")
@ValidationRule(
        value = "!has(self.passwordSecretRef) || has(self.username)",
        message = "passwordSecretRef needs username")
public record MqttCollector(
        @JsonPropertyDescription(
                "The server, as mqtt://host:port, or mqtts:// for TLS. The password goes in passwordSecretRef.")
        @Required
        @Pattern("^mqtts?://([^@/?#: ]+|\\[[0-9a-fA-F:.]+\\])(:[0-9]{1,5})?$")
        String url,

        @JsonPropertyDescription("The version of MQTT to speak: Mqtt5, or Mqtt311 for a server that knows only 3.1.1.")
        @Default("Mqtt5")
        MqttProtocol protocol,

        @JsonPropertyDescription("The user to log in as.") @Nullable
        String username,

        @JsonPropertyDescription("The user's password.") @Nullable
        SecretRef passwordSecretRef,

        @JsonPropertyDescription("Certificates for an mqtts:// URL.") @Nullable
        Tls tls,

        @JsonPropertyDescription("The topic filters to subscribe to.") @Required @Size(min = 1)
        List<String> topics,

        @JsonPropertyDescription("The client id, which names the session. The default is hermes-<name>.")
        @Size(min = 1, max = 256)
        @Nullable
        String clientId,

        @JsonPropertyDescription(
                "How long the server keeps the session while no pod is connected. With Mqtt311, the server decides.")
        @Default("7d")
        @Pattern(Durations.POSITIVE_PATTERN)
        String sessionExpiry,

        @JsonPropertyDescription(
                "The content type of messages that state none. With application/json, one that does not parse is undecodable.")
        @Nullable
        String contentType) {}

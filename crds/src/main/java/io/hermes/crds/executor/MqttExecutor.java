package io.hermes.crds.executor;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.ValidationRule;
import io.hermes.crds.MqttProtocol;
import io.hermes.crds.OrEmpty;
import io.hermes.crds.SecretRef;
import io.hermes.crds.Tls;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Publishes to an MQTT topic, with QoS 1. */
@ValidationRule(
        value = "!has(self.tls) || self.url.startsWith('mqtts://')",
        message = "tls needs a url that starts with mqtts://")
@ValidationRule(
        value = "!has(self.passwordSecretRef) || has(self.username)",
        message = "passwordSecretRef needs username")
@ValidationRule(
        value = "!has(self.headers) || !has(self.protocol) || self.protocol == 'Mqtt5'",
        message = "MQTT 3.1.1 has no headers; remove them, or use protocol Mqtt5")
public record MqttExecutor(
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

        @JsonPropertyDescription("A template for the topic, unless an action gives params.topic.") @Nullable
        String topic,

        @JsonPropertyDescription("Has the server keep each topic's last message for later subscribers.")
        @Default("false")
        boolean retain,

        @JsonPropertyDescription("Templates for user properties to add.") @OrEmpty
        Map<String, String> headers) {}

package io.hermes.crds.executor;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.hermes.crds.SecretRef;
import io.hermes.crds.Tls;
import org.jspecify.annotations.Nullable;

/** Publishes to an MQTT topic, with QoS 1. */
public record MqttExecutor(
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

        @JsonPropertyDescription("A template for the topic, unless an action gives params.topic.") @Nullable
        String topic) {}

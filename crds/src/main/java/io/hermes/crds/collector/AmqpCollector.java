package io.hermes.crds.collector;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.hermes.crds.SecretRef;
import io.hermes.crds.Tls;
import org.jspecify.annotations.Nullable;

/** Consumes a RabbitMQ queue. */
public record AmqpCollector(
        @JsonPropertyDescription(
                "The server, as amqp://host:port/vhost, or amqps:// for TLS. The password goes in passwordSecretRef.")
        @Required
        String url,

        @JsonPropertyDescription("The user to log in as.") @Nullable
        String username,

        @JsonPropertyDescription("The user's password.") @Nullable
        SecretRef passwordSecretRef,

        @JsonPropertyDescription("Certificates for an amqps:// URL.") @Nullable
        Tls tls,

        @JsonPropertyDescription("The queue to consume.") @Required
        String queue,

        @JsonPropertyDescription(
                "The content type of messages that state none. With application/json, one that does not parse is undecodable.")
        @Nullable
        String contentType) {}

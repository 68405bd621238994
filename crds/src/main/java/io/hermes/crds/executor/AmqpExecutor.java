package io.hermes.crds.executor;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.hermes.crds.OrEmpty;
import io.hermes.crds.SecretRef;
import io.hermes.crds.Tls;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Publishes to a RabbitMQ exchange, with confirms. */
public record AmqpExecutor(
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

        @JsonPropertyDescription("A template for the exchange.") @Nullable
        String exchange,

        @JsonPropertyDescription("A template for the routing key.") @Nullable
        String routingKey,

        @JsonPropertyDescription("Templates for headers to add.") @OrEmpty
        Map<String, String> headers) {}

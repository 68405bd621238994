package io.hermes.crds.executor;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.ValidationRule;
import io.hermes.crds.OrEmpty;
import io.hermes.crds.SecretRef;
import io.hermes.crds.Tls;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Publishes to a RabbitMQ exchange, with confirms. */
@ValidationRule(
        value = "!has(self.tls) || self.url.startsWith('amqps://')",
        message = "tls needs a url that starts with amqps://")
@ValidationRule(
        value = "has(self.username) == has(self.passwordSecretRef)",
        message = "set username and passwordSecretRef together")
public record AmqpExecutor(
        @JsonPropertyDescription(
                "The server, as amqp://host:port/vhost, or amqps:// for TLS. The password goes in passwordSecretRef.")
        @Required
        @Pattern("^amqps?://[^@/?# ]+(/[^/?# ]*)?$")
        String url,

        @JsonPropertyDescription("The user to log in as. The default is guest.") @Nullable
        String username,

        @JsonPropertyDescription("The user's password.") @Nullable
        SecretRef passwordSecretRef,

        @JsonPropertyDescription("Certificates for an amqps:// URL.") @Nullable
        Tls tls,

        @JsonPropertyDescription(
                "A template for the exchange, unless an action gives params.exchange. Without one, the routing key names a queue.")
        @Nullable
        String exchange,

        @JsonPropertyDescription("A template for the routing key, unless an action gives params.routingKey.") @Nullable
        String routingKey,

        @JsonPropertyDescription("Templates for headers to add.") @OrEmpty
        Map<String, String> headers) {}

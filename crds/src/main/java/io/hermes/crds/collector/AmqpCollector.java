package io.hermes.crds.collector;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.ValidationRule;
import io.hermes.crds.OrEmpty;
import io.hermes.crds.SecretRef;
import io.hermes.crds.Tls;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Consumes a RabbitMQ queue. */
@ValidationRule(
        value = "!has(self.tls) || self.url.startsWith('amqps://')",
        message = "tls needs a url that starts with amqps://")
@ValidationRule(
        value = "(has(self.username) || has(self.usernameSecretRef)) == has(self.passwordSecretRef)",
        message = "set username and passwordSecretRef together")
@ValidationRule(
        value = "!has(self.username) || !has(self.usernameSecretRef)",
        message = "set username or usernameSecretRef, not both")
public record AmqpCollector(
        @JsonPropertyDescription(
                "The server, as amqp://host:port/vhost, or amqps:// for TLS. The password goes in passwordSecretRef.")
        @Required
        @Pattern("^amqps?://[^@/?# ]+(/[^/?# ]*)?$")
        String url,

        @JsonPropertyDescription("The user to log in as. The default is guest.") @Nullable
        String username,

        @JsonPropertyDescription("The user, in place of username, if a Secret holds it.") @Nullable
        SecretRef usernameSecretRef,

        @JsonPropertyDescription("The user's password.") @Nullable
        SecretRef passwordSecretRef,

        @JsonPropertyDescription("Certificates for an amqps:// URL.") @Nullable
        Tls tls,

        @JsonPropertyDescription("The queue to consume.") @Required
        String queue,

        @JsonPropertyDescription("Binds the queue to an exchange, and declares it as a durable queue if it is missing.")
        @Nullable
        Bind bind,

        @JsonPropertyDescription(
                "The content type of messages that state none. With application/json, one that does not parse is undecodable.")
        @Nullable
        String contentType) {

    /** What an exchange routes to the queue. */
    public record Bind(
            @JsonPropertyDescription("The exchange, which must exist.") @Required
            String exchange,

            @JsonPropertyDescription(
                    "The routing keys or patterns to bind. The default is #, which takes all from any exchange but a direct one.")
            @OrEmpty
            List<String> routingKeys) {}
}

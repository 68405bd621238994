package io.hermes.crds.collector;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import io.hermes.crds.SecretRef;
import io.hermes.crds.Tls;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Consumes a NATS JetStream stream, with a durable consumer. */
@ValidationRule(
        value = "has(self.username) == has(self.passwordSecretRef)",
        message = "set username and passwordSecretRef together")
@ValidationRule(
        value =
                "[has(self.passwordSecretRef), has(self.tokenSecretRef), has(self.credentialsSecretRef)].filter(x, x).size() <= 1",
        message = "set at most one of passwordSecretRef, tokenSecretRef or credentialsSecretRef")
public record NatsCollector(
        @JsonPropertyDescription("Servers to start from, as host:port.") @Required @Size(min = 1)
        List<String> servers,

        @JsonPropertyDescription("The user to log in as.") @Nullable
        String username,

        @JsonPropertyDescription("The user's password.") @Nullable
        SecretRef passwordSecretRef,

        @JsonPropertyDescription("A token to log in with.") @Nullable
        SecretRef tokenSecretRef,

        @JsonPropertyDescription("A .creds file, or an NKey seed.") @Nullable
        SecretRef credentialsSecretRef,

        @JsonPropertyDescription("Turns TLS on; {} trusts the system's certificates.") @Nullable
        Tls tls,

        @JsonPropertyDescription("The subject to consume. It may hold wildcards.") @Required
        String subject,

        @JsonPropertyDescription("The stream. The default is the one that holds the subject.") @Nullable
        String stream,

        @JsonPropertyDescription("The durable consumer, which is made if it is missing. The default is hermes-<name>.")
        @Nullable
        String consumer,

        @JsonPropertyDescription(
                "The content type of messages that state none. With application/json, one that does not parse is undecodable.")
        @Nullable
        String contentType) {}

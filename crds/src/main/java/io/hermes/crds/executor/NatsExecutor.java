package io.hermes.crds.executor;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import io.hermes.crds.OrEmpty;
import io.hermes.crds.SecretRef;
import io.hermes.crds.Tls;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Publishes to NATS JetStream. */
@ValidationRule(
        value = "has(self.username) == has(self.passwordSecretRef)",
        message = "set username and passwordSecretRef together")
@ValidationRule(
        value =
                "[has(self.passwordSecretRef), has(self.tokenSecretRef), has(self.credentialsSecretRef)].filter(x, x).size() <= 1",
        message = "set at most one of passwordSecretRef, tokenSecretRef or credentialsSecretRef")
public record NatsExecutor(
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

        @JsonPropertyDescription("A template for the subject, unless an action gives params.subject.") @Nullable
        String subject,

        @JsonPropertyDescription("Templates for headers to add.") @OrEmpty
        Map<String, String> headers) {}

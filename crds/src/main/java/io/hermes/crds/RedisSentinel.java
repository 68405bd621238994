package io.hermes.crds;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The sentinels that know a Redis primary, and how to log in to them. */
@ValidationRule(
        value = "!has(self.username) || has(self.passwordSecretRef)",
        message = "username needs passwordSecretRef")
public record RedisSentinel(
        @JsonPropertyDescription("Every sentinel, as host:port.") @Required @Size(min = 1, max = 9)
        List<String> servers,

        @JsonPropertyDescription("The sentinels' ACL user.") @Nullable
        String username,

        @JsonPropertyDescription("The sentinels' password. The primary's is never sent to them.") @Nullable
        SecretRef passwordSecretRef,

        @JsonPropertyDescription("Turns TLS to the sentinels on. Write tls: {} for the system's authorities.") @Nullable
        Tls tls) {}

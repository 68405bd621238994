package io.hermes.crds.executor;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.hermes.crds.OrEmpty;
import io.hermes.crds.SecretRef;
import io.hermes.crds.Tls;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs one statement on PostgreSQL, with bound values. */
public record SqlExecutor(
        @JsonPropertyDescription(
                "The database, as postgresql://host:port/database, without a login or properties. It must not be the runtime's own store.")
        @Required
        String url,

        @JsonPropertyDescription("The role to log in as.") @Required
        String username,

        @JsonPropertyDescription("The password.") @Nullable SecretRef passwordSecretRef,

        @JsonPropertyDescription("Turns TLS on, and verifies the server. Write tls: {} for the system's authorities.")
        @Nullable
        Tls tls,

        @JsonPropertyDescription("One statement, with :name for each param. It is not a template.") @Required
        String statement,

        @JsonPropertyDescription("Templates for the statement's params. An action's params replace them by name.")
        @OrEmpty
        Map<String, String> params) {}

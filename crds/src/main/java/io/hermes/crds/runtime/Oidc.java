package io.hermes.crds.runtime;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import io.hermes.crds.OrEmpty;
import io.hermes.crds.SecretRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The OpenID Connect provider that signs people in, and what its groups may do. */
@ValidationRule(
        value =
                "self.issuer.matches('^(https://[-A-Za-z0-9.]+|http://localhost|http://127[.]0[.]0[.]1)(:[0-9]{1,5})?(/[-A-Za-z0-9._~:/]*)?$')",
        message = "issuer must be an https URL without a query; http is only for localhost and 127.0.0.1")
public record Oidc(
        @JsonPropertyDescription("The provider's URL, exactly as the iss claim of its tokens has it.")
        @Required
        @Size(min = 1, max = 512)
        String issuer,

        @JsonPropertyDescription("The client that is registered for Hermes. A token's aud claim must hold it.")
        @Required
        @Size(min = 1, max = 512)
        String clientId,

        @JsonPropertyDescription("The client's secret, unless it is a public client.") @Nullable
        SecretRef clientSecretRef,

        @JsonPropertyDescription(
                "What the console asks for beside openid. The default is those of email, profile and groups that the provider offers.")
        @OrEmpty
        @Size(max = 32)
        List<String> scopes,

        @JsonPropertyDescription("The claim that names a person in the audit record. Without it, sub does.")
        @Default("email")
        @Size(min = 1)
        String nameClaim,

        @JsonPropertyDescription("The claim that lists a person's groups. Dots lead into a nested claim.")
        @Default("groups")
        @Size(min = 1)
        String groupsClaim,

        @JsonPropertyDescription("What each group may do. Someone in none of these groups is refused.")
        @OrEmpty
        @Size(max = 1024)
        List<Binding> bindings) {

    /** Gives the members of a group a role. */
    public record Binding(
            @JsonPropertyDescription("The group, exactly as the token has it.") @Required @Size(min = 1)
            String group,

            @JsonPropertyDescription("A Viewer reads; an Operator also replays, cancels and erases.") @Required
            Admin.Role role,

            @JsonPropertyDescription("Where the role holds. Leave it out for the whole runtime.")
            @Size(min = 1, max = 1024)
            @Nullable
            List<String> namespaces) {}
}

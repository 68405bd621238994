package io.hermes.crds.runtime;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.hermes.crds.OrEmpty;
import io.hermes.crds.SecretRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Who may use the admin API. */
public record Admin(
        @JsonPropertyDescription("Tokens beside the two generated ones.") @OrEmpty @Size(max = 64)
        List<Token> tokens,

        @JsonPropertyDescription("Signs people in through an OpenID Connect provider.") @Nullable
        Oidc oidc) {

    /** A named bearer token. */
    public record Token(
            @JsonPropertyDescription("Who holds the token, as the audit record shows it.") @Required @Size(min = 1)
            String name,

            @JsonPropertyDescription("A Viewer reads; an Operator also replays, cancels and erases.") @Required
            Role role,

            @JsonPropertyDescription("The token.") @Required SecretRef secretRef) {}

    /** What a token may do. */
    public enum Role {
        Viewer,
        Operator
    }
}

package io.hermes.runtime.admin;

import com.google.common.base.Ascii;
import io.hermes.crds.runtime.Oidc;
import io.hermes.runtime.oidc.OidcException;
import io.hermes.runtime.oidc.Person;
import io.hermes.runtime.oidc.Provider;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds who sent a request. Admin tokens come first, so they never depend on the OIDC provider. */
record Authenticator(AdminTokens tokens, Supplier<Optional<Oidc>> oidc, Provider provider) {
    /** @throws Problem if it is nobody who may come in */
    User userOf(@Nullable String authorization) {
        String token = authorization != null && authorization.regionMatches(true, 0, "Bearer ", 0, 7)
                ? authorization.substring(7).strip()
                : "";
        return tokens.holder(token)
                .or(() -> oidc.get().filter(settings -> !token.isEmpty()).map(settings -> signedIn(token, settings)))
                .orElseThrow(() -> new Problem(
                        401, "the token is missing or not known; send an admin token as Authorization: Bearer TOKEN"));
    }

    private User signedIn(String token, Oidc settings) {
        try {
            return bound(provider.holder(token, settings), settings);
        } catch (OidcException e) {
            throw problem(e);
        }
    }

    static Problem problem(OidcException e) {
        return new Problem(e.providerAway() ? 503 : 401, String.valueOf(e.getMessage()));
    }

    /** Bindings are read at each request, so an edit also reaches those who are signed in. */
    private static User bound(Person person, Oidc settings) {
        User nobody = User.named(person.name());
        User user = nobody;
        for (Oidc.Binding binding : settings.bindings()) {
            if (person.groups().contains(binding.group())) {
                user = binding.namespaces() == null
                        ? user.withRole(binding.role())
                        : user.withRole(binding.role(), binding.namespaces());
            }
        }
        if (user.equals(nobody)) {
            throw new Problem(
                    403,
                    person.name() + " is in no group that admin.oidc.bindings names; "
                            + (person.groups().isEmpty()
                                    ? "the token lists none in its claim \"" + settings.groupsClaim()
                                            + "\", so check groupsClaim, scopes and what the provider sends"
                                    : "the token lists "
                                            + Ascii.truncate(String.join(", ", person.groups()), 500, "...")));
        }
        return user;
    }
}

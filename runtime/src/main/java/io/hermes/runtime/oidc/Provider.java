package io.hermes.runtime.oidc;

import io.hermes.crds.runtime.Oidc;
import io.hermes.rules.manifest.Secrets;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/**
 * The OpenID Connect provider that the settings in force name. Nothing is fetched, and no class of the library is
 * loaded, before the first token or sign-in. Failures are {@link OidcException}s.
 */
public final class Provider implements AutoCloseable {
    private final Clock clock;
    private @Nullable ProviderCalls calls;
    private @Nullable Discovery discovery;

    public Provider(Clock clock) {
        this.clock = clock;
    }

    public Person holder(String token, Oidc settings) {
        return Person.of(verifier(settings).verify(token).getClaims(), settings);
    }

    public CodeFlow codeFlow(Oidc settings, Secrets secrets) {
        return new CodeFlow(verifier(settings), calls(), secrets);
    }

    /** The keys outlive an edit of the bindings, which must work while the provider is away. */
    private synchronized TokenVerifier verifier(Oidc settings) {
        if (discovery == null || !discovery.issuer().equals(settings.issuer())) {
            discovery = new Discovery(settings.issuer(), calls(), clock);
        }
        return new TokenVerifier(settings, discovery, clock);
    }

    private synchronized ProviderCalls calls() {
        if (calls == null) {
            calls = new ProviderCalls();
        }
        return calls;
    }

    @Override
    public synchronized void close() {
        if (calls != null) {
            calls.close();
        }
    }
}

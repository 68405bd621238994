package io.hermes.connectors.kafka;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.security.auth.Subject;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.UnsupportedCallbackException;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.auth.login.Configuration;
import javax.security.auth.login.LoginContext;
import org.apache.kafka.common.security.auth.AuthenticateCallbackHandler;
import org.apache.kafka.common.security.auth.Login;
import org.apache.kafka.common.security.auth.SaslExtensions;
import org.apache.kafka.common.security.auth.SaslExtensionsCallback;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerToken;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerTokenCallback;
import org.jspecify.annotations.Nullable;

/** Gives Kafka's client a {@link Bearer}'s token whenever a connection logs in, on that client's own thread. */
public final class BearerCallbacks implements AuthenticateCallbackHandler {
    private static final String BEARER = "hermes.bearer";

    /**
     * Replaces Kafka's login, which fetches a token under a lock that all clients of the process share, and gives it to
     * every client with like settings.
     */
    public static final class NoLogin implements Login {
        private final Subject subject = new Subject();

        @Override
        public void configure(
                Map<String, ?> settings, String name, Configuration jaas, AuthenticateCallbackHandler handler) {
            // Loading the module registers its mechanism.
            var unused = new OAuthBearerLoginModule();
        }

        @Override
        public @Nullable LoginContext login() {
            return null;
        }

        @Override
        public Subject subject() {
            return subject;
        }

        @Override
        public String serviceName() {
            return "kafka";
        }

        @Override
        public void close() {}
    }

    /** Only the broker reads more of a token than its value. It says itself when to log in again. */
    private record Token(String value) implements OAuthBearerToken {
        @Override
        public Set<String> scope() {
            return Set.of();
        }

        @Override
        public long lifetimeMs() {
            return Long.MAX_VALUE;
        }

        @Override
        public String principalName() {
            return "hermes";
        }

        @Override
        public @Nullable Long startTimeMs() {
            return null;
        }

        @Override
        public String toString() {
            return "a token";
        }
    }

    private @Nullable Bearer bearer;

    /** A client's settings for this login. */
    static Map<String, Object> settings(Bearer bearer) {
        return Map.of(
                "sasl.mechanism",
                OAuthBearerLoginModule.OAUTHBEARER_MECHANISM,
                "sasl.jaas.config",
                OAuthBearerLoginModule.class.getName() + " required;",
                "sasl.login.class",
                NoLogin.class,
                "sasl.client.callback.handler.class",
                BearerCallbacks.class,
                BEARER,
                bearer);
    }

    @Override
    public void configure(Map<String, ?> settings, String mechanism, List<AppConfigurationEntry> jaas) {
        bearer = (Bearer) settings.get(BEARER);
    }

    @Override
    public void handle(Callback[] callbacks) throws UnsupportedCallbackException {
        for (Callback callback : callbacks) {
            if (callback instanceof OAuthBearerTokenCallback wanted) {
                wanted.token(new Token(requireNonNull(bearer).token()));
            } else if (callback instanceof SaslExtensionsCallback wanted) {
                wanted.extensions(new SaslExtensions(requireNonNull(bearer).extensions()));
            } else {
                throw new UnsupportedCallbackException(callback);
            }
        }
    }

    @Override
    public void close() {}
}

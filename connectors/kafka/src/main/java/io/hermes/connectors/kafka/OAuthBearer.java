package io.hermes.connectors.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.Suppliers;
import com.google.common.net.HostAndPort;
import io.hermes.crds.Sasl;
import io.hermes.crds.executor.HttpAuth;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.execute.TlsContexts;
import io.hermes.runtime.execute.http.HttpConnections;
import io.hermes.runtime.execute.http.HttpSender;
import io.hermes.runtime.execute.http.OAuth2Tokens;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Fetches tokens with client credentials, in the same way as an http executor. */
final class OAuthBearer implements Bearer {
    /** The token endpoint gave no token. */
    static final class UnavailableException extends RuntimeException {
        private static final long serialVersionUID = 1;
        final String reason;

        UnavailableException(String reason, String message) {
            super(message);
            this.reason = reason;
        }
    }

    private static final Duration TIMEOUT = Duration.ofSeconds(5);
    private static final int LONGEST_MESSAGE = 500;

    private final String host;
    private final String secret;
    private final Map<String, String> extensions;
    private final Supplier<OAuth2Tokens> tokens;
    private volatile OAuth2Tokens.@Nullable Grant last;

    OAuthBearer(Sasl sasl, Secrets secrets, Supplier<HttpConnections> connections) {
        HttpAuth.OAuth2 spec = requireNonNull(sasl.oauth2());
        host = HostAndPort.fromString(URI.create(spec.tokenUrl()).getRawAuthority())
                .getHost();
        secret = secrets.text(spec.clientSecretRef());
        extensions = sasl.extensions();
        // A faulty certificate shows now, and not at the first call.
        var unused = TlsContexts.of(sasl.tokenTls(), secrets);
        tokens = Suppliers.memoize(() -> new OAuth2Tokens(
                spec, secret, new HttpSender(connections.get(), sasl.tokenTls(), secrets), Clock.systemUTC()));
    }

    @Override
    public String token() {
        OAuth2Tokens.Grant grant = tokens.get().get(TIMEOUT).join();
        if (grant.failure() != null) {
            throw new UnavailableException(
                    grant.failure().reason(), withoutCredentials(grant.failure().message()));
        }
        last = grant;
        return grant.token();
    }

    /** The message quotes the endpoint, which may echo what it was sent. */
    private String withoutCredentials(String message) {
        List<String> hidden = new ArrayList<>(tokens.get().credentials());
        hidden.addAll(List.of(secret, URLEncoder.encode(secret, UTF_8)));
        String text = message;
        for (String credential : hidden) {
            text = credential.isEmpty() ? text : text.replace(credential, "[secret]");
        }
        return Ascii.truncate(text, LONGEST_MESSAGE, "…");
    }

    @Override
    public void refused() {
        OAuth2Tokens.Grant refused = last;
        if (refused != null) {
            tokens.get().forget(refused);
        }
    }

    @Override
    public List<String> hosts() {
        return List.of(host);
    }

    @Override
    public Map<String, String> extensions() {
        return extensions;
    }
}

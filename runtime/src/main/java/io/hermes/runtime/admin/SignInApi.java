package io.hermes.runtime.admin;

import io.hermes.crds.runtime.Oidc;
import io.hermes.rules.manifest.MissingSecretException;
import io.hermes.runtime.config.Configuration;
import io.hermes.runtime.oidc.CodeFlow;
import io.hermes.runtime.oidc.OidcException;
import io.hermes.runtime.oidc.Provider;
import io.undertow.server.HttpHandler;
import io.undertow.server.HttpServerExchange;
import io.undertow.util.Methods;
import java.io.IOException;
import java.net.URI;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The steps of the console's sign-in through OIDC, for callers who have no token yet. The runtime talks to the provider,
 * so the browser connects to nothing but the console's own origin, and never sees the client's secret.
 */
record SignInApi(Supplier<Configuration> configuration, Provider provider) implements HttpHandler {
    static final String PREFIX = "/oidc";

    private static final int MAX_BODY = 64 << 10;

    /** All that a step may be given. */
    record Step(
            @Nullable String redirectUri,
            @Nullable String code,
            @Nullable String verifier,
            @Nullable String nonce,
            @Nullable String token,
            @Nullable String refreshToken) {

        /** Only the browser knows the address, behind a proxy or a port-forward. The provider holds it to its list. */
        URI console() {
            URI uri = URI.create(required("redirectUri", redirectUri));
            if (uri.getScheme() == null || !List.of("http", "https").contains(uri.getScheme())) {
                throw new Problem(400, "redirectUri must be the console's http or https URL");
            }
            return uri;
        }
    }

    /** Tells the sign-in page whether there is a provider, without asking the provider anything. */
    Answer describe() {
        return Answer.json(
                200,
                Collections.singletonMap(
                        "issuer", configuration.get().oidc().map(Oidc::issuer).orElse(null)));
    }

    @Override
    public void handleRequest(HttpServerExchange exchange) throws IOException {
        Configuration now = configuration.get();
        Answer answer;
        try {
            answer = Answer.json(200, take(exchange, now));
        } catch (Problem e) {
            answer = Answer.problem(e.status(), now.scrubber().scrub(String.valueOf(e.getMessage())));
        }
        answer.send(exchange);
    }

    private Object take(HttpServerExchange exchange, Configuration now) throws IOException {
        Oidc settings = now.oidc().orElseThrow(() -> new Problem(404, "this runtime has no admin.oidc"));
        if (!exchange.getRequestMethod().equals(Methods.POST)) {
            throw new Problem(400, "use POST");
        }
        byte[] body = exchange.getInputStream().readNBytes(MAX_BODY + 1);
        if (body.length > MAX_BODY) {
            exchange.setPersistent(false);
            throw new Problem(413, "the body is larger than " + (MAX_BODY >> 10) + " KiB");
        }
        Step step = Request.json(body, Step.class);
        try {
            return take(exchange.getRelativePath(), step, provider.codeFlow(settings, now.secrets()));
        } catch (OidcException e) {
            throw Authenticator.problem(e);
        } catch (MissingSecretException e) {
            throw new Problem(503, "admin.oidc.clientSecretRef: " + e.getMessage());
        } catch (IllegalArgumentException e) {
            throw new Problem(400, String.valueOf(e.getMessage()));
        }
    }

    private static Object take(String path, Step step, CodeFlow flow) {
        return switch (path) {
            case "/start" -> flow.start(step.console());
            case "/finish" ->
                flow.finish(
                        step.console(),
                        required("code", step.code()),
                        required("verifier", step.verifier()),
                        required("nonce", step.nonce()));
            case "/renew" -> flow.renew(required("refreshToken", step.refreshToken()));
            case "/sign-out" ->
                flow.signOut(step.console(), new CodeFlow.Session(required("token", step.token()), step.refreshToken()))
                        .map(url -> Map.of("url", url))
                        .orElse(Map.of());
            default -> throw new Problem(404, "the steps of a sign-in are start, finish, renew and sign-out");
        };
    }

    private static String required(String name, @Nullable String value) {
        if (value == null || value.isBlank()) {
            throw new Problem(400, name + " is missing");
        }
        return value;
    }
}

package io.hermes.runtime.admin;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import io.hermes.rules.manifest.NamespaceScope;
import io.hermes.rules.manifest.Namespaces;
import io.hermes.runtime.admin.Operations.Endpoint;
import io.hermes.runtime.history.BadQuery;
import io.hermes.runtime.store.sql.StoreException;
import io.undertow.server.HttpHandler;
import io.undertow.server.HttpServerExchange;
import io.undertow.util.Headers;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one gate to /api/v1: checks the token, its namespace and its role, finds the endpoint of that scope, and turns failures into problems. */
final class Api implements HttpHandler {
    static final String PREFIX = "/api/v1";
    static final int MAX_BODY = 8 << 20;

    private static final Logger LOG = LoggerFactory.getLogger(Api.class);

    private static final int SCOPES_KEPT = 1000;

    private final LoadingCache<NamespaceScope, Operations> scopes;
    private final Authenticator authenticator;
    private final Supplier<Namespaces> served;
    private final Clock clock;
    private final LargeEventGate largeEvents = new LargeEventGate();

    Api(
            Authenticator authenticator,
            Supplier<Namespaces> served,
            Function<NamespaceScope, ScopedRuntime> runtime,
            Clock clock) {
        this.authenticator = authenticator;
        this.served = served;
        this.clock = clock;
        scopes = CacheBuilder.newBuilder()
                .maximumSize(SCOPES_KEPT)
                .build(CacheLoader.from(scope -> new Operations(runtime.apply(scope), largeEvents)));
    }

    @Override
    public void handleRequest(HttpServerExchange exchange) throws IOException {
        try {
            guard(exchange, access -> answer(exchange, access)).send(exchange);
        } finally {
            largeEvents.leave();
        }
    }

    /** What is answered to a user whose access has been settled. */
    interface Guarded {
        Answer answer(Access access) throws IOException;
    }

    /** Settles what a request may see, or refuses it. */
    Answer guard(HttpServerExchange exchange, Guarded guarded) throws IOException {
        try {
            User user = authenticator.userOf(exchange.getRequestHeaders().getFirst(Headers.AUTHORIZATION));
            return guarded.answer(Access.of(user, exchange.getRequestHeaders().getFirst(Access.HEADER), served.get()));
        } catch (Problem e) {
            Answer refusal = Answer.problem(e.status(), String.valueOf(e.getMessage()));
            return e.status() == 401 ? refusal.with("WWW-Authenticate", "Bearer realm=\"hermes\"") : refusal;
        }
    }

    private Answer answer(HttpServerExchange exchange, Access access) throws IOException {
        if (exchange.getRequestPath().equals(PREFIX + "/whoami")
                && exchange.getRequestMethod().equalToString("GET")) {
            return Answer.json(200, access.whoami(served.get()));
        } else if (access.user().everywhere() == null
                && access.user().namespaces().size() > 1
                && !exchange.getRequestHeaders().contains(Access.HEADER)) {
            throw new Problem(
                    400,
                    "choose one of the namespaces %s, with -n or the header %s"
                            .formatted(access.user().namespaces().keySet(), Access.HEADER));
        }
        Operations operations = scopes.getUnchecked(access.scope());
        List<String> methods = new ArrayList<>();
        for (Endpoint endpoint : operations.all()) {
            Map<String, String> variables = new HashMap<>();
            if (endpoint.path().matches(exchange.getRequestPath().substring(PREFIX.length()), variables)) {
                if (exchange.getRequestMethod().equalToString(endpoint.method())) {
                    return call(endpoint, exchange, access, operations.runtime(), variables);
                }
                methods.add(endpoint.method());
            }
        }
        return methods.isEmpty()
                ? Answer.problem(404, "there is no such endpoint; " + PREFIX + "/openapi.yaml lists them")
                : Answer.problem(405, "use " + String.join(" or ", methods)).with("Allow", String.join(", ", methods));
    }

    private Answer call(
            Endpoint endpoint,
            HttpServerExchange exchange,
            Access access,
            ScopedRuntime runtime,
            Map<String, String> variables)
            throws IOException {
        try {
            access.require(endpoint.role());
            byte[] body = exchange.getInputStream().readNBytes(MAX_BODY + 1);
            if (body.length > MAX_BODY) {
                exchange.setPersistent(false);
                throw new Problem(413, "the body is larger than " + (MAX_BODY >> 20) + " MiB");
            }
            Map<String, String> query = new HashMap<>();
            exchange.getQueryParameters().forEach((name, values) -> query.put(name, String.join(",", values)));
            Object result = endpoint.handler()
                    .apply(new Request(access, variables, query, body, clock.instant(), runtime::withStoredNames));
            return result instanceof Answer answer ? answer : Answer.json(200, result);
        } catch (Problem e) {
            throw e;
        } catch (BadQuery e) {
            return Answer.problem(400, String.valueOf(e.getMessage()));
        } catch (StoreException e) {
            return Answer.problem(503, "the store does not answer: " + e.getMessage())
                    .with("Retry-After", "5");
        } catch (RuntimeException e) {
            LOG.error("{} {} failed", endpoint.method(), endpoint.path().getTemplateString(), e);
            return Answer.problem(500, "this is a fault in Hermes; the runtime's log has the cause");
        }
    }
}

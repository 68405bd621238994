package io.hermes.runtime.admin;

import io.hermes.crds.runtime.Admin.Role;
import io.hermes.runtime.history.BadQuery;
import io.hermes.runtime.store.sql.StoreException;
import io.undertow.server.HttpHandler;
import io.undertow.server.HttpServerExchange;
import io.undertow.util.Headers;
import io.undertow.util.PathTemplate;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one gate to /api/v1: checks the token and its role, finds the endpoint, and turns failures into problems. */
final class Api implements HttpHandler {
    static final String PREFIX = "/api/v1";
    static final int MAX_BODY = 8 << 20;

    private static final Logger LOG = LoggerFactory.getLogger(Api.class);

    /** The handler gives an {@link Answer}, or a value to be sent as JSON. */
    private record Endpoint(String method, PathTemplate path, Role role, Function<Request, Object> handler) {}

    private final List<Endpoint> endpoints = new ArrayList<>();
    private final AdminTokens tokens;
    private final Clock clock;
    private final LargeEventGate largeEvents;

    Api(AdminTokens tokens, Clock clock, LargeEventGate largeEvents) {
        this.largeEvents = largeEvents;
        this.tokens = tokens;
        this.clock = clock;
    }

    Api get(String path, Function<Request, Object> handler) {
        endpoints.add(new Endpoint("GET", PathTemplate.create(path), Role.Viewer, handler));
        return this;
    }

    Api post(String path, Role role, Function<Request, Object> handler) {
        endpoints.add(new Endpoint("POST", PathTemplate.create(path), role, handler));
        return this;
    }

    @Override
    public void handleRequest(HttpServerExchange exchange) throws IOException {
        try {
            answer(exchange).send(exchange);
        } finally {
            largeEvents.leave();
        }
    }

    private Answer answer(HttpServerExchange exchange) throws IOException {
        Optional<User> user = Optional.ofNullable(exchange.getRequestHeaders().getFirst(Headers.AUTHORIZATION))
                .filter(header -> header.regionMatches(true, 0, "Bearer ", 0, 7))
                .flatMap(header -> tokens.holder(header.substring(7).strip()));
        if (user.isEmpty()) {
            return Answer.problem(
                            401,
                            "the token is missing or not known; send an admin token as Authorization: Bearer TOKEN")
                    .with("WWW-Authenticate", "Bearer realm=\"hermes\"");
        }
        List<String> methods = new ArrayList<>();
        for (Endpoint endpoint : endpoints) {
            Map<String, String> variables = new HashMap<>();
            if (endpoint.path().matches(exchange.getRequestPath().substring(PREFIX.length()), variables)) {
                if (exchange.getRequestMethod().equalToString(endpoint.method())) {
                    return call(endpoint, exchange, user.get(), variables);
                }
                methods.add(endpoint.method());
            }
        }
        return methods.isEmpty()
                ? Answer.problem(404, "there is no such endpoint; " + PREFIX + "/openapi.yaml lists them")
                : Answer.problem(405, "use " + String.join(" or ", methods)).with("Allow", String.join(", ", methods));
    }

    private Answer call(Endpoint endpoint, HttpServerExchange exchange, User user, Map<String, String> variables)
            throws IOException {
        try {
            if (user.everywhere() == null) {
                throw new Problem(403, "this needs a token for the whole runtime");
            } else if (user.everywhere().compareTo(endpoint.role()) < 0) {
                throw new Problem(403, "the token \"" + user.name() + "\" is a Viewer's; this needs an Operator token");
            }
            byte[] body = exchange.getInputStream().readNBytes(MAX_BODY + 1);
            if (body.length > MAX_BODY) {
                exchange.setPersistent(false);
                throw new Problem(413, "the body is larger than " + (MAX_BODY >> 20) + " MiB");
            }
            Map<String, String> query = new HashMap<>();
            exchange.getQueryParameters().forEach((name, values) -> query.put(name, String.join(",", values)));
            Object result = endpoint.handler().apply(new Request(user, variables, query, body, clock.instant()));
            return result instanceof Answer answer ? answer : Answer.json(200, result);
        } catch (Problem e) {
            return Answer.problem(e.status(), String.valueOf(e.getMessage()));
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

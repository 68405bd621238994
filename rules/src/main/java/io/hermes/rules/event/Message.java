package io.hermes.rules.event;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a collector took in. Id, type, source and key are what the provider or broker gives; the collector's
 * {@code event} templates override them.
 *
 * @param headers with lower-case names, and without credentials
 * @param problem why the message is undecodable, if the collector already knows
 * @param hidden whether its body may hold what another event hides, so that people may see none of it
 * @param madeFrom the event of which it brings a copy back, and which becomes its parent
 */
public record Message(
        Body body,
        Map<String, String> headers,
        Map<String, String> query,
        @Nullable String id,
        @Nullable String type,
        @Nullable String source,
        @Nullable String key,
        @Nullable String problem,
        boolean hidden,
        @Nullable MadeFrom madeFrom) {

    public static Message of(Body body) {
        return new Message(body, Map.of(), Map.of(), null, null, null, null, null, false, null);
    }

    /** The id that its sender gave it, or else empty. */
    public String givenId() {
        return id == null || id.isEmpty() ? headers.getOrDefault("idempotency-key", "") : id;
    }

    public Message withBody(Body body) {
        return new Message(body, headers, query, id, type, source, key, problem, hidden, madeFrom);
    }

    public Message withHeaders(Map<String, String> headers) {
        return new Message(body, headers, query, id, type, source, key, problem, hidden, madeFrom);
    }

    public Message withQuery(Map<String, String> query) {
        return new Message(body, headers, query, id, type, source, key, problem, hidden, madeFrom);
    }

    public Message withId(@Nullable String id) {
        return new Message(body, headers, query, id, type, source, key, problem, hidden, madeFrom);
    }

    public Message withType(@Nullable String type) {
        return new Message(body, headers, query, id, type, source, key, problem, hidden, madeFrom);
    }

    public Message withSource(@Nullable String source) {
        return new Message(body, headers, query, id, type, source, key, problem, hidden, madeFrom);
    }

    public Message withKey(@Nullable String key) {
        return new Message(body, headers, query, id, type, source, key, problem, hidden, madeFrom);
    }

    public Message withProblem(@Nullable String problem) {
        return new Message(body, headers, query, id, type, source, key, problem, hidden, madeFrom);
    }

    public Message withHidden(boolean hidden) {
        return new Message(body, headers, query, id, type, source, key, problem, hidden, madeFrom);
    }

    public Message withMadeFrom(@Nullable MadeFrom madeFrom) {
        return new Message(body, headers, query, id, type, source, key, problem, hidden, madeFrom);
    }
}

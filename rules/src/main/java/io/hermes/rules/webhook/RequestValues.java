package io.hermes.rules.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Ints;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Json;
import io.hermes.rules.event.Message;
import io.hermes.rules.event.Scope;
import io.hermes.rules.webhook.Refusal.Reason;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A request whose query and body are parsed once, and only if something asks. It is for one thread. */
final class RequestValues {
    // A body must be parsed to find a signature in it, so anyone can make Hermes do that.
    private static final int LARGEST_FORM = 256 * 1024;
    private static final int LARGEST_OTHER = 1024 * 1024;

    private final WebhookRequest request;
    private @Nullable Map<String, String> query;
    private @Nullable Body body;

    RequestValues(WebhookRequest request) {
        this.request = request;
    }

    /** The values of a request whose body has been decoded already, so that no limit applies. */
    RequestValues(WebhookRequest request, Body body) {
        this.request = request;
        this.body = body;
    }

    WebhookRequest request() {
        return request;
    }

    Map<String, String> query() {
        if (query == null) {
            query = request.parameters(UTF_8);
        }
        return query;
    }

    @Nullable
    Object payload() throws Refusal {
        return body().payload();
    }

    Body body() throws Refusal {
        if (body == null) {
            checkSize();
            body = Body.of(request.body(), request.header("content-type"));
        }
        return body;
    }

    /** What a description's expressions see: the message, with the headers and the query that were sent. */
    Scope scope(Message message) {
        Map<String, String> headers = new HashMap<>(request.headers());
        headers.put(Event.METHOD_HEADER, request.method());
        headers.put(Event.PATH_HEADER, request.path());
        return Scope.of(message.withHeaders(headers).withQuery(query()), "", Instant.EPOCH);
    }

    void checkSize() throws Refusal {
        int limit = request.isForm() ? LARGEST_FORM : LARGEST_OTHER;
        if (request.body().length > limit) {
            throw new Refusal(
                    Reason.BODY_TOO_LARGE,
                    "The limit for a body that is parsed before it is verified is " + limit + " bytes.");
        }
    }

    static @Nullable Object child(@Nullable Object parent, String step) {
        if (parent instanceof List<?> elements) {
            Integer index = Ints.tryParse(step);
            return index != null && index >= 0 && index < elements.size() ? elements.get(index) : null;
        }
        return parent instanceof Map<?, ?> fields ? fields.get(step) : null;
    }

    static @Nullable String text(@Nullable Object value) {
        if (value == null) {
            return null;
        }
        return value instanceof String text ? text : Json.text(value);
    }
}

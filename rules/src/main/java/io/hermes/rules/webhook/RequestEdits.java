package io.hermes.rules.webhook;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Json;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Changed copies of a request, for signing and decrypting. */
final class RequestEdits {
    private RequestEdits() {}

    static WebhookRequest withBody(WebhookRequest request, byte[] body, String contentType) {
        return new WebhookRequest(request.method(), request.path(), request.query(), request.headers(), body)
                .withHeader("content-type", contentType);
    }

    static WebhookRequest withParameter(WebhookRequest request, String name, String value) {
        return new WebhookRequest(
                request.method(),
                request.path(),
                withPair(request.query(), name, value),
                request.headers(),
                request.body());
    }

    /**
     * Sets a field of a form or of JSON, and makes the objects on the way to it.
     *
     * @throws IllegalArgumentException if the body has no room for such a field
     */
    static WebhookRequest withField(WebhookRequest request, List<String> path, @Nullable Object value) {
        if (request.isForm() && path.size() == 1) {
            String form = withPair(new String(request.body(), ISO_8859_1), path.get(0), String.valueOf(value));
            return withBody(request, form.getBytes(ISO_8859_1), requireNonNull(request.header("content-type")));
        }
        Object root = request.body().length == 0 ? null : Json.read(request.body());
        return withBody(request, Json.write(with(root, path, value)), Body.JSON);
    }

    private static @Nullable Object with(@Nullable Object parent, List<String> path, @Nullable Object value) {
        if (path.isEmpty()) {
            return value;
        }
        String step = path.get(0);
        Object child = with(RequestValues.child(parent, step), path.subList(1, path.size()), value);
        if (parent instanceof List<?> elements && RequestValues.child(parent, step) != null) {
            List<@Nullable Object> changed = new ArrayList<>(elements);
            changed.set(Integer.parseInt(step), child);
            return changed;
        }
        if (parent == null && step.equals("0")) {
            return Collections.singletonList(child);
        }
        if (parent != null && !(parent instanceof Map<?, ?>)) {
            throw new IllegalArgumentException("the body must have an object for the field " + step);
        }
        Map<Object, @Nullable Object> changed = new LinkedHashMap<>();
        if (parent instanceof Map<?, ?> fields) {
            changed.putAll(fields);
        }
        changed.put(step, child);
        return changed;
    }

    private static String withPair(String pairs, String name, String value) {
        String start = URLEncoder.encode(name, UTF_8) + "=";
        return Stream.concat(
                        Splitter.on('&')
                                .omitEmptyStrings()
                                .splitToStream(pairs)
                                .filter(pair -> !pair.startsWith(start)),
                        Stream.of(start + URLEncoder.encode(value, UTF_8)))
                .collect(Collectors.joining("&"));
    }
}

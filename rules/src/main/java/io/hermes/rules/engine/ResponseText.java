package io.hermes.rules.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import io.hermes.rules.event.Json;
import io.hermes.rules.event.Response;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The message of a chain's successful attempt, from which a replay or a reroute takes the step's response again. */
final class ResponseText {
    private static final Pattern FORM = Pattern.compile("(?s)the target answered (\\d{3})(?:: (\\{.*}))?$");

    private ResponseText() {}

    /** People read the history, so it gets only the headers that are asked for, and never a credential. */
    static String write(Response response, Set<String> wanted) {
        Map<String, String> kept =
                Maps.filterKeys(response.headers(), name -> wanted.contains(name) && !Response.isCredential(name));
        return "the target answered " + response.status() + (kept.isEmpty() ? "" : ": " + Json.text(kept));
    }

    static @Nullable Response read(String message) {
        Matcher form = FORM.matcher(message);
        if (!form.find()) {
            return null;
        }
        Object headers =
                form.group(2) == null ? null : Response.parse(form.group(2).getBytes(UTF_8));
        return Response.of(
                Map.of("status", Long.valueOf(form.group(1)), "headers", requireNonNullElse(headers, Map.of())));
    }
}

package io.hermes.rules.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.PercentEscaper;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** What the sender of a CloudEvent said about it. It travels on to a queue's consumer, also through a broker. */
public final class SenderAttributes {
    private static final String DIRECT = "ce-";
    private static final String CARRIED = "hermes-attribute-";
    private static final Set<String> ORIGIN = Set.of("id", "source");
    // Each of these reaches a consumer in a field or a header of its own, or says nothing to it.
    private static final Set<String> ELSEWHERE =
            Set.of("specversion", "type", "time", "partitionkey", "traceparent", "tracestate", "hermeshops");
    private static final Pattern NAME = Pattern.compile("[a-z0-9]+");
    private static final PercentEscaper PRINTABLE = new PercentEscaper("-._~:/", false);

    private SenderAttributes() {}

    /** Those that an application gave with {@code withAttribute}. */
    public static Map<String, String> extensions(Event event) {
        Map<String, String> found = carried(event);
        found.putAll(named(event, DIRECT));
        found.keySet().removeIf(name -> ORIGIN.contains(name) || ELSEWHERE.contains(name));
        return found;
    }

    /** The id and source from before a broker, if it came through one. An element of a split has only its own. */
    public static Map<String, String> origin(Event event) {
        Map<String, String> found = carried(event);
        found.keySet().removeIf(name -> !ORIGIN.contains(name) || event.envelope() != null);
        return found;
    }

    /** The headers that carry all of it through a broker. There are none unless it was sent as a CloudEvent. */
    public static Map<String, String> headers(Event event) {
        if (!event.headers().containsKey(DIRECT + "id") && !event.headers().containsKey(CARRIED + "id")) {
            return Map.of();
        }
        Map<String, String> all = extensions(event);
        all.put("id", event.id());
        all.put("source", event.source());
        all.putAll(origin(event));
        Map<String, String> headers = new TreeMap<>();
        all.forEach((name, value) -> {
            if (!value.isEmpty()) {
                // Through UTF-8, which has no lone surrogate for the escaper to refuse.
                headers.put("Hermes-Attribute-" + name, PRINTABLE.escape(new String(value.getBytes(UTF_8), UTF_8)));
            }
        });
        return headers;
    }

    private static Map<String, String> carried(Event event) {
        Map<String, String> found = named(event, CARRIED);
        found.replaceAll((name, value) -> decoded(value));
        return found;
    }

    private static String decoded(String value) {
        try {
            return URLDecoder.decode(value, UTF_8);
        } catch (IllegalArgumentException notWrittenByHermes) {
            return value;
        }
    }

    private static Map<String, String> named(Event event, String prefix) {
        Map<String, String> found = new HashMap<>();
        event.headers().forEach((header, value) -> {
            if (header.startsWith(prefix)
                    && NAME.matcher(header.substring(prefix.length())).matches()) {
                found.put(header.substring(prefix.length()), value);
            }
        });
        return found;
    }
}

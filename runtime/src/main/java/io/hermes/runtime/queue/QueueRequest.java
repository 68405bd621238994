package io.hermes.runtime.queue;

import io.hermes.crds.Durations;
import io.hermes.rules.event.Json;
import io.hermes.runtime.execute.Outcome;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The JSON body of a consumer's request. Each mistake is an {@link IllegalArgumentException} for the consumer. */
final class QueueRequest {
    private static final int MOST = 1000;
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);
    private static final List<String> REASONS = List.of("Nacked", "Rejected", "Undeserializable", "ListenerTimeout");

    private final Map<?, ?> fields;

    QueueRequest(byte[] body, String... allowed) {
        if (!(parse(body) instanceof Map<?, ?> object)) {
            throw new IllegalArgumentException("The body must be a JSON object.");
        }
        for (Object name : object.keySet()) {
            if (!List.of(allowed).contains(name)) {
                throw new IllegalArgumentException(
                        "There is no field " + name + " here; use " + String.join(", ", allowed) + ".");
            }
        }
        fields = object;
    }

    private static Object parse(byte[] body) {
        try {
            Object json = body.length == 0 ? Map.of() : Json.read(body);
            return json == null ? "null" : json;
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("The body is not valid JSON: " + e.getMessage(), e);
        }
    }

    int max() {
        String rule = "a whole number from 1 to " + MOST;
        long max = field("max", Long.class, 1L, rule);
        require(max >= 1 && max <= MOST, "max", rule);
        return (int) max;
    }

    Duration patience() {
        String rule = "a duration of at most 30s, such as \"500ms\" or \"20s\"";
        String text = field("wait", String.class, "0s", rule);
        require(text.matches(Durations.PATTERN) && Durations.parse(text).compareTo(LONGEST_WAIT) <= 0, "wait", rule);
        return Durations.parse(text);
    }

    List<String> receipts() {
        String rule = "a list of at most " + MOST + " strings";
        require(fields.containsKey("receipts"), "receipts", rule);
        List<?> receipts = field("receipts", List.class, List.of(), rule);
        require(receipts.size() <= MOST && receipts.stream().allMatch(String.class::isInstance), "receipts", rule);
        return receipts.stream().map(String.class::cast).distinct().toList();
    }

    /** Dead letters are grouped by reason, so a consumer picks one from a list and says the rest in its message. */
    Outcome nack() {
        boolean dead = field("dead", Boolean.class, false, "true or false");
        String rule = "one of " + String.join(", ", REASONS);
        String reason = field("reason", String.class, dead ? "Rejected" : "Nacked", rule);
        require(REASONS.contains(reason), "reason", rule);
        String message = field("message", String.class, "the consumer gave no message", "a string");
        return dead ? Outcome.failed(reason, message) : Outcome.retry(reason, message);
    }

    private <T> T field(String name, Class<T> type, T otherwise, String rule) {
        Object value = fields.get(name);
        require(value == null || type.isInstance(value), name, rule);
        return value == null ? otherwise : type.cast(value);
    }

    private static void require(boolean holds, String name, String rule) {
        if (!holds) {
            throw new IllegalArgumentException("The field " + name + " must be " + rule + ".");
        }
    }
}

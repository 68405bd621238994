package io.hermes.rules.testing;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.crds.Durations;
import java.util.List;
import java.util.regex.Pattern;

/** A span of time in a story, in milliseconds. Unlike a manifest's, it may have several parts, as in 1h30m. */
final class StoryTime {
    private static final Pattern PART = Pattern.compile("\\d+[a-z]+");
    private static final List<String> UNITS = List.of("d", "h", "m", "s", "ms");

    private StoryTime() {}

    /** A field that is left out is no time. */
    static long parse(JsonNode text) {
        return PART.matcher(text.asText())
                .results()
                .mapToLong(part -> Durations.parse(part.group()).toMillis())
                .sum();
    }

    static String text(long millis) {
        var text = new StringBuilder();
        long left = millis;
        for (String unit : UNITS) {
            long one = Durations.parse("1" + unit).toMillis();
            if (left >= one) {
                text.append(left / one).append(unit);
                left %= one;
            }
        }
        return text.isEmpty() ? "0s" : text.toString();
    }
}

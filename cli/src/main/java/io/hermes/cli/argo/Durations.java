package io.hermes.cli.argo;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads Go's durations, and writes Hermes's. */
final class Durations {
    private static final Pattern PART = Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?)(ns|us|µs|ms|s|m|h)");
    private static final Map<String, Double> MILLIS =
            Map.of("ns", 1e-6, "us", 1e-3, "µs", 1e-3, "ms", 1.0, "s", 1e3, "m", 6e4, "h", 36e5);

    private Durations() {}

    /** In milliseconds. A bare number is nanoseconds. */
    static long read(Field duration) {
        if (duration.node().isIntegralNumber()) {
            return duration.integerOr(0) / 1_000_000;
        } else if (!PART.matcher(duration.required()).replaceAll("").isEmpty()) {
            throw duration.refuse("found \"" + duration.text() + "\"; write a duration such as 30s or 1h30m");
        }
        return Math.round(PART.matcher(duration.text())
                .results()
                .mapToDouble(part -> Double.parseDouble(part.group(1)) * MILLIS.getOrDefault(part.group(2), 0.0))
                .sum());
    }

    static String write(long millis) {
        for (String unit : List.of("h", "m", "s")) {
            long size = MILLIS.getOrDefault(unit, 1.0).longValue();
            if (millis >= size && millis % size == 0) {
                return millis / size + unit;
            }
        }
        return Math.max(1, millis) + "ms";
    }
}

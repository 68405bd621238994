package io.hermes.bench;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** What a run can measure. Rates and costs count each action of an event once; repeats do not count. */
public enum Figure {
    DELIVERED("Delivered a second", "%,.0f"),
    ACCEPTED("Accepted a second", "%,.0f"),
    MATCHED("Matched a second", "%,.0f"),
    MEDIAN("Send to target, median ms", "%,.2f"),
    P99("Send to target, p99 ms", "%,.2f"),
    ANSWER_MEDIAN("Send to answer, median ms", "%,.2f"),
    ANSWER_P99("Send to answer, p99 ms", "%,.2f"),
    GAP("Answer to the next call, median ms", "%,.2f"),
    ROUND_TRIP("Round trip to PostgreSQL, ms", "%,.2f"),
    FLOOD_ACCEPTED("The other team's accepted a second", "%,.0f"),
    FLOOD_REFUSED("The other team's refused a second", "%,.0f"),
    GATEWAY_CPU("Gateway CPU, us each", "%,.1f"),
    DATABASE_CPU("PostgreSQL CPU, us each", "%,.1f"),
    BROKER_CPU("Kafka CPU, us each", "%,.1f"),
    APPLICATION_CPU("Application CPU, us each", "%,.1f"),
    DRIVER_CPU("Driver CPU, us each", "%,.1f"),
    WAL("WAL, bytes each", "%,.0f"),
    DATABASE_SIZE("The database at the end, MB", "%,.0f"),
    IDLE_MEMORY("Resident when idle, MB", "%,.0f"),
    PEAK_MEMORY("Resident at most, MB", "%,.0f"),
    HEAP_GROWTH("Live heap grew by, MB", "%,.1f"),
    APPLICATION_MEMORY("Application at most, MB", "%,.0f"),
    VALIDATE("hermes validate, s", "%,.2f"),
    READY("hermes run is ready, s", "%,.2f"),
    LOST("Lost, all rounds", "%,.0f"),
    REPEATED("Repeated, all rounds", "%,.0f"),
    REFUSED("Refused, all rounds", "%,.0f");

    private final String title;
    private final String format;

    Figure(String title, String format) {
        this.title = title;
        this.format = format;
    }

    String title() {
        return title;
    }

    String format(double value) {
        return Double.isFinite(value) ? String.format(Locale.ROOT, format, value) : "";
    }

    /** The median of the rounds, or the sum of what must not happen in any. NaN if it was not measured. */
    double of(List<Result> rounds) {
        double[] sorted =
                rounds.stream().mapToDouble(round -> round.get(this)).sorted().toArray();
        if (sorted.length == 0) {
            return Double.NaN;
        }
        return isFault()
                ? Arrays.stream(sorted).sum()
                : (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    boolean isFault() {
        return this == LOST || this == REPEATED || this == REFUSED;
    }
}

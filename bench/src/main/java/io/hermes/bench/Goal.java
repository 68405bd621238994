package io.hermes.bench;

import com.google.common.collect.Table;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What one figure of a run should be: by itself, or divided by that of the run it is set {@code against}. */
record Goal(
        String about,
        String run,
        @Nullable String against,
        int rate,
        Figure figure,
        @Nullable BigDecimal atLeast,
        @Nullable BigDecimal atMost) {
    static final String HEAD = "| | Hermes | Against | Ratio | Goal |\n|---|--:|--:|--:|---|";

    /** A line under {@link #HEAD}, from the rounds by rate and run. */
    String judge(Table<Integer, String, List<Result>> results) {
        double own = measured(results, run);
        double other = against == null ? Double.NaN : measured(results, against);
        double judged = against == null ? own : own / other;
        return String.format(
                Locale.ROOT,
                "| %s | %s | %s | %s | %s: %s |",
                about,
                figure.format(own),
                figure.format(other),
                Double.isFinite(own / other) ? String.format(Locale.ROOT, "%.2f", own / other) : "",
                atLeast != null ? "at least " + atLeast : "at most " + atMost,
                Double.isNaN(judged) ? "not measured" : isMetBy(judged) ? "met" : "**missed**");
    }

    private double measured(Table<Integer, String, List<Result>> results, String name) {
        return figure.of(Objects.requireNonNullElse(results.get(rate, name), List.of()));
    }

    private boolean isMetBy(double value) {
        return (atLeast == null || value >= atLeast.doubleValue()) && (atMost == null || value <= atMost.doubleValue());
    }
}

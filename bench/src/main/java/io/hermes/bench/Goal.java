package io.hermes.bench;

import com.google.common.collect.Table;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** What one figure of a run should be: by itself, divided by the best of the runs that it is set {@code against}, or
 * counted in another figure of its own, such as round trips. */
record Goal(
        String about,
        String run,
        @Nullable List<String> against,
        int rate,
        Figure figure,
        @Nullable Figure in,
        @Nullable BigDecimal atLeast,
        @Nullable BigDecimal atMost) {
    static final String HEAD = "| | Hermes | Against | Ratio | Goal |\n|---|--:|--:|--:|---|";

    /** A line under {@link #HEAD}, from the rounds by rate and run. */
    String judge(Table<Integer, String, List<Result>> results) {
        double own = measured(results, run, figure);
        double other = in != null ? measured(results, run, in) : best(results);
        double judged = against == null && in == null ? own : own / other;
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

    private double best(Table<Integer, String, List<Result>> results) {
        DoubleStream others = Objects.requireNonNullElse(against, List.<String>of()).stream()
                .mapToDouble(name -> measured(results, name, figure));
        return (atLeast != null ? others.max() : others.min()).orElse(Double.NaN);
    }

    private double measured(Table<Integer, String, List<Result>> results, String name, Figure which) {
        return which.of(Objects.requireNonNullElse(results.get(rate, name), List.of()));
    }

    private boolean isMetBy(double value) {
        return (atLeast == null || value >= atLeast.doubleValue()) && (atMost == null || value <= atMost.doubleValue());
    }
}

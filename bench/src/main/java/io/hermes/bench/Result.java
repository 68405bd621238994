package io.hermes.bench;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The figures of one run. */
public final class Result {
    private final Map<Figure, Double> figures = new EnumMap<>(Figure.class);

    public Result with(Figure figure, double value) {
        figures.put(figure, value);
        return this;
    }

    double get(Figure figure) {
        return figures.getOrDefault(figure, Double.NaN);
    }

    @JsonValue
    Map<Figure, Double> figures() {
        return Collections.unmodifiableMap(figures);
    }

    String summary() {
        return Stream.of(
                        Figure.DELIVERED,
                        Figure.MATCHED,
                        Figure.MEDIAN,
                        Figure.P99,
                        Figure.ANSWER_MEDIAN,
                        Figure.ANSWER_P99,
                        Figure.GAP,
                        Figure.READY,
                        Figure.LOST)
                .filter(figure -> Double.isFinite(get(figure)))
                .map(figure -> figure + " " + figure.format(get(figure)))
                .collect(Collectors.joining(", "));
    }
}

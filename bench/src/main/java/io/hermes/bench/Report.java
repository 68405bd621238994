package io.hermes.bench;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A Markdown table with a column for each run, and then the ratios between runs. */
final class Report {
    private record Ratio(String of, String to) {}

    private Report() {}

    /** Ratios are of each run to the baseline or, without one, of the first run to each other. */
    static String of(Map<String, List<Result>> runs, Optional<String> baseline) {
        List<String> names = List.copyOf(runs.keySet());
        String pivot = baseline.filter(runs::containsKey).orElse(names.get(0));
        List<Ratio> ratios = names.stream()
                .filter(name -> !name.equals(pivot))
                .map(name -> baseline.isPresent() ? new Ratio(name, pivot) : new Ratio(pivot, name))
                .toList();
        List<String> columns = new ArrayList<>(names);
        ratios.forEach(ratio -> columns.add(ratio.of() + " / " + ratio.to()));
        StringBuilder table = new StringBuilder(line("", columns));
        table.append(line("---", columns.stream().map(column -> "---:").toList()));
        for (Figure figure : Figure.values()) {
            Map<String, Double> values = Maps.transformValues(runs, figure::of);
            if (values.values().stream().noneMatch(Double::isFinite)) {
                continue;
            }
            List<String> cells = new ArrayList<>();
            values.values().forEach(value -> cells.add(figure.format(value)));
            for (Ratio ratio : ratios) {
                double times = requireNonNull(values.get(ratio.of())) / requireNonNull(values.get(ratio.to()));
                cells.add(
                        figure.isFault() || !Double.isFinite(times) ? "" : String.format(Locale.ROOT, "%.2fx", times));
            }
            table.append(line(figure.title(), cells));
        }
        return table.toString();
    }

    private static String line(String title, List<String> cells) {
        StringBuilder line = new StringBuilder(String.format(Locale.ROOT, "| %-26s |", title));
        cells.forEach(cell -> line.append(String.format(Locale.ROOT, " %18s |", cell)));
        return line.append('\n').toString();
    }
}

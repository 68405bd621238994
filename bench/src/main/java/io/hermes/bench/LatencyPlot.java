package io.hermes.bench;

import com.google.common.collect.Table;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.io.IOException;
import java.nio.file.Path;
import java.text.DecimalFormat;
import java.util.List;
import java.util.Map;
import org.jfree.chart.ChartUtils;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.LogAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** Latency against load: a solid line for each run's median, and a dashed one for its p99. */
final class LatencyPlot {
    private static final List<Color> COLORS = List.of(new Color(0x0072B2), new Color(0xD55E00), new Color(0x009E73));
    private static final BasicStroke SOLID = new BasicStroke(2.5f);
    private static final BasicStroke DASHED =
            new BasicStroke(1.5f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {6, 4}, 0);
    private static final double KEPT_UP = 0.98;

    private LatencyPlot() {}

    static void write(Table<Integer, String, List<Result>> results, Path png) throws IOException {
        var lines = new XYSeriesCollection();
        results.columnMap().forEach((run, byRate) -> {
            lines.addSeries(line(run + ", median", byRate, Figure.MEDIAN));
            lines.addSeries(line(run + ", p99", byRate, Figure.P99));
        });
        var renderer = new XYLineAndShapeRenderer();
        renderer.setDrawSeriesLineAsPath(true);
        for (int i = 0; i < lines.getSeriesCount(); i++) {
            renderer.setSeriesPaint(i, COLORS.get(i / 2 % COLORS.size()));
            renderer.setSeriesStroke(i, i % 2 == 0 ? SOLID : DASHED);
        }
        var millis = new LogAxis("Send to target, ms");
        millis.setBase(2);
        millis.setTickUnit(new NumberTickUnit(1));
        millis.setNumberFormatOverride(new DecimalFormat("0.##"));
        var plot = new XYPlot(lines, new NumberAxis("Events a second"), millis, renderer);
        var chart = new JFreeChart(null, new Font(Font.SANS_SERIF, Font.PLAIN, 14), plot, true);
        chart.setBackgroundPaint(Color.WHITE);
        ChartUtils.saveChartAsPNG(png.toFile(), chart, 800, 420);
    }

    /** It ends at the last rate that the run kept up. Beyond that, latency only says how long the run was. */
    private static XYSeries line(String name, Map<Integer, List<Result>> byRate, Figure figure) {
        var line = new XYSeries(name);
        byRate.forEach((rate, rounds) -> {
            if (rate > 0 && Figure.DELIVERED.of(rounds) >= KEPT_UP * rate) {
                line.add(rate.doubleValue(), figure.of(rounds));
            }
        });
        return line;
    }
}

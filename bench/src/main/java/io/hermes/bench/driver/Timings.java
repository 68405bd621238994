package io.hermes.bench.driver;

import org.HdrHistogram.Histogram;

/** Lengths of time, recorded between a start and a stop. */
public final class Timings {
    private final Histogram micros = new Histogram(3);
    private boolean on;

    public synchronized void start() {
        micros.reset();
        on = true;
    }

    public synchronized void stop() {
        on = false;
    }

    synchronized void add(long nanos) {
        if (on) {
            micros.recordValue(Math.max(0, nanos / 1000));
        }
    }

    /** NaN if there are none. */
    public synchronized double millis(double percentile) {
        return micros.getTotalCount() == 0 ? Double.NaN : micros.getValueAtPercentile(percentile) / 1000.0;
    }
}

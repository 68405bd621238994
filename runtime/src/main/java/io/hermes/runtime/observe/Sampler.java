package io.hermes.runtime.observe;

import io.hermes.runtime.observe.Samples.Value;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.distribution.CountAtBucket;
import io.micrometer.core.instrument.distribution.HistogramSnapshot;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Adds what this pod's metrics show to the store's samples, at the end of each interval. */
public final class Sampler {
    static final String RECEIVED = "received";
    static final String REFUSED = "refused";
    static final String SUCCEEDED = "succeeded";
    static final String FAILED = "failed";
    static final String BACKLOG = "backlog";
    static final String MATCHED = "matched";
    static final String CIRCUIT_OPEN = "circuit";
    /** Followed by a bound in milliseconds: the deliveries that took no longer. */
    static final String WITHIN = "within:";

    static final String TIMED = "timed";

    private final MeterRegistry registry;
    private final Samples samples;
    private final Clock clock;
    private Map<String, Long> wholeBefore = Map.of();
    private Map<String, Long> partsBefore = Map.of();
    private long interval;

    public Sampler(MeterRegistry registry, Samples samples, Clock clock) {
        this.registry = registry;
        this.samples = samples;
        this.clock = clock;
        interval = current();
    }

    static String of(String series, String resource) {
        return series + " " + resource;
    }

    static String resourceOf(String series) {
        return series.substring(series.indexOf(' ') + 1);
    }

    /** Does nothing until the interval has ended. If the store is away, the interval is a gap in the plots. */
    public void tick() {
        long ended = interval;
        interval = current();
        if (interval == ended) {
            return;
        }
        Map<String, Long> whole = new HashMap<>();
        Map<String, Long> parts = new HashMap<>();
        count(whole, parts);
        Map<String, Value> wholeValues = growth(wholeBefore, whole);
        Map<String, Value> partValues = growth(partsBefore, parts);
        wholeBefore = whole;
        partsBefore = parts;

        // Every pod counts the whole store's backlog, and writes it even when it is 0 to show that it was there.
        double backlog = registry.find("hermes.backlog").gauges().stream()
                .mapToDouble(Gauge::value)
                .sum();
        wholeValues.put(BACKLOG, new Value(0, (long) backlog));
        for (Gauge waiting : registry.find("hermes.backlog").gauges()) {
            if (waiting.value() > 0) {
                partValues.put(of(BACKLOG, tag(waiting, "executor")), new Value(0, (long) waiting.value()));
            }
        }
        for (Gauge circuit : registry.find("hermes.circuit.open").gauges()) {
            if (circuit.value() > 0) {
                partValues.put(of(CIRCUIT_OPEN, tag(circuit, "executor")), new Value(0, 1));
            }
        }
        samples.add(ended, wholeValues, partValues);
    }

    private void count(Map<String, Long> whole, Map<String, Long> parts) {
        for (Counter events : registry.find("hermes.events").counters()) {
            whole.merge(RECEIVED, (long) events.count(), Long::sum);
            parts.merge(of(RECEIVED, tag(events, "collector")), (long) events.count(), Long::sum);
        }
        for (Counter refusals : registry.find("hermes.refused").counters()) {
            whole.merge(REFUSED, (long) refusals.count(), Long::sum);
            parts.merge(of(REFUSED, tag(refusals, "collector")), (long) refusals.count(), Long::sum);
        }
        for (Counter matches : registry.find("hermes.matches").counters()) {
            parts.merge(of(MATCHED, tag(matches, "route")), (long) matches.count(), Long::sum);
        }
        for (Counter attempts : registry.find("hermes.attempts").counters()) {
            String series = tag(attempts, "outcome").equals(SUCCEEDED) ? SUCCEEDED : FAILED;
            whole.merge(series, (long) attempts.count(), Long::sum);
            parts.merge(of(series, tag(attempts, "executor")), (long) attempts.count(), Long::sum);
        }
        for (Timer delivery : registry.find("hermes.delivery").timers()) {
            HistogramSnapshot histogram = delivery.takeSnapshot();
            whole.merge(TIMED, histogram.count(), Long::sum);
            parts.merge(of(TIMED, tag(delivery, "executor")), histogram.count(), Long::sum);
            for (CountAtBucket bucket : histogram.histogramCounts()) {
                String series = WITHIN + Math.round(bucket.bucket(TimeUnit.MILLISECONDS));
                whole.merge(series, (long) bucket.count(), Long::sum);
                parts.merge(of(series, tag(delivery, "executor")), (long) bucket.count(), Long::sum);
            }
        }
    }

    private static Map<String, Value> growth(Map<String, Long> before, Map<String, Long> after) {
        Map<String, Value> grown = new HashMap<>();
        after.forEach((series, total) -> {
            long growth = total - before.getOrDefault(series, 0L);
            if (growth > 0) {
                grown.put(series, new Value(growth, 0));
            }
        });
        return grown;
    }

    private static String tag(Meter meter, String name) {
        return String.valueOf(meter.getId().getTag(name));
    }

    private long current() {
        return Samples.Ring.PARTS.floor(clock.instant().getEpochSecond());
    }
}

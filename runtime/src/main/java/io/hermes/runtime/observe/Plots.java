package io.hermes.runtime.observe;

import com.google.common.collect.Maps;
import io.hermes.rules.manifest.NamespaceScope;
import io.hermes.runtime.observe.Samples.Ring;
import io.hermes.runtime.observe.Samples.Value;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the samples of all pods into rates and percentiles. */
public final class Plots {
    /** The seconds that pods are given to add their share of an interval. */
    private static final int GRACE = 2;

    /** Lists of one length. Rates are per second, latencies in seconds, and a value is null where none was measured. */
    public record Series(
            long step,
            List<Long> times,
            List<@Nullable Double> received,
            List<@Nullable Double> refused,
            List<@Nullable Double> succeeded,
            List<@Nullable Double> failed,
            List<@Nullable Double> backlog,
            List<@Nullable Double> p50,
            List<@Nullable Double> p95,
            List<@Nullable Double> p99) {}

    /** Each resource's rates per second over the last minute. */
    public static final class LastMinute {
        public static final LastMinute NONE = new LastMinute(new TreeMap<>(), 0);

        private final NavigableMap<Long, Map<String, Value>> intervals;
        private final long end;
        private final Map<String, Value> sums = new HashMap<>();
        private final Map<String, Value> latest;

        private LastMinute(NavigableMap<Long, Map<String, Value>> intervals, long end) {
            this.intervals = intervals;
            this.end = end;
            intervals
                    .values()
                    .forEach(values -> values.forEach((series, value) -> sums.merge(series, value, Value::plus)));
            latest = intervals.getOrDefault(end - Samples.INTERVAL, Map.of());
        }

        /** Only the resources in the scope. */
        public LastMinute within(NamespaceScope scope) {
            return scope.isAll()
                    ? this
                    : new LastMinute(
                            Maps.transformValues(
                                    intervals,
                                    values ->
                                            Maps.filterKeys(values, series -> scope.owns(Sampler.resourceOf(series)))),
                            end);
        }

        public double received(String collector) {
            return rate(Sampler.RECEIVED, collector);
        }

        public double matched(String route) {
            return rate(Sampler.MATCHED, route);
        }

        public double succeeded(String executor) {
            return rate(Sampler.SUCCEEDED, executor);
        }

        public double failed(String executor) {
            return rate(Sampler.FAILED, executor);
        }

        /** Whether it was open in any pod at the last sample. */
        public boolean circuitOpen(String executor) {
            return latest.containsKey(Sampler.of(Sampler.CIRCUIT_OPEN, executor));
        }

        /** Whether it succeeded in an interval that had ended by this time. */
        public boolean succeededBefore(String executor, long millis) {
            return intervals.headMap(millis / 1000 - Samples.INTERVAL, true).values().stream()
                    .anyMatch(values -> values.containsKey(Sampler.of(Sampler.SUCCEEDED, executor)));
        }

        /** The share of one executor's attempts that failed. */
        public double errorRate(String executor) {
            double failed = failed(executor);
            return failed == 0 ? 0 : failed / (failed + succeeded(executor));
        }

        /** The share of all attempts that failed. */
        public double errorRate() {
            long failed = total(Sampler.FAILED);
            return failed == 0 ? 0 : (double) failed / (failed + total(Sampler.SUCCEEDED));
        }

        private long total(String series) {
            return sums.entrySet().stream()
                    .filter(sum -> sum.getKey().startsWith(Sampler.of(series, "")))
                    .mapToLong(sum -> sum.getValue().sum())
                    .sum();
        }

        private double rate(String series, String resource) {
            return (double) sums.getOrDefault(Sampler.of(series, resource), Value.ZERO)
                            .sum()
                    / Ring.PARTS.span();
        }
    }

    private final Samples samples;
    private final Clock clock;

    private final NamespaceScope scope;

    public Plots(Samples samples, Clock clock) {
        this(samples, clock, NamespaceScope.ALL);
    }

    /** Plots in which all that is outside the scope is idle. */
    public Plots(Samples samples, Clock clock, NamespaceScope scope) {
        this.scope = scope;
        this.samples = samples;
        this.clock = clock;
    }

    public LastMinute lastMinute() {
        long end = sampledUntil();
        return new LastMinute(samples.between(Ring.PARTS, end - Ring.PARTS.span(), end), end).within(scope);
    }

    /** The same, without asking the store if no interval has ended since {@code known} was read. */
    public LastMinute lastMinute(LastMinute known) {
        return known.end == sampledUntil() ? known : lastMinute();
    }

    public Series series(Ring window) {
        if (!scope.isAll()) {
            return ofScope(window.forResources());
        }
        long end = sampledUntil();
        return series(window, end, samples.between(window, start(window, end), end));
    }

    /** The sum of these resources' shares. The window is one of {@link Ring#RESOURCE_WINDOWS}. */
    public Series series(Ring window, List<Share> shares) {
        long end = sampledUntil();
        long first = start(window, end);
        Map<Long, Map<String, Value>> intervals = sampled(window, first, end);
        for (Share share : scope.own(shares, Share::resource)) {
            samples.between(window.ofResources(), first, end, share.resource())
                    .forEach((at, values) ->
                            share.addTo(intervals.computeIfAbsent(at, time -> new HashMap<>()), values));
        }
        return series(window, end, intervals);
    }

    /** The sum of the scope's collectors and executors. */
    private Series ofScope(Ring window) {
        long end = sampledUntil();
        long first = start(window, end);
        Map<Long, Map<String, Value>> intervals = sampled(window, first, end);
        samples.between(window.ofResources(), first, end, scope)
                .forEach((at, values) -> values.keySet().stream()
                        .map(Sampler::resourceOf)
                        .distinct()
                        .flatMap(name -> Stream.of(Share.ofCollector(name), Share.ofExecutor(name)))
                        .forEach(share -> share.addTo(intervals.computeIfAbsent(at, time -> new HashMap<>()), values)));
        return series(window, end, intervals);
    }

    /** An idle resource writes nothing, so its value is 0 wherever any pod took a sample. */
    private Map<Long, Map<String, Value>> sampled(Ring window, long first, long end) {
        Map<Long, Map<String, Value>> intervals = new HashMap<>();
        samples.between(window, first, end).keySet().forEach(at -> intervals.put(at, new HashMap<>()));
        return intervals;
    }

    private static long start(Ring window, long end) {
        return window.floor(end - 1) - window.span() + window.step();
    }

    private static Series series(Ring window, long end, Map<Long, Map<String, Value>> intervals) {
        List<Long> times = LongStream.iterate(start(window, end), at -> at < end, at -> at + window.step())
                .boxed()
                .toList();
        var line = new Curves(times, intervals, window.step(), end);
        return new Series(
                window.step(),
                times,
                line.rate(Sampler.RECEIVED),
                line.rate(Sampler.REFUSED),
                line.rate(Sampler.SUCCEEDED),
                line.rate(Sampler.FAILED),
                line.of((values, seconds) -> (double)
                        values.getOrDefault(Sampler.BACKLOG, Value.ZERO).peak()),
                line.of((values, seconds) -> percentile(values, 0.5)),
                line.of((values, seconds) -> percentile(values, 0.95)),
                line.of((values, seconds) -> percentile(values, 0.99)));
    }

    private record Curves(List<Long> times, Map<Long, Map<String, Value>> intervals, long step, long end) {
        List<@Nullable Double> rate(String series) {
            return of((values, seconds) ->
                    (double) values.getOrDefault(series, Value.ZERO).sum() / seconds);
        }

        /** The last interval may be under way, and so shorter. */
        List<@Nullable Double> of(BiFunction<Map<String, Value>, Long, @Nullable Double> point) {
            List<@Nullable Double> points = new ArrayList<>();
            for (long at : times) {
                Map<String, Value> values = intervals.get(at);
                points.add(values == null ? null : point.apply(values, Math.min(step, end - at)));
            }
            return points;
        }
    }

    /** Interpolates within a bucket, as Prometheus does. Beyond the last bucket, it gives that bucket's bound. */
    private static @Nullable Double percentile(Map<String, Value> values, double share) {
        double rank = values.getOrDefault(Sampler.TIMED, Value.ZERO).sum() * share;
        if (rank == 0) {
            return null;
        }
        NavigableMap<Long, Long> within = new TreeMap<>();
        Meters.BUCKET_MILLIS.forEach(bound -> within.put(
                bound, values.getOrDefault(Sampler.WITHIN + bound, Value.ZERO).sum()));
        Map.Entry<Long, Long> below = Map.entry(0L, 0L);
        for (Map.Entry<Long, Long> bucket : within.entrySet()) {
            if (bucket.getValue() >= rank) {
                double part = (rank - below.getValue()) / (bucket.getValue() - below.getValue());
                return (below.getKey() + part * (bucket.getKey() - below.getKey())) / 1000;
            }
            below = bucket;
        }
        return below.getKey() / 1000.0;
    }

    private long sampledUntil() {
        return Ring.PARTS.floor(clock.instant().getEpochSecond() - GRACE);
    }
}

package io.hermes.runtime.observe;

import io.hermes.runtime.observe.Samples.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The samples that are about one resource. Resources of different kinds may have the same name.
 *
 * @param series its series, each with the series of the whole runtime that it is plotted as
 */
public record Share(String resource, Map<String, String> series) {
    public static Share ofCollector(String name) {
        return new Share(name, Map.of(Sampler.RECEIVED, Sampler.RECEIVED, Sampler.REFUSED, Sampler.REFUSED));
    }

    public static Share ofRoute(String name) {
        return new Share(name, Map.of(Sampler.MATCHED, Sampler.RECEIVED));
    }

    public static Share ofExecutor(String name) {
        Map<String, String> series = new HashMap<>();
        Stream.concat(
                        Stream.of(Sampler.SUCCEEDED, Sampler.FAILED, Sampler.BACKLOG, Sampler.TIMED),
                        Meters.BUCKET_MILLIS.stream().map(bound -> Sampler.WITHIN + bound))
                .forEach(each -> series.put(each, each));
        return new Share(name, series);
    }

    /** Adds its part of one interval's samples. The backlogs of different executors add up. */
    void addTo(Map<String, Value> sums, Map<String, Value> sampled) {
        series.forEach((own, plotted) -> sums.merge(
                plotted,
                sampled.getOrDefault(Sampler.of(own, resource), Value.ZERO),
                (a, b) -> new Value(a.sum() + b.sum(), a.peak() + b.peak())));
    }
}

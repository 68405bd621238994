package io.hermes.runtime.observe;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.hermes.rules.engine.Attempt;
import io.hermes.runtime.store.Receipt;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** The metrics of the event path, looked up once for each resource. No label takes its value from an event. */
final class Meters {
    static final List<Long> BUCKET_MILLIS = List.of(
            1L,
            2L,
            5L,
            10L,
            25L,
            50L,
            100L,
            250L,
            500L,
            1_000L,
            2_500L,
            5_000L,
            10_000L,
            30_000L,
            60_000L,
            300_000L,
            1_800_000L,
            3_600_000L);

    private static final long LOG_EVERY_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** One collector's. */
    final class OfCollector {
        final Timer intake;
        final Counter expressionErrors;
        private final Map<Receipt.Status, Counter> events = new EnumMap<>(Receipt.Status.class);
        private final Map<List<Boolean>, Counter> repeats = new HashMap<>();

        OfCollector(String name) {
            // They start at zero, or an alert on their increase would miss the first.
            for (List<Boolean> labels : Lists.cartesianProduct(List.of(true, false), List.of(true, false))) {
                repeats.put(
                        labels,
                        counter(
                                "hermes.repeats",
                                "Duplicates that came with another body",
                                "collector",
                                name,
                                "kept",
                                labels.get(0).toString(),
                                "expected",
                                labels.get(1).toString()));
            }
            for (Receipt.Status status : EnumSet.range(Receipt.Status.ACCEPTED, Receipt.Status.REJECTED)) {
                events.put(
                        status,
                        counter(
                                "hermes.events",
                                "Events taken in",
                                "collector",
                                name,
                                "outcome",
                                status.name().toLowerCase(Locale.ROOT)));
            }
            expressionErrors = counter(
                    "hermes.expression.errors",
                    "Routes' expressions that failed on an event at intake",
                    "collector",
                    name);
            intake = histogram("hermes.intake", "From a verified request to its commit", "collector", name);
        }

        void countRepeat(boolean kept, boolean expected) {
            requireNonNull(repeats.get(List.of(kept, expected))).increment();
        }

        void count(Receipt.Status status) {
            requireNonNull(events.get(status)).increment();
        }
    }

    /** One executor's. */
    final class OfExecutor {
        final Timer delivery;
        private final Map<Attempt.Outcome, Counter> attempts = new EnumMap<>(Attempt.Outcome.class);
        private volatile long loggedAt = System.nanoTime() - LOG_EVERY_NANOS;

        OfExecutor(String name) {
            for (Attempt.Outcome outcome : EnumSet.range(Attempt.Outcome.SUCCEEDED, Attempt.Outcome.FAILED)) {
                attempts.put(
                        outcome,
                        counter(
                                "hermes.attempts",
                                "Calls that have ended",
                                "executor",
                                name,
                                "outcome",
                                outcome.stored()));
            }
            delivery = histogram("hermes.delivery", "From receiving an event to an action's success", "executor", name);
        }

        void count(Attempt.Outcome outcome) {
            requireNonNull(attempts.get(outcome)).increment();
        }

        /** True about once a second. */
        boolean sampleSuccess() {
            boolean due = System.nanoTime() - loggedAt >= LOG_EVERY_NANOS;
            if (due) {
                loggedAt = System.nanoTime();
            }
            return due;
        }
    }

    private final MeterRegistry registry;
    private final Map<String, OfCollector> collectors = new ConcurrentHashMap<>();
    private final Map<String, OfExecutor> executors = new ConcurrentHashMap<>();
    private final Map<String, Counter> matches = new ConcurrentHashMap<>();

    Meters(MeterRegistry registry) {
        this.registry = registry;
    }

    OfCollector collector(String name) {
        return collectors.computeIfAbsent(name, OfCollector::new);
    }

    OfExecutor executor(String name) {
        return executors.computeIfAbsent(name, OfExecutor::new);
    }

    Counter matches(String route) {
        return matches.computeIfAbsent(
                route, name -> counter("hermes.matches", "Events that a route took at intake", "route", name));
    }

    private Counter counter(String name, String description, String... tags) {
        return Counter.builder(name).description(description).tags(tags).register(registry);
    }

    private Timer histogram(String name, String description, String... tags) {
        return Timer.builder(name)
                .description(description)
                .tags(tags)
                .serviceLevelObjectives(
                        BUCKET_MILLIS.stream().map(Duration::ofMillis).toArray(Duration[]::new))
                .register(registry);
    }
}

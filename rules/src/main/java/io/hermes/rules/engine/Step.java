package io.hermes.rules.engine;

import static java.util.Objects.requireNonNullElse;

import io.hermes.crds.Durations;
import io.hermes.crds.executor.ExecutorSpec;
import io.hermes.rules.event.Scope;
import io.hermes.rules.match.Action;
import io.hermes.rules.match.Route;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;

/** A task as the rules define it. */
public record Step(Task task, Route route, Action action, ExecutorSpec executor) {
    private static final double JITTER = 0.2;

    // Every call asks, and the rules have few different ones.
    private static final Map<String, Duration> DURATIONS = new ConcurrentHashMap<>();

    static Duration duration(String text) {
        return DURATIONS.computeIfAbsent(text, Durations::parse);
    }

    public Duration timeout() {
        return duration(requireNonNullElse(action.spec().timeout(), executor.timeout()));
    }

    int maxRetries() {
        var own = action.spec().retry();
        Integer stated = own != null && own.maxRetries() != null
                ? own.maxRetries()
                : executor.retry().maxRetries();
        return stated != null ? stated : delays().size();
    }

    /** The wait after the delivery's failures so far. Jitter only lengthens it, and follows from the event and attempt. */
    long retryDelayMillis(Delivery delivery) {
        List<String> delays = delays();
        String delay = delays.get(Math.max(0, Math.min(delivery.tries().failures(), delays.size()) - 1));
        double chance = new SplittableRandom(
                        delivery.event().hashCode() + ((long) delivery.tries().attempts() << 32))
                .nextDouble();
        return Math.round(duration(delay).toMillis() * (1 + JITTER * chance));
    }

    private List<String> delays() {
        var own = action.spec().retry();
        return own != null && own.delays() != null
                ? own.delays()
                : executor.retry().delays();
    }

    /** When {@code notBefore} lets it start, or when it expires if that comes first. */
    static long startsAt(Action action, Delivery delivery, Scope scope) {
        return action.notBefore(scope)
                .map(time -> Math.min(time.toEpochMilli(), expiresAt(action, delivery)))
                .orElse(0L);
    }

    long expiresAt(Delivery delivery) {
        return expiresAt(action, delivery);
    }

    private static long expiresAt(Action action, Delivery delivery) {
        String after = action.spec().expireAfter();
        return after == null
                ? Long.MAX_VALUE
                : delivery.origin().at() + duration(after).toMillis();
    }

    long maxAgeMillis() {
        return duration(executor.circuitBreaker().maxAge()).toMillis();
    }

    /** The task on the action's fallback, unless it has none or is there already. */
    Optional<Task> fallback() {
        return task.fallback() ? Optional.empty() : route.fallbackOf(action).map(name -> task.on(name, true));
    }
}

package io.hermes.runtime.deliver;

import static java.util.Objects.requireNonNullElse;

import io.hermes.crds.Durations;
import io.hermes.crds.executor.ExecutorSpec;
import io.hermes.crds.route.Ordering;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Task;
import io.hermes.rules.match.Action;
import io.hermes.rules.match.Route;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** A task as the rules in force define it. */
record Step(Task task, Route route, Action action, ExecutorSpec executor) {
    private static final double JITTER = 0.2;

    // Every call asks, and the rules have few different ones.
    private static final Map<String, Duration> TIMEOUTS = new ConcurrentHashMap<>();

    Duration timeout() {
        return TIMEOUTS.computeIfAbsent(
                requireNonNullElse(action.spec().timeout(), executor.timeout()), Durations::parse);
    }

    int maxRetries() {
        var own = action.spec().retry();
        Integer stated = own != null && own.maxRetries() != null
                ? own.maxRetries()
                : executor.retry().maxRetries();
        return stated != null ? stated : delays().size();
    }

    /** The wait after this many failures. Chance, from 0 to 1, only ever lengthens it. */
    long retryDelayMillis(int failures, double chance) {
        List<String> delays = delays();
        String delay = delays.get(Math.max(0, Math.min(failures, delays.size()) - 1));
        return Math.round(Durations.parse(delay).toMillis() * (1 + JITTER * chance));
    }

    private List<String> delays() {
        var own = action.spec().retry();
        return own != null && own.delays() != null
                ? own.delays()
                : executor.retry().delays();
    }

    long expiresAt(Delivery delivery) {
        String after = action.spec().expireAfter();
        return after == null
                ? Long.MAX_VALUE
                : delivery.origin().at() + Durations.parse(after).toMillis();
    }

    long maxAgeMillis() {
        return Durations.parse(executor.circuitBreaker().maxAge()).toMillis();
    }

    /** The task on the action's fallback, unless it has none or is there already. */
    Optional<Task> fallback() {
        var fallback = action.spec().fallback();
        return fallback == null || task.fallback()
                ? Optional.empty()
                : Optional.of(task.on(fallback.executorRef().name(), true));
    }

    boolean deadLetterBlocksKey() {
        Ordering ordering = route.spec().ordering();
        return ordering != null && ordering.onDead() == Ordering.OnDead.Block;
    }
}

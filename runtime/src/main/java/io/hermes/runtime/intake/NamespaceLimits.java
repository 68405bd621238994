package io.hermes.runtime.intake;

import io.hermes.crds.runtime.AttachedNamespaces;
import io.hermes.rules.manifest.ResourceName;
import io.hermes.runtime.config.Configuration;
import io.hermes.runtime.intake.LimitReachedException.Limit;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds each attached namespace to its rate and its backlog. Only its own collectors and emit actions are ever refused,
 * so a collector that is shared with it goes on serving the others.
 *
 * <p>A namespace earns its rate continuously, and saves up a second's worth. How many events a request holds is known only
 * once it is read, so a request passes while any is left, and the namespace then owes the rest.
 */
public final class NamespaceLimits {
    // Emit actions carry on what was accepted, so the collectors stop first. This bounds one that multiplies events.
    private static final int SECONDS_THAT_EMIT_MAY_OWE = 5;
    private static final Duration BETWEEN_COUNTS = Duration.ofSeconds(1);

    private final Supplier<Configuration> configuration;
    private final Clock clock;
    private final Map<String, Allowance> allowances = new ConcurrentHashMap<>();
    private volatile Map<String, Long> backlogs = Map.of();

    public NamespaceLimits(Supplier<Configuration> configuration, Clock clock) {
        this.configuration = configuration;
        this.clock = clock;
    }

    /** Takes the latest count of pending deliveries, by the stored name of their executor. */
    public void counted(Map<String, Long> byExecutor) {
        Map<String, Long> sums = new HashMap<>();
        byExecutor.forEach((executor, pending) -> sums.merge(ResourceName.namespaceOf(executor), pending, Long::sum));
        backlogs = sums;
        allowances
                .keySet()
                .retainAll(configuration.get().rules().resources().namespaces().attached());
    }

    /** Why this collector may take nothing now. */
    Optional<LimitReachedException> reachedBy(String collector) {
        String namespace = ResourceName.namespaceOf(collector);
        AttachedNamespaces.Limits limits = limitsOf(namespace);
        if (limits != null && limits.backlog() != null && backlogs.getOrDefault(namespace, 0L) >= limits.backlog()) {
            return Optional.of(new LimitReachedException(
                    Limit.BACKLOG,
                    "The namespace " + namespace + " has reached its limit of " + limits.backlog()
                            + " waiting deliveries.",
                    BETWEEN_COUNTS));
        }
        return overRate(namespace, limits, 0);
    }

    /** Why this executor may emit nothing now. The backlog is no reason, since it could then never shrink. */
    Optional<LimitReachedException> reachedByEmitting(String executor) {
        String namespace = ResourceName.namespaceOf(executor);
        return overRate(namespace, limitsOf(namespace), SECONDS_THAT_EMIT_MAY_OWE);
    }

    /** Counts events of this collector or executor against its namespace's rate. */
    void charge(String resource, int events) {
        String namespace = ResourceName.namespaceOf(resource);
        AttachedNamespaces.Limits limits = limitsOf(namespace);
        if (limits != null && limits.eventsPerSecond() != null) {
            var unused = spend(namespace, limits.eventsPerSecond(), events);
        }
    }

    private Optional<LimitReachedException> overRate(
            String namespace, AttachedNamespaces.@Nullable Limits limits, int secondsOfDebt) {
        if (limits == null || limits.eventsPerSecond() == null) {
            return Optional.empty();
        }
        int rate = limits.eventsPerSecond();
        double lacking = 1 - spend(namespace, rate, 0) - (double) secondsOfDebt * rate;
        return lacking <= 0
                ? Optional.empty()
                : Optional.of(new LimitReachedException(
                        Limit.EVENTS_PER_SECOND,
                        "The namespace " + namespace + " has reached its limit of " + rate + " events a second.",
                        Duration.ofMillis((long) Math.ceil(1000 * lacking / rate))));
    }

    private double spend(String namespace, int rate, int events) {
        return allowances.computeIfAbsent(namespace, first -> new Allowance()).spend(events, rate, clock);
    }

    private AttachedNamespaces.@Nullable Limits limitsOf(String namespace) {
        return namespace.isEmpty()
                ? null
                : configuration.get().rules().resources().limits().orElse(null);
    }

    private static final class Allowance {
        private double left = Double.MAX_VALUE;
        private long at;

        /** Gives what is then left, which is negative for a debt. */
        synchronized double spend(int events, int rate, Clock clock) {
            long now = clock.millis();
            left = Math.min(rate, left + Math.max(0, now - at) * (double) rate / 1000) - events;
            at = now;
            return left;
        }
    }
}

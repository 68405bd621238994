package io.hermes.runtime.deliver;

import io.hermes.rules.engine.EventStatus;
import io.hermes.rules.engine.Task;
import io.hermes.runtime.store.Counters;
import io.hermes.runtime.store.DeliveryGroup;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** The store's backlog and dead letters as last counted, so that a scrape or a report never waits for the database. */
public final class Backlogs {
    private final Counters counters;
    private final Supplier<Set<String>> executors;
    private final Supplier<Map<String, LaneStatus>> lanes;
    private final Clock clock;
    private final MultiGauge backlog;
    private final MultiGauge oldest;
    private final MultiGauge deadLetters;
    private final MultiGauge circuitOpen;
    private volatile Map<DeliveryGroup, Long> groups = Map.of();
    private volatile Map<String, Long> pendingByExecutor = Map.of();
    private volatile Map<String, Long> deadByExecutor = Map.of();
    private volatile Map<String, Instant> oldestDue = Map.of();
    private Set<String> gauged = Set.of();

    public Backlogs(Counters counters, Dispatcher dispatcher, MeterRegistry registry, Clock clock) {
        this.counters = counters;
        this.executors = () -> dispatcher.rules().rules().executors().keySet();
        this.lanes = dispatcher::lanes;
        this.clock = clock;
        backlog = MultiGauge.builder("hermes.backlog")
                .description("Pending deliveries in the store")
                .register(registry);
        oldest = MultiGauge.builder("hermes.backlog.oldest")
                .baseUnit("seconds")
                .description("How long the oldest due delivery has waited")
                .register(registry);
        deadLetters = MultiGauge.builder("hermes.dead.letters")
                .description("Dead deliveries in the store")
                .register(registry);
        circuitOpen = MultiGauge.builder("hermes.circuit.open")
                .description("1 while this pod's circuit is open")
                .register(registry);
    }

    public void refresh() {
        groups = counters.deliveries();
        pendingByExecutor = count(EventStatus.PENDING, Task::executor);
        deadByExecutor = count(EventStatus.DEAD, Task::executor);
        Map<String, Instant> due = new HashMap<>();
        pendingByExecutor
                .keySet()
                .forEach(executor -> counters.oldestDue(executor).ifPresent(since -> due.put(executor, since)));
        oldestDue = due;

        Set<String> names = new HashSet<>(executors.get());
        names.addAll(pendingByExecutor.keySet());
        names.addAll(deadByExecutor.keySet());
        if (!names.equals(gauged)) {
            gauged = names;
            gauge(backlog, name -> pendingByExecutor.getOrDefault(name, 0L));
            gauge(deadLetters, name -> deadByExecutor.getOrDefault(name, 0L));
            gauge(oldest, this::oldestSeconds);
            gauge(
                    circuitOpen,
                    name -> Optional.ofNullable(lanes.get().get(name))
                                    .filter(LaneStatus::circuitOpen)
                                    .isPresent()
                            ? 1
                            : 0);
        }
    }

    /** Deliveries with this status, by their route or executor. */
    public Map<String, Long> count(EventStatus status, Function<Task, String> by) {
        Map<String, Long> counts = new HashMap<>();
        groups.forEach((group, n) -> {
            if (group.state().status() == status) {
                counts.merge(by.apply(group.task()), n, Long::sum);
            }
        });
        return counts;
    }

    private double oldestSeconds(String executor) {
        Instant since = oldestDue.get(executor);
        return since == null ? 0 : Math.max(0, clock.millis() - since.toEpochMilli()) / 1000.0;
    }

    private void gauge(MultiGauge gauge, Function<String, Number> value) {
        gauge.register(gauged.stream()
                .map(name -> MultiGauge.Row.of(Tags.of("executor", name), () -> value.apply(name)))
                .toList());
    }
}

package io.hermes.runtime.deliver;

import com.google.common.collect.Maps;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.Seat;
import io.hermes.rules.engine.State;
import io.hermes.rules.engine.Task;
import io.hermes.rules.manifest.NamespaceScope;
import io.hermes.rules.match.Route;
import io.hermes.runtime.store.Counters;
import io.hermes.runtime.store.DeliveryGroup;
import io.hermes.runtime.store.OldestPending;
import io.hermes.runtime.store.sql.Database;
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
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;

/** The store's backlog and dead letters as last counted, so that a scrape or a report never waits for the database. */
public final class Backlogs {
    /**
     * One count of the store.
     *
     * @param executors leaves out those that owe nothing
     */
    public record Count(Map<DeliveryGroup, Long> groups, Map<String, Load> executors) {
        public static final Count NONE = new Count(Map.of(), Map.of());

        public Count within(NamespaceScope scope) {
            return new Count(
                    Maps.filterKeys(groups, group -> scope.owns(group.task().route())),
                    Maps.filterKeys(executors, scope::owns));
        }

        public Load of(String executor) {
            return executors.getOrDefault(executor, Load.NONE);
        }

        public Load total() {
            return executors.values().stream().reduce(Load.NONE, Load::plus);
        }

        /** Without ages. */
        public Map<String, Load> routes() {
            return loads(groups, Task::route);
        }
    }

    private final Counters counters;
    private final OldestPending oldestPending;
    private final Supplier<Set<String>> executors;
    private final Supplier<Map<String, LaneStatus>> lanes;
    private final Clock clock;
    private final MultiGauge backlog;
    private final MultiGauge oldest;
    private final MultiGauge deadLetters;
    private final MultiGauge circuitOpen;
    private final MultiGauge runs;
    private final OpenRuns openRuns;
    private final MultiGauge openGroups;
    private final Supplier<Rules> rules;
    private volatile Count latest = Count.NONE;
    private volatile Map<String, Long> groupsByRoute = Map.of();
    private Set<String> gauged = Set.of();

    public Backlogs(Database database, Dispatcher dispatcher, MeterRegistry registry, Clock clock) {
        this.counters = new Counters(database);
        this.oldestPending = new OldestPending(database);
        this.executors = () -> dispatcher.rules().rules().executors().keySet();
        this.lanes = dispatcher::lanes;
        this.clock = clock;
        backlog = MultiGauge.builder("hermes.backlog")
                .description("Pending deliveries in the store")
                .register(registry);
        oldest = MultiGauge.builder("hermes.backlog.oldest")
                .baseUnit("seconds")
                .description("How long ago the oldest pending event arrived")
                .register(registry);
        deadLetters = MultiGauge.builder("hermes.dead.letters")
                .description("Dead deliveries in the store")
                .register(registry);
        openRuns = dispatcher.openRuns();
        rules = () -> dispatcher.rules().rules();
        openGroups = MultiGauge.builder("hermes.open.groups")
                .description("Groups that are gathering events")
                .register(registry);
        runs = MultiGauge.builder("hermes.runs")
                .description("Jobs and the like that have not ended")
                .register(registry);
        circuitOpen = MultiGauge.builder("hermes.circuit.open")
                .description("1 while this pod's circuit is open")
                .register(registry);
    }

    /** Counts afresh. It is for one thread. */
    public Count refresh() {
        Map<DeliveryGroup, Long> groups = counters.deliveries();
        Map<String, Load> loads = loads(groups, Task::executor);
        Map<String, Instant> arrivals = oldestPending.arrivals(
                Set.copyOf(Maps.filterValues(loads, load -> load.backlog() > 0).keySet()), clock.instant());
        arrivals.forEach((executor, arrival) ->
                loads.merge(executor, new Load(0, 0, Optional.of(arrival), counters.oldestDue(executor)), Load::plus));
        latest = new Count(groups, loads);
        gaugeOpenGroups(groups.keySet());
        Set<String> names = new HashSet<>(executors.get());
        names.addAll(loads.keySet());
        if (!names.equals(gauged)) {
            gauged = names;
            gauge(backlog, name -> latest.of(name).backlog());
            gauge(runs, openRuns::of);
            gauge(deadLetters, name -> latest.of(name).deadLetters());
            gauge(oldest, name -> latest.of(name).oldestSeconds(clock.instant()));
            gauge(
                    circuitOpen,
                    name -> Optional.ofNullable(lanes.get().get(name))
                                    .filter(LaneStatus::circuitOpen)
                                    .isPresent()
                            ? 1
                            : 0);
        }
        return latest;
    }

    private void gaugeOpenGroups(Set<DeliveryGroup> deliveries) {
        Map<String, Long> open = new HashMap<>(
                deliveries.stream().anyMatch(group -> Seat.is(group.task())) ? counters.openGroups() : Map.of());
        rules.get().router().routes().stream()
                .filter(Route::gathers)
                .forEach(route -> open.putIfAbsent(route.name(), 0L));
        groupsByRoute = open;
        openGroups.register(open.keySet().stream()
                .map(route -> MultiGauge.Row.of(Tags.of("route", route), () -> groupsByRoute.getOrDefault(route, 0L)))
                .toList());
    }

    private static Map<String, Load> loads(Map<DeliveryGroup, Long> groups, Function<Task, String> by) {
        Map<String, Load> loads = new TreeMap<>();
        groups.forEach((group, n) -> {
            if (group.state() != State.CANCELLED) {
                boolean pending = group.state().isPending();
                var load = new Load(pending ? n : 0, pending ? 0 : n, Optional.empty(), Optional.empty());
                loads.merge(by.apply(group.task()), load, Load::plus);
            }
        });
        return loads;
    }

    private void gauge(MultiGauge gauge, Function<String, Number> value) {
        gauge.register(gauged.stream()
                .map(name -> MultiGauge.Row.of(Tags.of("executor", name), () -> value.apply(name)))
                .toList());
    }
}

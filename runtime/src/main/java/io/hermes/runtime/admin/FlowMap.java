package io.hermes.runtime.admin;

import io.hermes.crds.HermesRoute;
import io.hermes.crds.executor.ExecutorSpec;
import io.hermes.crds.route.RouteSpec;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.kind.Kinds;
import io.hermes.rules.manifest.NamespaceScope;
import io.hermes.rules.manifest.ResourceId;
import io.hermes.rules.manifest.ResourceName;
import io.hermes.runtime.deliver.Backlogs;
import io.hermes.runtime.deliver.Load;
import io.hermes.runtime.health.Finding;
import io.hermes.runtime.health.Health;
import io.hermes.runtime.health.PodTrouble;
import io.hermes.runtime.observe.Plots;
import io.hermes.runtime.store.Flow;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The resources in force, how they are joined, and how each fares. Rates are per second, over all pods. */
record FlowMap(List<Collector> collectors, List<Route> routes, List<Executor> executors) {

    record Collector(
            String name, String kind, double rate, @Nullable String trouble) {}

    record Route(
            String name,
            List<String> collectors,
            List<String> eventTypes,
            List<String> executors,
            List<String> fallbacks,
            boolean suspended,
            double rate,
            @Nullable String trouble) {}

    /** The state is ready, suspended, failing, circuit open or missing. */
    record Executor(
            String name,
            String kind,
            String state,
            double rate,
            double failureRate,
            long backlog,
            long oldestSeconds,
            long deadLetters,
            @Nullable String trouble) {}

    /** What the map is drawn from. */
    record Readings(
            NamespaceScope scope,
            Rules rules,
            Health health,
            Set<Flow> flows,
            Backlogs.Count loads,
            Instant now,
            Plots.LastMinute rates) {}

    static FlowMap of(Readings readings) {
        Map<String, Set<String>> feeding = new HashMap<>();
        readings.flows()
                .forEach(flow -> flow.routes()
                        .forEach(route -> feeding.computeIfAbsent(route, name -> new TreeSet<>())
                                .add(flow.collector())));
        List<Route> routes = readings.rules().resources().routes().stream()
                .map(route ->
                        route(route, feeding.getOrDefault(ResourceName.of(route).toString(), Set.of()), readings))
                .toList();

        Set<String> collectors = new TreeSet<>(readings.rules().collectors().keySet());
        Set<String> executors = new TreeSet<>(readings.rules().executors().keySet());
        executors.addAll(readings.loads().executors().keySet());
        for (Route route : routes) {
            collectors.addAll(route.collectors());
            executors.addAll(route.executors());
            executors.addAll(route.fallbacks());
        }
        return new FlowMap(
                collectors.stream().map(name -> collector(name, readings)).toList(),
                routes,
                executors.stream().map(name -> executor(name, readings)).toList());
    }

    /** A route that takes any collector is joined to those that have fed it, if any has. */
    private static Route route(HermesRoute resource, Set<String> fedBy, Readings readings) {
        ResourceName id = ResourceName.of(resource);
        String name = id.toString();
        Rules rules = readings.rules();
        RouteSpec spec = resource.getSpec();
        var compiled = rules.route(name).orElseThrow();
        var criteria = compiled.criteria();
        Set<String> collectors = new TreeSet<>(fedBy);
        if (fedBy.isEmpty() || !spec.match().collectors().isEmpty()) {
            collectors.addAll(rules.collectors().keySet());
        }
        compiled.collectors().stream()
                .filter(collector -> !ResourceName.namespaceOf(collector).equals(id.namespace()))
                .forEach(collectors::add);
        return new Route(
                name,
                collectors.stream().filter(criteria.collectors()::contains).toList(),
                criteria.eventTypes().patterns(),
                spec.actions().stream()
                        .map(action -> id.sibling(action.executorRef().name()))
                        .distinct()
                        .toList(),
                spec.actions().stream()
                        .flatMap(action -> Stream.ofNullable(action.fallback()))
                        .map(fallback -> id.sibling(fallback.executorRef().name()))
                        .distinct()
                        .toList(),
                spec.suspend(),
                readings.rates().matched(name),
                trouble(ResourceId.ROUTE, name, readings));
    }

    private static Collector collector(String name, Readings readings) {
        if (!readings.scope().owns(name)) {
            return new Collector(name, "shared", 0, null);
        }
        String own = Rules.isAlerts(name)
                ? "alerts"
                : readings.rules().executor(name).isPresent() ? "emit" : "removed";
        return new Collector(
                name,
                readings.rules()
                        .collector(name)
                        .map(spec -> Kinds.COLLECTORS.of(spec).name())
                        .orElse(own),
                readings.rates().received(name),
                trouble(ResourceId.COLLECTOR, name, readings));
    }

    private static Executor executor(String name, Readings readings) {
        Optional<ExecutorSpec> spec = readings.rules().executor(name);
        Set<String> reasons =
                own(ResourceId.EXECUTOR, name, readings).map(Finding::reason).collect(Collectors.toSet());
        String state = "ready";
        if (spec.isEmpty()) {
            state = "missing";
        } else if (spec.get().suspend()) {
            state = "suspended";
        } else if (reasons.contains(PodTrouble.CIRCUIT_OPEN)) {
            state = "circuit open";
        } else if (reasons.contains(Finding.FAILING)) {
            state = "failing";
        }
        Load load = readings.loads().of(name);
        return new Executor(
                name,
                spec.map(found -> Kinds.EXECUTORS.of(found).name()).orElse(""),
                state,
                readings.rates().succeeded(name),
                readings.rates().failed(name),
                load.backlog(),
                load.oldestSeconds(readings.now()),
                load.deadLetters(),
                trouble(ResourceId.EXECUTOR, name, readings));
    }

    private static Stream<Finding> own(String kind, String name, Readings readings) {
        return readings.health().troubles().stream().filter(trouble -> trouble.isAbout(kind, name));
    }

    private static @Nullable String trouble(String kind, String name, Readings readings) {
        return own(kind, name, readings).findFirst().map(Finding::message).orElse(null);
    }
}

package io.hermes.runtime.health;

import io.hermes.rules.engine.Snapshot;
import io.hermes.rules.engine.Task;
import io.hermes.rules.manifest.ResourceId;
import io.hermes.runtime.store.DeliveryGroup;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds pending deliveries whose route, action or executor is gone, also those that are not due yet. */
final class StrandedWork {
    static final Set<String> REASONS = Set.of("RouteMissing", "ActionMissing", "ExecutorMissing");

    private record Cause(String reason, String name) {}

    private StrandedWork() {}

    static Stream<Finding> of(Readings readings) {
        Map<Cause, Map<Task, Long>> stranded =
                new TreeMap<>(Comparator.comparing(Cause::name).thenComparing(Cause::reason));
        readings.backlogs()
                .groups()
                .forEach((group, n) -> cause(group, readings.rules())
                        .ifPresent(cause -> stranded.computeIfAbsent(cause, unused -> new HashMap<>())
                                .merge(group.task(), n, Long::sum)));
        return stranded.entrySet().stream().map(each -> finding(each.getKey(), each.getValue(), readings));
    }

    private static Optional<Cause> cause(DeliveryGroup group, Snapshot rules) {
        if (!group.state().isPending()) {
            return Optional.empty();
        }
        // What older rules lack may be new, so they go by what the newer ones have parked.
        boolean behind = rules.newestRunning() > rules.sameUpTo();
        String reason = behind ? group.reason() : rules.parkedFor(group.task());
        Task task = behind ? group.task() : rules.current(group.task());
        return Optional.of(new Cause(reason, reason.equals("ExecutorMissing") ? task.executor() : task.route()))
                .filter(cause -> REASONS.contains(reason));
    }

    private static Finding finding(Cause cause, Map<Task, Long> tasks, Readings readings) {
        String waiting =
                Words.count(tasks.values().stream().mapToLong(n -> n).sum(), "delivery waits", "deliveries wait");
        String fate = " What waits longer than circuitBreaker.maxAge, a day by default, becomes a dead letter.";
        if (cause.reason().equals("ExecutorMissing")) {
            return readings.noticed(
                    ResourceId.EXECUTOR,
                    cause.name(),
                    cause.reason(),
                    waiting + " for this executor, which no longer exists." + fate,
                    "Restore the executor, or name another in the route's action.",
                    resources(ResourceId.ROUTE, tasks, Task::route));
        }
        String gone = cause.reason().equals("RouteMissing")
                ? "this route, which no longer exists"
                : "an action that this route no longer has: "
                        + tasks.keySet().stream()
                                .map(Task::action)
                                .distinct()
                                .sorted()
                                .collect(Collectors.joining(", "));
        return readings.noticed(
                ResourceId.ROUTE,
                cause.name(),
                cause.reason(),
                waiting + " for " + gone + "." + fate,
                "Restore it, or send them by today's routes with `hermes replay --reroute --status pending --route %s`."
                        .formatted(cause.name()),
                resources(ResourceId.EXECUTOR, tasks, Task::executor));
    }

    private static List<Finding.Resource> resources(String kind, Map<Task, Long> tasks, Function<Task, String> name) {
        return tasks.keySet().stream()
                .map(name)
                .distinct()
                .sorted()
                .map(each -> new Finding.Resource(kind, each))
                .toList();
    }
}

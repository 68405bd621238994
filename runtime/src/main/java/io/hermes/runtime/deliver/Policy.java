package io.hermes.runtime.deliver;

import io.hermes.crds.Durations;
import io.hermes.crds.executor.ExecutorSpec;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.State;
import io.hermes.rules.engine.Task;
import io.hermes.rules.match.Action;
import io.hermes.rules.match.Route;
import io.hermes.runtime.store.DeliveryGroup;
import java.time.Duration;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The routes and executors in force, and where they put a delivery. A delivery names its route and action and nothing
 * more, so fixing the YAML fixes the backlog.
 *
 * @param revision rises with each change in a cluster, and is 0 elsewhere
 * @param diverts whether an executor's open circuit sends deliveries to their fallback just now
 */
public record Policy(
        long revision, Map<String, Route> routes, Map<String, ExecutorSpec> executors, Predicate<String> diverts) {

    private static final String SUSPENDED = "RouteSuspended";
    private static final Duration WAIT_FOR_MISSING = Duration.ofHours(24);
    // Bounded, so that a revision that went backwards cannot strand deliveries.
    private static final Duration WAIT_FOR_NEWER_RULES = Duration.ofMinutes(5);

    /** Where a task belongs: with a step that can run, or parked for a reason. */
    record Place(Task task, @Nullable Step step, String parkedFor) {}

    Place place(Task task) {
        Place place = find(task);
        Step step = place.step();
        if (step == null) {
            return place;
        }
        if (step.route().spec().suspend()) {
            return new Place(place.task(), null, SUSPENDED);
        }
        return step.fallback()
                .filter(fallback -> diverts.test(step.task().executor()) && executors.containsKey(fallback.executor()))
                .map(this::find)
                .orElse(place);
    }

    /** Looks a task up, whether or not it may run now. */
    Place find(Task task) {
        Route route = routes.get(task.route());
        if (route == null) {
            return new Place(task, null, "RouteMissing");
        }
        Action action = route.action(task.action()).orElse(null);
        if (action == null) {
            return new Place(task, null, "ActionMissing");
        }
        var fallback = task.fallback() ? action.spec().fallback() : null;
        Task current = fallback != null
                ? task.on(fallback.executorRef().name(), true)
                : task.on(action.spec().executorRef().name(), false);
        ExecutorSpec executor = executors.get(current.executor());
        return executor == null
                ? new Place(current, null, "ExecutorMissing")
                : new Place(current, new Step(current, route, action, executor), "");
    }

    /** Puts a pending delivery where it belongs, to start no earlier than {@code dueAt}. */
    Delivery put(Delivery delivery, long dueAt, long now) {
        Place place = place(delivery.task());
        Delivery moved = delivery.with(place.task());
        if (place.task().fallback() && !delivery.task().fallback()) {
            moved = moved.with(delivery.tries().withFreshRetries());
        }
        if (place.step() == null) {
            return moved.in(State.PARKED, place.parkedFor(), Math.max(dueAt, now));
        }
        return moved.in(moved.state(), delivery.state() == State.PARKED ? "" : delivery.reason(), dueAt)
                .dueAt(dueAt, now);
    }

    /** Whether a pod with newer rules routed the delivery, so that this one should leave it alone. */
    boolean isBehind(Delivery delivery, long now) {
        return delivery.origin().revision() > revision
                && now - delivery.origin().at() < WAIT_FOR_NEWER_RULES.toMillis();
    }

    /** Deliveries of the group that were parked before this time have waited too long for what is missing. */
    long overdueBefore(DeliveryGroup group, long now) {
        if (group.state() != State.PARKED || group.reason().equals(SUSPENDED)) {
            return Long.MIN_VALUE;
        }
        ExecutorSpec executor = executors.get(group.task().executor());
        Duration maxAge = executor == null
                ? WAIT_FOR_MISSING
                : Durations.parse(executor.circuitBreaker().maxAge());
        return now - maxAge.toMillis();
    }
}

package io.hermes.rules.engine;

import io.hermes.crds.executor.ExecutorSpec;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.match.Action;
import io.hermes.rules.match.Route;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where the rules put a delivery just now. A delivery names only its route and action, so fixing the YAML fixes the backlog. */
record Placement(Snapshot snapshot, long now) {
    private static final String SUSPENDED = "RouteSuspended";
    private static final Set<String> GONE = Set.of("RouteMissing", "ActionMissing");
    private static final Duration WAIT_FOR_MISSING = Duration.ofHours(24);

    /**
     * Where a task belongs.
     *
     * @param step null if its route, action or executor is missing
     * @param parkedFor why it cannot run, or else empty
     */
    record Place(Task task, @Nullable Step step, String parkedFor) {}

    Rules rules() {
        return snapshot.rules();
    }

    Place find(Task task) {
        Route route = rules().route(task.route()).orElse(null);
        if (route == null) {
            return new Place(task, null, "RouteMissing");
        }
        if (Seat.is(task)) {
            return new Place(task, null, "");
        }
        boolean suspended = route.spec().suspend();
        Action action = route.action(task.action()).orElse(null);
        if (action == null) {
            return new Place(task, null, suspended ? SUSPENDED : "ActionMissing");
        }
        String fallback = task.fallback() ? route.fallbackOf(action).orElse(null) : null;
        Task current = fallback != null ? task.on(fallback, true) : task.on(route.executorOf(action), false);
        ExecutorSpec executor = rules().executor(current.executor()).orElse(null);
        return executor == null
                ? new Place(current, null, suspended ? SUSPENDED : "ExecutorMissing")
                : new Place(current, new Step(current, route, action, executor), suspended ? SUSPENDED : "");
    }

    /** Why this delivery of the place's task cannot run, or else empty. */
    String parkedFor(Place place, Delivery delivery) {
        Step step = place.step();
        return step == null || step.route().after().isEmpty()
                ? place.parkedFor()
                : parkedFor(place, delivery.carried().after());
    }

    /** The same for one that waits for these routes. */
    String parkedFor(Place place, List<String> awaited) {
        Step step = place.step();
        return step == null || !place.parkedFor().isEmpty()
                ? place.parkedFor()
                : RouteWaits.reason(step.route(), awaited, rules());
    }

    /** Puts a pending delivery where it belongs, to start no earlier than {@code dueAt}. */
    Delivery put(Delivery delivery, long dueAt) {
        if (delivery.awaitsRun()) {
            return delivery; // Like a call, a run ends where it began.
        }
        Place place = find(delivery.task());
        // One that has finished goes on naming the executor that it ran on.
        Task task = place.task().equals(delivery.task()) || delivery.isFinished() ? delivery.task() : place.task();
        String parkedFor = parkedFor(place, delivery);
        boolean stays = task.equals(delivery.task()) && parkedFor.equals(delivery.parkedFor());
        Delivery moved = stays ? delivery : stamp(delivery.on(task));
        if (!parkedFor.isEmpty()) {
            Delivery parked = moved.in(State.PARKED, parkedFor, Math.max(dueAt, now));
            // What is gone must not hold up the routes that share its broker's keys.
            return parked.isOrderedForBroker() && GONE.contains(parkedFor) ? parked.withOrder(null) : parked;
        }
        return (moved.state() == State.PARKED ? moved.in(State.READY, "", dueAt) : moved).dueAt(dueAt, now);
    }

    /** Marks it as planned by these rules, so that a pod with older ones does not undo what they decided. */
    Delivery stamp(Delivery delivery) {
        return delivery.with(delivery.origin().plannedBy(Math.max(snapshot.revision(), snapshot.sameUpTo())));
    }

    /** The step's fallback, if that could take the call. */
    Optional<Task> usableFallback(Step step) {
        return step.fallback()
                .filter(task -> rules().executor(task.executor())
                        .filter(executor -> !executor.suspend())
                        .isPresent());
    }

    /** Deliveries that were parked here before this time have waited too long for what is missing. */
    long overdueBefore(Place place) {
        // One that waits for another route is parked though nothing is missing.
        if (place.parkedFor().equals(SUSPENDED) || place.parkedFor().isEmpty()) {
            return Long.MIN_VALUE;
        }
        return now - maxAge(rules(), place.task().executor()).toMillis();
    }

    static Duration maxAge(Rules rules, String executor) {
        return rules.executor(executor)
                .map(spec -> Step.duration(spec.circuitBreaker().maxAge()))
                .orElse(WAIT_FOR_MISSING);
    }
}

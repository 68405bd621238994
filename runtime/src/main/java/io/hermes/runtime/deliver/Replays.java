package io.hermes.runtime.deliver;

import io.hermes.rules.engine.Attempt;
import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.DeliveryFilter;
import io.hermes.rules.engine.State;
import io.hermes.rules.engine.Task;
import io.hermes.rules.match.Plan;
import io.hermes.rules.match.Route;
import io.hermes.rules.match.Router;
import io.hermes.runtime.store.Corrections.Case;
import io.hermes.runtime.store.Corrections.Correction;
import io.hermes.runtime.store.Corrections.Past;
import io.hermes.runtime.store.Flow;
import io.hermes.runtime.store.StoredEvent;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides what a replay, a reroute or a cancellation does to one event. */
final class Replays {
    private final Policy policy;
    private final Router router;
    private final Case subject;
    private final long now;

    Replays(Policy policy, Router router, Case subject, long now) {
        this.policy = policy;
        this.router = router;
        this.subject = subject;
        this.now = now;
    }

    Correction cancel(DeliveryFilter selection, String by) {
        Attempt note = Attempt.note(Attempt.Outcome.CANCELLED, now, "Cancelled", "cancelled by " + by);
        return changing(subject.deliveries().stream()
                .filter(delivery -> delivery.state() != State.CANCELLED && selection.includes(delivery))
                .map(delivery -> new Change(
                        delivery,
                        List.of(delivery.in(State.CANCELLED, "Cancelled", now).outOfLine()),
                        note)));
    }

    Correction replay(DeliveryFilter selection) {
        if (!subject.deliveries().isEmpty()) {
            return changing(subject.deliveries().stream()
                    .filter(delivery -> selection.includes(delivery) && isWaitingForNothing(delivery))
                    .map(delivery -> Change.of(delivery, revive(delivery))));
        }
        StoredEvent stored = subject.stored().get().orElse(null);
        if (stored != null && stored.flow().outcome() == Flow.Outcome.UNMATCHED) {
            return reroute();
        }
        return stored != null && selection.succeededToo() ? repeat(stored, selection) : Correction.NONE;
    }

    /** Matches afresh. If nothing matches now, the event stays as it is, so that no dead letter vanishes. */
    Correction reroute() {
        StoredEvent stored = subject.stored().get().orElse(null);
        if (stored == null
                || stored.flow().outcome() == Flow.Outcome.UNDECODABLE
                || subject.deliveries().stream().anyMatch(delivery -> delivery.state() == State.LEASED)) {
            return Correction.NONE;
        }
        Plan plan = router.route(stored.event());
        if (plan.routes().isEmpty()) {
            return Correction.NONE;
        }
        var planner = new Planner(policy, stored.event(), now);
        List<Change> changes = new ArrayList<>();
        Set<String> underWay = new HashSet<>();
        for (Delivery delivery : subject.deliveries()) {
            Task task = delivery.task();
            if (plan.routes().stream()
                    .anyMatch(route -> route.name().equals(task.route())
                            && route.action(task.action()).isPresent())) {
                underWay.add(task.route());
                changes.add(Change.of(delivery, (delivery.state().isPending() ? delivery : revive(delivery)).shared()));
            } else {
                changes.add(new Change(
                        delivery,
                        List.of(),
                        Attempt.note(
                                Attempt.Outcome.CANCELLED, now, "Rerouted", "its route or action no longer matches")));
            }
        }
        List<Delivery> added = plan.routes().stream()
                .filter(route -> !underWay.contains(route.name()))
                .flatMap(route -> planner.start(stored.ref(), route, succeeded(route), lastReplay()).stream())
                .map(Delivery::shared)
                .toList();
        Flow flow = Planner.flow(stored.event(), plan.routes());
        if (changes.isEmpty() && added.isEmpty() && flow.equals(stored.flow())) {
            return Correction.NONE;
        }
        List<String> problems = Stream.concat(plan.errors().stream(), planner.problems().stream())
                .toList();
        return new Correction(
                changes,
                added,
                new StoredEvent(stored.ref(), stored.event(), flow, problems, stored.parent(), stored.envelope()));
    }

    /** A retry that is only waiting for its time is brought forward too. */
    private static boolean isWaitingForNothing(Delivery delivery) {
        return !delivery.state().isPending()
                || (delivery.state() == State.SCHEDULED && delivery.tries().attempts() > 0);
    }

    /** Starts a delivery again at the action that failed, on its first executor and with all its retries. */
    private Delivery revive(Delivery delivery) {
        if (delivery.state().isPending()) {
            return delivery.dueAt(now, now);
        }
        Delivery fresh = delivery.with(delivery.origin().restarted(now))
                .with(delivery.task().on(delivery.executor(), false))
                .with(delivery.tries().withFreshRetries())
                .in(State.READY, "", now);
        Delivery placed = policy.put(fresh, now, now);
        Route route = policy.routes().get(delivery.task().route());
        return route == null || route.spec().ordering() == null || delivery.turn() != null
                ? placed
                : new Planner(policy, subject.stored().get().orElseThrow().event(), now).inLine(placed, route);
    }

    /** Runs an event's routes once more, under new idempotency keys. */
    private Correction repeat(StoredEvent stored, DeliveryFilter selection) {
        var planner = new Planner(policy, stored.event(), now);
        List<Delivery> added = stored.flow().routes().stream()
                .flatMap(name -> Stream.ofNullable(policy.routes().get(name)))
                .filter(route -> selection.route() == null || selection.route().equals(route.name()))
                .flatMap(route ->
                        planner
                                .start(stored.ref(), route, notOn(selection.executor(), route), lastReplay() + 1)
                                .stream())
                .map(Delivery::shared)
                .toList();
        return new Correction(List.of(), added, null);
    }

    /** Counts the actions of other executors as finished, so that only the selected one is called again. */
    private Steps notOn(@Nullable String executor, Route route) {
        return executor == null
                ? Steps.NONE
                : succeeded(route)
                        .only(name -> route.action(name)
                                .filter(action ->
                                        action.spec().executorRef().name().equals(executor))
                                .isEmpty());
    }

    private Steps succeeded(Route route) {
        Steps steps = Steps.NONE;
        for (Past past : subject.past().get()) {
            if (past.succeeded() && past.route().equals(route.name())) {
                steps = steps.plus(past.action(), Attempt.Outcome.SUCCEEDED, past.output());
            }
        }
        return steps;
    }

    private int lastReplay() {
        return subject.past().get().stream().mapToInt(Past::replay).max().orElse(0);
    }

    private static Correction changing(Stream<Change> changes) {
        return new Correction(changes.toList(), List.of(), null);
    }
}

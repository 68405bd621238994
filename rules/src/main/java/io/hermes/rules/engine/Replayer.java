package io.hermes.rules.engine;

import io.hermes.rules.match.Route;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides what a replay, a cancellation or an erasure does to one event. */
final class Replayer {
    private final Subject subject;
    private final Placement placement;
    private final Planner planner;
    private final long now;

    Replayer(Subject subject, Placement placement) {
        this.subject = subject;
        this.placement = placement;
        planner = new Planner(subject, placement);
        now = placement.now();
    }

    Decision cancel(DeliveryFilter filter, String by) {
        Attempt note = Attempt.note(Attempt.Outcome.CANCELLED, now, "Cancelled", "cancelled by " + by);
        return Decision.of(subject.deliveries().stream()
                .filter(delivery -> delivery.state() != State.CANCELLED && filter.includes(delivery))
                .map(delivery -> new Change(
                        delivery,
                        List.of(delivery.in(State.CANCELLED, "Cancelled", now).outOfQueue()),
                        note))
                .toList());
    }

    /** Nothing is left to deliver, so all that is unfinished is cancelled. */
    Decision erase(String by) {
        return subject.erased()
                ? Decision.NONE
                : new Decision(cancel(DeliveryFilter.UNFINISHED, by).changes(), List.of(), List.of(), null, null, true);
    }

    Decision replay(DeliveryFilter filter) {
        if (subject.erased()) {
            return Decision.NONE;
        }
        if (!subject.deliveries().isEmpty()) {
            List<Change> changes = subject.deliveries().stream()
                    .filter(delivery -> filter.includes(delivery) && waitsForNothing(delivery))
                    .map(delivery -> Change.of(delivery, resume(delivery)))
                    .toList();
            return new Decision(changes, List.of(), planner.notes(), null, null, false);
        }
        Subject.History history = subject.history().get();
        if (history.routes().isEmpty()) {
            return new Rerouter(subject, placement, false).reroute();
        }
        return filter.succeededToo() ? repeat(history, filter) : Decision.NONE;
    }

    /** A retry that is only waiting for its time is brought forward too. */
    private static boolean waitsForNothing(Delivery delivery) {
        return !delivery.state().isPending()
                || (delivery.state() == State.SCHEDULED && delivery.tries().attempts() > 0 && !delivery.awaitsRun());
    }

    private Delivery resume(Delivery delivery) {
        if (delivery.state().isPending()) {
            return delivery.dueAt(now, now);
        }
        Delivery revived = revive(delivery, placement);
        Route route = placement.rules().route(delivery.task().route()).orElse(null);
        if (delivery.place() != null) {
            // It kept its place, but a reroute may have put an earlier event ahead of it.
            return revived.in(State.BLOCKED, "", now);
        }
        return route == null ? revived : planner.inQueue(revived, route, null);
    }

    /** Starts a dead or cancelled delivery again, on its first executor and with all its retries. */
    static Delivery revive(Delivery delivery, Placement placement) {
        long now = placement.now();
        Delivery fresh = delivery.on(delivery.task().on(delivery.executor(), false));
        return placement.put(
                fresh.with(fresh.origin().restarted(now))
                        .with(fresh.tries().withFreshRetries())
                        .with(fresh.carried().withBatchLimit(Carried.ANY))
                        .in(State.READY, "", now),
                now);
    }

    /** Runs an event's routes once more, under new idempotency keys. */
    private Decision repeat(Subject.History history, DeliveryFilter filter) {
        int replay =
                1 + history.attempts().stream().mapToInt(Note::replay).max().orElse(0);
        List<Delivery> added = history.routes().stream()
                .filter(name -> filter.route() == null || filter.route().equals(name))
                .flatMap(name -> placement.rules().route(name).stream())
                .flatMap(route ->
                        planner.start(route, spared(route, history, filter.executor()), action -> replay).stream()
                                .map(delivery ->
                                        planner.inQueue(delivery, route, null).shared()))
                .toList();
        return added.isEmpty() ? Decision.NONE : new Decision(List.of(), added, planner.notes(), null, null, false);
    }

    /** Counts the successes of other executors as finished, so that only the chosen one is called again. */
    private static Progress spared(Route route, Subject.History history, @Nullable String executor) {
        Map<String, FinishedStep> steps = new LinkedHashMap<>();
        for (Note past : history.attempts()) {
            if (executor != null
                    && past.attempt().outcome() == Attempt.Outcome.SUCCEEDED
                    && past.task().route().equals(route.name())
                    && route.action(past.task().action())
                            .filter(action -> route.executorOf(action).equals(executor))
                            .isEmpty()) {
                steps.put(past.task().action(), FinishedStep.of(past.attempt()));
            }
        }
        return Progress.START.withSteps(steps, true);
    }
}

package io.hermes.rules.engine;

import io.hermes.rules.match.Action;
import io.hermes.rules.match.Route;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides what a replay, a cancellation or an erasure does to one event. */
final class Replayer {
    private final Subject subject;
    private final Placement placement;
    private final Planner planner;
    private final Seen seen;
    private final long now;

    Replayer(Subject subject, Placement placement, Seen seen) {
        this.subject = subject;
        this.placement = placement;
        this.seen = seen;
        planner = new Planner(subject, placement);
        now = placement.now();
    }

    Decision cancel(DeliveryFilter filter, String by) {
        return cancel(filter, "Cancelled", by);
    }

    /** Dead letters go too, or replaying them would do what the event has called off. */
    Decision cancel(Input.CancelledByEvent cancel) {
        return cancel(
                new DeliveryFilter(cancel.route(), null, null, false, any -> true),
                CancelKey.REASON,
                CancelKey.cancelledBy(cancel.by()));
    }

    private Decision cancel(DeliveryFilter filter, String reason, String by) {
        Attempt note = Attempt.note(Attempt.Outcome.CANCELLED, now, reason, "cancelled by " + by);
        List<Change> changes = chosen(filter)
                .filter(delivery -> delivery.state() != State.CANCELLED)
                .map(delivery -> new Change(delivery, List.of(cancel(delivery, reason)), note))
                .toList();
        return changes.isEmpty() ? Decision.nothing(whyNot(filter)) : Decision.of(changes);
    }

    /** One that is leased keeps its place, since its call may be under way. See {@link CancelledCalls}. */
    private Delivery cancel(Delivery delivery, String reason) {
        return delivery.state() == State.LEASED
                ? delivery.twin().in(State.CANCELLED, Delivery.CANCELLED_DURING_CALL, delivery.dueAt())
                : delivery.cancelled(now).in(State.CANCELLED, reason, now);
    }

    /** Nothing is left to deliver, so all that is unfinished is cancelled. */
    Decision erase(String by) {
        return subject.erased()
                ? Decision.nothing(RequestOutcome.ALREADY_ERASED)
                : new Decision(cancel(DeliveryFilter.UNFINISHED, by).changes(), List.of(), List.of(), null, null, true);
    }

    Decision replay(DeliveryFilter filter) {
        if (subject.erased()) {
            return Decision.nothing(RequestOutcome.ALREADY_ERASED);
        }
        if (!subject.deliveries().isEmpty()) {
            if (chosen(filter).filter(SetAside::is).count()
                            == subject.deliveries().size()
                    && !subject.scope().isAll()) {
                return new Rerouter(subject, placement, true).reroute(seen); // No other namespace is matched afresh.
            }
            List<Change> changes = chosen(filter)
                    .filter(delivery -> !SetAside.is(delivery) && waitsForNothing(delivery) && !delivery.awaitsCall())
                    .map(delivery -> Change.of(delivery, resume(delivery)))
                    .toList();
            return changes.isEmpty()
                    ? Decision.nothing(
                            chosen(filter).anyMatch(SetAside::is) ? RequestOutcome.NEEDS_REROUTE : whyNot(filter))
                    : new Decision(changes, List.of(), planner.notes(), null, null, false);
        }
        Subject.History history = subject.history().get();
        if (history.routes().isEmpty()) {
            return new Rerouter(subject, placement, false).reroute(seen);
        }
        return filter.succeededToo() && seen.covers(history)
                ? repeat(history, filter)
                : Decision.nothing(RequestOutcome.ALREADY_SUCCEEDED);
    }

    private Stream<Delivery> chosen(DeliveryFilter filter) {
        return subject.deliveries().stream().filter(delivery -> filter.includes(delivery) && seen.covers(delivery));
    }

    /** Why none of the event's deliveries is to be changed. */
    private RequestOutcome whyNot(DeliveryFilter filter) {
        List<Delivery> all = subject.deliveries();
        if (all.isEmpty()) {
            return subject.history().get().routes().isEmpty()
                    ? RequestOutcome.NO_SUCH_DELIVERY
                    : RequestOutcome.ALREADY_SUCCEEDED;
        } else if (chosen(filter).anyMatch(Delivery::awaitsCall)) {
            return RequestOutcome.CALL_UNDER_WAY;
        } else if (chosen(filter).anyMatch(delivery -> delivery.state().isPending())) {
            return RequestOutcome.ALREADY_PENDING;
        } else if (!seen.covers(subject)) {
            return RequestOutcome.CHANGED_SINCE;
        }
        return all.stream().allMatch(delivery -> delivery.state() == State.CANCELLED)
                ? RequestOutcome.ALREADY_CANCELLED
                : RequestOutcome.NO_SUCH_DELIVERY;
    }

    /** A retry that is only waiting for its time is brought forward too. */
    private static boolean waitsForNothing(Delivery delivery) {
        return !delivery.state().isPending()
                || (delivery.state() == State.SCHEDULED && delivery.tries().attempts() > 0 && !delivery.awaitsRun());
    }

    private Delivery resume(Delivery delivery) {
        if (Seat.is(delivery)) {
            return Seat.revived(delivery, now);
        }
        if (delivery.state().isPending()) {
            return delivery.dueAt(now, now);
        }
        Route route = placement.rules().route(delivery.task().route()).orElse(null);
        Delivery revived = fromErasedAnswer(delivery, route).orElseGet(() -> revive(delivery, placement));
        if (delivery.place() != null) {
            // It kept its place, but a reroute may have put an earlier event ahead of it.
            return revived.in(State.BLOCKED, "", now);
        }
        return route == null ? revived : planner.inQueue(revived, route, null);
    }

    /** A template that lacks an erased answer would fail again, so the chain asks for it anew, under a new key. */
    private Optional<Delivery> fromErasedAnswer(Delivery dead, @Nullable Route route) {
        if (route == null
                || !dead.reason().equals(CallResult.TEMPLATE_FAILED)
                || !dead.progress().continues()) {
            return Optional.empty();
        }
        Progress before = dead.progress().beforeErasedAnswers();
        if (before.steps().size() == dead.progress().steps().size()) {
            return Optional.empty();
        }
        int replay = Math.max(dead.highestReplay(), subject.history().get().highestReplay() + 1);
        return planner.next(dead.origin().restarted(now), route, before, action -> replay)
                .map(first -> first.withOrder(dead.order()));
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
        int replay = history.highestReplay() + 1;
        List<Delivery> added = history.routes().stream()
                .filter(name -> filter.route() == null || filter.route().equals(name))
                .flatMap(name -> placement.rules().route(name).stream())
                .flatMap(route ->
                        repeat(route, history, filter.executor(), replay).map(Delivery::shared))
                .toList();
        return added.isEmpty()
                ? Decision.nothing(
                        history.routes().stream()
                                        .allMatch(name ->
                                                placement.rules().route(name).isEmpty())
                                ? RequestOutcome.NO_ROUTE
                                : RequestOutcome.NO_SUCH_DELIVERY)
                : new Decision(List.of(), added, planner.notes(), null, null, false);
    }

    private Stream<Delivery> repeat(Route route, Subject.History history, @Nullable String executor, int replay) {
        if (route.gathers()) {
            return executor == null || route.executors().contains(executor)
                    ? Stream.of(planner.seat(route, replay))
                    : Stream.empty();
        }
        return planner.start(route, spared(route, history, executor), action -> replay).stream()
                .map(delivery -> planner.inQueue(delivery, route, null));
    }

    /**
     * Counts as finished the actions that the chosen executor neither has delivered nor would deliver now. What it
     * delivered as a fallback starts again on its first executor.
     */
    private static Progress spared(Route route, Subject.History history, @Nullable String executor) {
        Map<String, FinishedStep> steps = new LinkedHashMap<>();
        List<Note> successes = history.attempts().stream()
                .filter(past -> executor != null
                        && past.attempt().outcome() == Attempt.Outcome.SUCCEEDED
                        && past.task().route().equals(route.name()))
                .toList();
        successes.forEach(past -> steps.put(past.task().action(), FinishedStep.of(past.attempt())));
        for (Action action : route.actions()) {
            if (route.executorOf(action).equals(executor)
                    || successes.stream()
                            .anyMatch(past -> past.task().action().equals(action.name())
                                    && past.task().executor().equals(executor))) {
                steps.remove(action.name());
            }
        }
        return Progress.START.withSteps(steps, true);
    }
}

package io.hermes.rules.engine;

import io.hermes.rules.match.Route;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides about deliveries that were cancelled while they were leased. Such a delivery keeps its place in order until
 * its call has ended, or its lease has run out. If the target accepted the call, its action has succeeded after all.
 */
final class CancelledCalls {
    private final Subject subject;
    private final Placement placement;

    CancelledCalls(Subject subject, Placement placement) {
        this.subject = subject;
        this.placement = placement;
    }

    Decision close(Set<Long> endedLeases) {
        return Decision.of(subject.deliveries().stream()
                .filter(delivery -> delivery.awaitsCall()
                        && (endedLeases.contains(delivery.twin().fence()) || delivery.dueAt() <= placement.now()))
                .map(this::close)
                .toList());
    }

    /**
     * A follower has no lease, so it is cancelled, or put back among the dead, at once. If the target accepted it all the
     * same, its action has succeeded.
     */
    Decision closeFollowers(List<Delivery> sent) {
        return Decision.of(subject.deliveries().stream()
                .filter(delivery ->
                        sent.stream().anyMatch(then -> then.idempotencyKey().equals(delivery.idempotencyKey()))
                                && !delivery.state().isPending()
                                && !delivery.awaitsCall()
                                && success(delivery) != null)
                .map(this::close)
                .filter(change -> change.before().state() == State.CANCELLED
                        || change.after().isEmpty())
                .toList());
    }

    private @Nullable Attempt success(Delivery delivery) {
        return history()
                .filter(past -> past.attempt().outcome() == Attempt.Outcome.SUCCEEDED
                        && past.task().route().equals(delivery.task().route())
                        && past.task().action().equals(delivery.task().action())
                        && past.task().executor().equals(delivery.executor())
                        && past.replay() == delivery.tries().replay())
                .map(Note::attempt)
                .findFirst()
                .orElse(null);
    }

    private Change close(Delivery delivery) {
        Attempt success = success(delivery);
        if (success == null || (subject.erased() && !isLast(delivery))) {
            return Change.of(delivery, delivery.cancelled(placement.now()));
        } else if (subject.erased()) {
            return new Change(delivery, List.of(), null);
        }
        Change finished = new Transitions(Subject.of(delivery, subject.event()), placement)
                .finish(success, () -> FinishedStep.of(success));
        List<Delivery> rest = finished.after().stream()
                .map(next -> next.cancelled(placement.now()))
                .toList();
        return new Change(delivery, rest, null, finished.skipped());
    }

    /** An erasure removes a chain's progress, so the history must tell that none of the route's actions is left. */
    private boolean isLast(Delivery delivery) {
        Route route = placement.rules().route(delivery.task().route()).orElse(null);
        return route != null
                && route.actions().stream()
                        .allMatch(action -> Stream.concat(
                                        subject.deliveries().stream().map(Delivery::task),
                                        history()
                                                .filter(past -> endsItsAction(past)
                                                        && past.replay()
                                                                >= delivery.tries()
                                                                        .replay())
                                                .map(Note::task))
                                .anyMatch(task -> ActionHistory.isOf(task, route, action.name())));
    }

    private static boolean endsItsAction(Note past) {
        Attempt.Outcome outcome = past.attempt().outcome();
        return outcome == Attempt.Outcome.SUCCEEDED || outcome == Attempt.Outcome.SKIPPED;
    }

    private Stream<Note> history() {
        return subject.history().get().attempts().stream();
    }
}

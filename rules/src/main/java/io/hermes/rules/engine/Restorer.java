package io.hermes.rules.engine;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides what an abort puts back of one event's replay or reroute. It leaves a delivery whose call or run may be under way, and a chain
 * that has passed an action since.
 */
final class Restorer {
    private final Subject subject;
    private final Set<Long> unstarted;
    private final long now;

    Restorer(Subject subject, Set<Long> unstarted, long now) {
        this.unstarted = unstarted;
        this.subject = subject;
        this.now = now;
    }

    Decision putBack(Undo undo) {
        if (subject.erased() || (undo.rerouted() && !isAsRerouted(undo))) {
            return Decision.NONE;
        }
        List<Change> changes = new ArrayList<>();
        List<Delivery> added = new ArrayList<>();
        for (Undo.Swap swap : undo.swaps()) {
            Undo.Row before = swap.before();
            Undo.Row after = swap.after();
            if (after == null) {
                added.add(requeued(restored(requireNonNull(before), Progress.ALONE)));
                continue;
            }
            after.among(subject.deliveries())
                    .filter(current -> undo.rerouted() || waits(after, current))
                    .flatMap(current -> putBack(before, after, current))
                    .ifPresent(changes::add);
        }
        return new Decision(changes, added, List.of(), null, null, false);
    }

    private Optional<Change> putBack(Undo.@Nullable Row before, Undo.Row after, Delivery current) {
        if (before == null) {
            return Optional.of(new Change(current, List.of(), null));
        } else if (!wasTried(after, current)) {
            Delivery restored = restored(before, current.progress());
            boolean staysAtHead = current.state() != State.BLOCKED && Objects.equals(current.order(), before.order());
            return Optional.of(Change.of(current, staysAtHead ? restored : requeued(restored)));
        } else if (before.state().isPending()) {
            return Optional.empty();
        }
        // Its attempts since are facts, and a target may have seen the key that it has now.
        String reason = before.state() == State.DEAD && !current.isUntried() ? current.reason() : before.reason();
        return Optional.of(
                Change.of(current, current.in(before.state(), reason, now).withOrder(before.order())));
    }

    private boolean isAsRerouted(Undo undo) {
        List<Undo.Row> written = undo.swaps().stream()
                .map(Undo.Swap::after)
                .filter(Objects::nonNull)
                .toList();
        return written.size() + undo.untouched().size() == subject.deliveries().size()
                && written.stream()
                        .allMatch(row -> row.among(subject.deliveries())
                                .filter(current -> !wasTried(row, current))
                                .filter(current ->
                                        row.state().isPending() ? waits(row, current) : current.state() == row.state())
                                .isPresent());
    }

    private boolean waits(Undo.Row after, Delivery current) {
        return current.state().isPending()
                && !current.mayBeInCall(unstarted)
                && !current.awaitsRun()
                && current.isFinished() == after.delivery().isFinished();
    }

    private static boolean wasTried(Undo.Row after, Delivery current) {
        return current.tries().attempts() > after.tries().attempts()
                || current.reason().equals(Delivery.LEASE_EXPIRED);
    }

    private Delivery restored(Undo.Row row, Progress current) {
        Delivery delivery = row.delivery();
        Progress progress = delivery.progress();
        Map<String, FinishedStep> steps = new LinkedHashMap<>(progress.steps());
        steps.replaceAll((action, step) -> withAnswer(row.task().route(), action, step, current));
        return delivery.with(progress.withSteps(steps, progress.continues())).shared();
    }

    /** The store unblocks it if it turns out to be at the head. */
    private static Delivery requeued(Delivery delivery) {
        return delivery.state().isPending() && delivery.place() != null
                ? delivery.in(State.BLOCKED, "", delivery.dueAt())
                : delivery;
    }

    /** Takes the answer from where it still is, so that one which has been erased meanwhile stays so. */
    private FinishedStep withAnswer(String route, String action, FinishedStep step, Progress current) {
        if (step.output() != null) {
            return step;
        }
        return Optional.ofNullable(current.steps().get(action))
                .or(() -> ActionHistory.latest(subject.history().get().attempts().stream()
                                .filter(past -> past.attempt().outcome() == Attempt.Outcome.SUCCEEDED
                                        && past.task().route().equals(route)
                                        && past.task().action().equals(action)))
                        .map(past -> FinishedStep.of(past.attempt())))
                .filter(found -> found.status().equals(step.status()))
                .orElse(step);
    }
}

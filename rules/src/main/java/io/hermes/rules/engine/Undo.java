package io.hermes.rules.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a replay or a reroute did to one event: enough to follow its deliveries, and to put them back. It holds nothing
 * that the event carried or that a target answered.
 *
 * @param untouched the tasks of the deliveries that it left alone
 * @param rerouted whether the event was matched afresh, which is put back whole or not at all
 */
public record Undo(List<Swap> swaps, List<Task> untouched, boolean rerouted) {
    /** A delivery that was replaced, added or dropped. */
    public record Swap(@Nullable Row before, @Nullable Row after) {}

    /**
     * A delivery as it stood.
     *
     * @param progress without the answers
     */
    public record Row(
            Delivery.Origin origin,
            Task task,
            State state,
            String reason,
            long dueAt,
            Delivery.Tries tries,
            Delivery.@Nullable Order order,
            @Nullable String progress) {
        static Row of(Delivery delivery) {
            Progress progress = delivery.progress();
            for (String action : progress.steps().keySet()) {
                progress = progress.withoutAnswerOf(action);
            }
            byte[] stored = progress.stored();
            return new Row(
                    delivery.origin(),
                    delivery.task(),
                    delivery.state(),
                    delivery.reason(),
                    delivery.dueAt(),
                    delivery.tries(),
                    delivery.order(),
                    stored == null ? null : new String(stored, UTF_8));
        }

        Delivery delivery() {
            Progress steps = Progress.of(progress == null ? null : progress.getBytes(UTF_8));
            return new Delivery(origin, task, state, reason, dueAt, tries, order, steps, 0, null);
        }

        /** This delivery as it is now, unless it has ended or has been replayed again. */
        Optional<Delivery> among(List<Delivery> deliveries) {
            return deliveries.stream()
                    .filter(delivery -> isSameAction(task, delivery.task())
                            && delivery.origin().at() == origin.at())
                    .findFirst();
        }

        @Nullable
        Long queue() {
            return order == null || order.place() == null ? null : order.queue();
        }
    }

    public static Undo of(List<Delivery> deliveries, Decision decision) {
        List<Swap> swaps = new ArrayList<>();
        List<Task> untouched = new ArrayList<>(Lists.transform(deliveries, Delivery::task));
        for (Change change : decision.changes()) {
            untouched.remove(change.before().task());
            swaps.add(new Swap(
                    Row.of(change.before()),
                    change.after().isEmpty() ? null : Row.of(change.after().get(0))));
        }
        decision.added().forEach(added -> swaps.add(new Swap(null, Row.of(added))));
        return new Undo(swaps, untouched, decision.routing() != null);
    }

    /** How the request has fared, given the event's deliveries as they are now. */
    public RequestOutcome outcome(List<Delivery> deliveries) {
        List<Delivery> own = own(deliveries);
        if (own.stream().anyMatch(delivery -> delivery.state().isPending() && !hasHadItsRetry(delivery))) {
            return RequestOutcome.WAITING;
        }
        return switch (EventStatus.of(Lists.transform(own, Delivery::state))) {
            case DEAD -> RequestOutcome.DEAD;
            case PENDING -> RequestOutcome.RETRYING;
            case CANCELLED ->
                own.stream().anyMatch(Delivery::awaitsCall) ? RequestOutcome.WAITING : RequestOutcome.CANCELLED_LATER;
            default ->
                started().findAny().isEmpty()
                        ? RequestOutcome.REROUTED
                        : !rerouted && swaps.get(0).before() == null ? RequestOutcome.RESENT : RequestOutcome.DELIVERED;
        };
    }

    /** The same once the job has been aborted, and these deliveries have been put back. */
    public RequestOutcome outcomeOfAbort(List<Delivery> deliveries, Set<Long> unstarted, Decision putBack) {
        RequestOutcome outcome = outcome(deliveries);
        if (outcome != RequestOutcome.WAITING || own(deliveries).stream().anyMatch(own -> own.mayBeInCall(unstarted))) {
            return outcome;
        }
        return putBack.changesAnything() ? RequestOutcome.PUT_BACK : RequestOutcome.GOES_ON;
    }

    /** Whether putting it back frees an ordering key, so that the later events of that key must be put back first. */
    public boolean freesAKey() {
        return swaps.stream()
                .anyMatch(swap -> swap.after() != null
                        && swap.after().order() != null
                        && (swap.before() == null
                                || !Objects.equals(
                                        swap.before().queue(),
                                        swap.after().order().queue())));
    }

    /** The executors for which it started deliveries. */
    public Stream<String> executors() {
        return started().map(row -> row.task().executor());
    }

    /** Those that the request started, and those that have followed from them. */
    private List<Delivery> own(List<Delivery> deliveries) {
        Set<String> ownRoutes = started().map(row -> row.task().route()).collect(Collectors.toSet());
        return deliveries.stream()
                .filter(delivery -> untouched.stream()
                        .noneMatch(task -> ownRoutes.contains(task.route())
                                ? isSameAction(task, delivery.task())
                                : task.route().equals(delivery.task().route())))
                .toList();
    }

    private Stream<Row> started() {
        return swaps.stream().map(Swap::after).filter(Objects::nonNull);
    }

    /** Bringing a retry forward asks for one attempt only. */
    private boolean hasHadItsRetry(Delivery delivery) {
        return !rerouted
                && swaps.stream()
                        .map(Swap::before)
                        .anyMatch(before -> before != null
                                && before.state().isPending()
                                && isSameAction(before.task(), delivery.task())
                                && delivery.tries().attempts() > before.tries().attempts());
    }

    private static boolean isSameAction(Task one, Task other) {
        return one.route().equals(other.route()) && one.action().equals(other.action());
    }
}

package io.hermes.runtime.execute;

import io.hermes.rules.render.RefusedException;
import io.hermes.rules.template.TemplateException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Sends a batch so that no call overtakes an earlier one with its {@link Call.Turn}. A round holds as many of each key's
 * calls as can only get through in order, and the next round waits for its outcomes. Most batches are one round.
 *
 * @param <T> a call that is ready to be sent
 */
public final class Rounds<T> {
    /** A call with what it will send, or else with why it cannot be sent. */
    private record Item<T>(
            int index,
            Call.@Nullable Turn turn,
            @Nullable T ready,
            @Nullable Outcome failure) {}

    private final BiPredicate<T, T> together;
    private final Function<List<T>, List<CompletableFuture<Outcome>>> send;
    private final Outcome[] outcomes;
    private final long lastStartNanos;
    private final Set<Long> heldUp = new HashSet<>();
    private final CompletableFuture<List<Outcome>> all = new CompletableFuture<>();
    private volatile List<CompletableFuture<Outcome>> underWay = List.of();

    private Rounds(
            List<Call> calls, BiPredicate<T, T> together, Function<List<T>, List<CompletableFuture<Outcome>>> send) {
        this.together = together;
        this.send = send;
        outcomes = new Outcome[calls.size()];
        // The rounds share one timeout, which would undo those that have succeeded.
        lastStartNanos = System.nanoTime() + Call.longestTimeout(calls).toNanos() / 10;
    }

    /**
     * Gives one outcome for each call. Cancellation is passed on.
     *
     * @param prepare renders a call; a template that fails costs only that call
     * @param together whether the second, which is the next of its key, can get through only if the first does
     * @param send starts one round, and gives the outcome of each of its calls
     */
    public static <T> CompletableFuture<List<Outcome>> run(
            List<Call> calls,
            Function<Call, T> prepare,
            BiPredicate<T, T> together,
            Function<List<T>, List<CompletableFuture<Outcome>>> send) {
        List<Item<T>> items = new ArrayList<>(calls.size());
        for (Call call : calls) {
            try {
                items.add(new Item<>(items.size(), call.turn(), prepare.apply(call), null));
            } catch (TemplateException | RefusedException e) {
                items.add(new Item<>(items.size(), call.turn(), null, failure(e)));
            }
        }
        var rounds = new Rounds<T>(calls, together, send);
        var unused = rounds.all.whenComplete((done, failure) -> rounds.cancelIfEnded());
        rounds.sendFrom(items);
        return rounds.all;
    }

    /** The outcome of a call that could not be rendered. */
    static Outcome failure(RuntimeException cause) {
        return cause instanceof RefusedException refusal
                ? Outcome.failed(refusal.reason(), String.valueOf(refusal.getMessage()))
                : Outcome.failed((TemplateException) cause);
    }

    private void sendFrom(List<Item<T>> items) {
        // A loop, because rounds that end at once would fill the stack.
        for (List<Item<T>> rest = items; !all.isDone(); ) {
            List<Item<T>> later = new ArrayList<>();
            List<Item<T>> round = nextRound(rest, later);
            List<CompletableFuture<Outcome>> parts = round.isEmpty()
                    ? List.of()
                    : send.apply(round.stream().map(Item::ready).toList());
            underWay = parts;
            cancelIfEnded();
            var ended = CompletableFuture.allOf(parts.toArray(CompletableFuture[]::new));
            if (!ended.isDone() || ended.isCompletedExceptionally()) {
                var unused = ended.thenRun(() -> {
                            if (record(round, parts, later)) {
                                sendFrom(later);
                            }
                        })
                        .exceptionally(failure -> {
                            all.completeExceptionally(failure);
                            return null;
                        });
                return;
            }
            record(round, parts, later);
            rest = later;
        }
    }

    private List<Item<T>> nextRound(List<Item<T>> rest, List<Item<T>> later) {
        List<Item<T>> round = new ArrayList<>(rest.size());
        Map<Long, T> last = new HashMap<>();
        Set<Long> full = new HashSet<>();
        for (Item<T> item : rest) {
            Long queue = item.turn() == null ? null : item.turn().queue();
            T previous = queue == null ? null : last.get(queue);
            if (queue != null && heldUp.contains(queue)) {
                outcomes[item.index()] = Outcome.HELD_BACK;
            } else if (queue != null && (full.contains(queue) || (previous != null && !mayGoWith(previous, item)))) {
                full.add(queue);
                later.add(item);
            } else if (item.failure() != null) {
                end(item, item.failure());
            } else {
                round.add(item);
                if (queue != null && item.ready() != null) {
                    last.put(queue, item.ready());
                }
            }
        }
        return round;
    }

    private boolean mayGoWith(T previous, Item<T> item) {
        return item.ready() == null || together.test(previous, item.ready());
    }

    /** Notes a round's outcomes, and tells whether another round follows. */
    private boolean record(List<Item<T>> round, List<CompletableFuture<Outcome>> parts, List<Item<T>> later) {
        for (int i = 0; i < round.size(); i++) {
            end(round.get(i), parts.get(i).join());
        }
        if (later.isEmpty() || System.nanoTime() - lastStartNanos > 0) {
            later.forEach(item -> outcomes[item.index()] = Outcome.HELD_BACK);
            all.complete(List.of(outcomes));
        }
        return !all.isDone();
    }

    private void end(Item<T> item, Outcome outcome) {
        outcomes[item.index()] = outcome;
        if (item.turn() != null && item.turn().isHeldUpBy(outcome)) {
            heldUp.add(item.turn().queue());
        }
    }

    private void cancelIfEnded() {
        if (all.isCompletedExceptionally()) {
            underWay.forEach(part -> part.cancel(true));
        }
    }
}

package io.hermes.rules.engine;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Replaces one delivery by what follows from it: nothing, itself in a new state, or the next action of its chain. It
 * takes effect only while the fence of {@code before} holds.
 *
 * @param skipped the later actions of its chain that were passed over
 */
public record Change(
        Delivery before, List<Delivery> after, @Nullable Attempt attempt, List<Note> skipped) {
    public Change(Delivery before, List<Delivery> after, @Nullable Attempt attempt) {
        this(before, after, attempt, List.of());
    }

    public static Change of(Delivery before, Delivery after) {
        return new Change(before, List.of(after), null);
    }

    /** Gives back a leased delivery that was not tried, to about where it stood in the backlog. */
    public static Change release(Delivery leased) {
        return of(
                leased, leased.in(State.READY, leased.reason(), leased.origin().at()));
    }

    /** The bytes of answers that it holds. */
    public long size() {
        long size = attempt == null ? 0 : attempt.output().length;
        for (Delivery next : after) {
            size += next.progress().size();
        }
        return size;
    }

    /** The same with other answers for what follows. */
    public Change withProgress(UnaryOperator<Progress> edit) {
        return new Change(
                before,
                after.stream()
                        .map(next -> next.with(edit.apply(next.progress())))
                        .toList(),
                attempt,
                skipped);
    }

    /** The same with another record. */
    public Change withAttempt(UnaryOperator<Attempt> edit) {
        return attempt == null ? this : new Change(before, after, edit.apply(attempt), skipped);
    }
}

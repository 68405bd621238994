package io.hermes.runtime.deliver;

import com.google.common.base.Ticker;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.hermes.rules.engine.CallResult;
import io.hermes.runtime.execute.AnswerRoom;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

/**
 * Bounds how many large answers are in memory, from their reading until they are recorded. Each executor may always
 * read one, so that a target which drips its answers holds up no other.
 */
final class LargeAnswers {
    // An answer is copied as it is read, scrubbed, parsed and stored.
    private static final long BYTES_EACH = 8L * CallResult.LARGEST_ANSWER;

    private final Queue<Permit> waiting = new ArrayDeque<>();
    private final Multiset<String> granted = HashMultiset.create();
    private final long most;
    private final Ticker ticker;

    LargeAnswers(long budget, Ticker ticker) {
        this.ticker = ticker;
        most = budget / BYTES_EACH;
    }

    /** One call's right to a large answer. It costs nothing unless it is asked for. */
    final class Permit implements AnswerRoom {
        private final String executor;
        private final CompletableFuture<Void> given = new CompletableFuture<>();
        private volatile boolean asked;
        private volatile boolean released;
        private volatile long askedNanos;
        private volatile long givenNanos;
        private boolean held;

        Permit(String executor) {
            this.executor = executor;
        }

        @Override
        public CompletableFuture<Void> forLargeAnswer() {
            askedNanos = ticker.read();
            asked = true;
            update(() -> waiting.add(this));
            return given;
        }

        /** How long its call has been held up for lack of memory. */
        long waitedNanos() {
            return !asked ? 0 : (given.isDone() ? givenNanos : ticker.read()) - askedNanos;
        }

        boolean wasAsked() {
            return asked;
        }

        void release() {
            released = true;
            if (asked) {
                update(() -> {
                    granted.remove(executor, held ? 1 : 0);
                    held = false;
                });
            }
        }
    }

    private void update(Runnable change) {
        List<Permit> given = new ArrayList<>();
        synchronized (this) {
            change.run();
            waiting.removeIf(permit -> {
                permit.held = !permit.released && (granted.size() < most || !granted.contains(permit.executor));
                if (permit.held) {
                    granted.add(permit.executor);
                    permit.givenNanos = ticker.read();
                    given.add(permit);
                }
                return permit.held || permit.released;
            });
        }
        given.forEach(permit -> permit.given.complete(null));
    }
}

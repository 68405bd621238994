package io.hermes.runtime.admin;

import com.google.common.util.concurrent.Uninterruptibles;
import io.hermes.runtime.history.ListedEvent;
import java.time.Duration;
import java.util.concurrent.locks.ReentrantLock;

/** Lets one API call at a time hold a large event in memory. A call keeps its turn until its answer has been sent. */
final class LargeEventGate {
    private static final long LARGE_BYTES = 1 << 20;
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final ReentrantLock turn = new ReentrantLock(true);

    /** Waits until this thread's call may read the whole event. Its repeats may be large however small it is. */
    void admit(ListedEvent event) {
        if ((event.size() + event.envelopeSize() > LARGE_BYTES || event.repeated())
                && !turn.isHeldByCurrentThread()
                && !Uninterruptibles.tryLockUninterruptibly(turn, PATIENCE)) {
            throw new Problem(503, "other calls are reading large events, which go one at a time; try again");
        }
    }

    /** Ends this thread's call. */
    void leave() {
        if (turn.isHeldByCurrentThread()) {
            turn.unlock();
        }
    }
}

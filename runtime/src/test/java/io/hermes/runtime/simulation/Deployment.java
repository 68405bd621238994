package io.hermes.runtime.simulation;

import io.hermes.rules.engine.Delivery;
import java.util.List;

/** What a scenario is played on. It tells the {@link Model} all that it does and stores. */
interface Deployment {
    void make(Move move);

    /** The next time in a wait at which something may move. Long waits go by in growing strides, as if the pods were slow. */
    static long nextStop(List<Delivery> rows, long from, long now, long until) {
        long next = until;
        for (Delivery row : rows) {
            next = Math.min(
                    next,
                    switch (row.state()) {
                        case READY -> now + 1_000;
                        case PARKED -> now + ExecutorConfig.MAX_AGE_MILLIS;
                        case SCHEDULED, LEASED -> Math.max(now + 1, row.dueAt());
                        case CANCELLED -> row.awaitsCall() ? Math.max(now + 1, row.dueAt()) : until;
                        case BLOCKED, DEAD -> until;
                    });
        }
        return Math.min(until, Math.max(next, now + (now - from) / 3));
    }
}

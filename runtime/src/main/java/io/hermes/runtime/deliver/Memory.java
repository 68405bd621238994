package io.hermes.runtime.deliver;

import com.google.common.base.Ticker;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The one budget for the events, steps and answers that deliveries load. Each executor is sure of an equal share, and
 * may borrow what the others leave. A delivery that fits neither is let in alone, for one executor at a time.
 */
final class Memory {
    private static final long LARGEST_BUDGET = 256 << 20;

    private final long budget;
    private final long largest;
    private final LargeAnswers answers;
    private long used;
    private int executors = 1;
    private @Nullable Share overdrawn;

    Memory(long heap) {
        budget = Math.min(heap / 8, LARGEST_BUDGET);
        largest = heap / 4 * 3;
        answers = new LargeAnswers(budget, Ticker.systemTicker());
    }

    LargeAnswers answers() {
        return answers;
    }

    /** The bytes that one step of a chore may load. */
    long page() {
        return budget / 4;
    }

    /** No delivery that takes more can be loaded at all. */
    long largest() {
        return largest;
    }

    synchronized void divideAmong(int count) {
        executors = Math.max(1, count);
    }

    /** One executor's part. */
    final class Share {
        private long mine;

        long room() {
            synchronized (Memory.this) {
                return Math.max(ownRoom(), budget - used);
            }
        }

        private long ownRoom() {
            synchronized (Memory.this) {
                return budget / executors - mine;
            }
        }

        boolean fits(long bytes) {
            synchronized (Memory.this) {
                return bytes <= room() || (mine == 0 && overdrawn == null);
            }
        }

        /** Counts bytes that are loaded already, or frees them. */
        void add(long bytes) {
            synchronized (Memory.this) {
                mine += bytes;
                used += bytes;
                if (overdrawn == this && room() >= 0) {
                    overdrawn = null;
                }
            }
        }

        private boolean tryAdd(long bytes) {
            synchronized (Memory.this) {
                if (!fits(bytes)) {
                    return false;
                }
                overdrawn = bytes > room() ? this : overdrawn;
                add(bytes);
                return true;
            }
        }
    }

    /** What one transaction may hand over. Executors borrow from one sum, or each would take all that is free. */
    final class Offers {
        private final Map<Share, Long> ownRoom = new HashMap<>();
        private long free;

        Offers() {
            synchronized (Memory.this) {
                free = budget - used;
            }
        }

        boolean take(Share share, long bytes) {
            long own = ownRoom.computeIfAbsent(share, Share::ownRoom);
            if (bytes > Math.max(own, free)) {
                return false;
            }
            ownRoom.put(share, own - bytes);
            free -= bytes;
            return true;
        }
    }

    /** Room that one claim takes before it loads anything. It is for one thread. */
    static final class Reservation implements AutoCloseable {
        private final Share share;
        private long taken;
        private long refused;

        Reservation(Share share) {
            this.share = share;
        }

        boolean take(long bytes) {
            boolean fits = share.tryAdd(bytes);
            taken += fits ? bytes : 0;
            refused = fits ? 0 : bytes;
            return fits;
        }

        long taken() {
            return taken;
        }

        /** The size of the delivery that did not fit, or 0. */
        long refused() {
            return refused;
        }

        @Override
        public void close() {
            share.add(-taken);
        }
    }
}

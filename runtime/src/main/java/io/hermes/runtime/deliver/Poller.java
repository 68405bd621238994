package io.hermes.runtime.deliver;

import io.hermes.runtime.store.Deliveries;
import java.time.Clock;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Finds the work that nobody announced to this pod: delays and leases that have ended, and what other pods left in the
 * store. It polls, because LISTEN does not pass PgBouncer.
 */
final class Poller {
    private static final int PAGE = 2000;
    private static final long OVERLAP_MILLIS = 2_000;
    private static final long FULL_SCAN_EVERY_MILLIS = 10_000;

    private final Deliveries deliveries;
    private final Clock clock;
    private final Supplier<Collection<String>> idle;
    private final Consumer<String> wake;
    // Scans start here, past the dead index entries of leases that were settled long ago.
    private long since;
    private long fullScanAt;

    Poller(Deliveries deliveries, Clock clock, Supplier<Collection<String>> idle, Consumer<String> wake) {
        this.deliveries = deliveries;
        this.clock = clock;
        this.idle = idle;
        this.wake = wake;
        since = clock.millis();
    }

    /** Makes ready what has come due, and tells whether there is more. */
    boolean releaseDue() {
        long now = clock.millis();
        boolean more = release(since);
        if (!more) {
            since = now - OVERLAP_MILLIS;
        }
        return more;
    }

    /**
     * The same for rows that were due before this pod started, or committed long after the time they name. Beside a long
     * transaction this scan grows slow, so it needs a thread of its own.
     */
    boolean releaseOverdue() {
        long now = clock.millis();
        if (now < fullScanAt) {
            return false;
        }
        boolean more = release(0);
        if (!more) {
            fullScanAt = now + FULL_SCAN_EVERY_MILLIS;
        }
        return more;
    }

    private boolean release(long from) {
        List<String> released = deliveries.releaseDue(from, PAGE);
        Set.copyOf(released).forEach(wake);
        return released.size() == PAGE;
    }

    void findReady() {
        Collection<String> executors = idle.get();
        if (!executors.isEmpty()) {
            deliveries.haveReady(executors).forEach(wake);
        }
    }
}

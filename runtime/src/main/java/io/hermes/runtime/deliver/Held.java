package io.hermes.runtime.deliver;

import static java.util.Objects.requireNonNull;

import io.hermes.rules.engine.Delivery;
import io.hermes.rules.event.Event;
import io.hermes.runtime.store.Lease;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** A lease that this pod keeps alive, from its claim or handover until it is settled. */
final class Held {
    // Work stops this long before its lease ends, so that it never runs beside the next owner's.
    private static final long MARGIN_MILLIS = 1_000;

    /** Higher priority first, then in the order of arrival. */
    static final Comparator<Held> START_ORDER = (a, b) ->
            a.priority != b.priority ? Long.compare(b.priority, a.priority) : Long.compare(a.arrival, b.arrival);

    private final Delivery delivery;
    private @Nullable Lease lease;
    private final long priority;
    private final long arrival;
    final long heldSinceNanos = System.nanoTime();
    final Memory.Share share;
    volatile long until;

    Held(Lease lease, long arrival, Memory.Share share) {
        this.delivery = lease.delivery();
        this.lease = lease;
        this.priority = lease.delivery().origin().priority();
        this.arrival = arrival;
        this.share = share;
        this.until = lease.delivery().dueAt();
    }

    Delivery delivery() {
        return delivery;
    }

    Lease lease() {
        return requireNonNull(lease, "it has ended");
    }

    /** Gives the event, and lets go of it. */
    Event end() {
        Event event = lease().event();
        lease = null;
        return event;
    }

    boolean isSafe(long now) {
        return until - now > MARGIN_MILLIS;
    }
}

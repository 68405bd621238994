package io.hermes.runtime.deliver;

import io.hermes.rules.engine.Delivery;
import io.hermes.runtime.store.Deliveries;
import io.hermes.runtime.store.Lease;
import io.hermes.runtime.store.sql.StoreException;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The deliveries that a lane holds, and how it gets more: handed over while nothing waits in the store, and else
 * claimed. It holds what can run now, plus what the lane has lately finished in a fifth of a second. So a fast target
 * never waits for the database, and a slow one keeps nothing from other pods or from higher priorities.
 */
final class Supply {
    private static final Logger LOG = LoggerFactory.getLogger(Supply.class);
    private static final int MOST_AHEAD = 2000;
    private static final int LARGEST_CLAIM = 1000;
    private static final double KEPT_PER_TICK = 0.75;

    /** What one transaction may still hand over. */
    static final class Room {
        private int count;
        private long bytes;

        private Room(int count, long bytes) {
            this.count = count;
            this.bytes = bytes;
        }

        boolean take(Delivery delivery) {
            boolean fits = count > 0 && bytes > 0;
            count--;
            bytes -= delivery.origin().size();
            return fits;
        }
    }

    private final Engine engine;
    private final Consumer<Runnable> mailbox;
    private final Claimer claimer;
    private final Memory.Share share;
    private final AtomicInteger held = new AtomicInteger();
    private final AtomicLong arrivals = new AtomicLong();
    private final PriorityQueue<Held> queue = new PriorityQueue<>(Held.START_ORDER);
    private volatile int handoverCapacity;
    private volatile boolean storeHasMore;
    private boolean behind;
    private boolean claiming;
    private long waitingSinceNanos;
    private int doneThisTick;
    private volatile double doneLately;

    /** All but {@link #room}, {@link #accept}, {@link #wake} and the questions runs in the lane's mailbox. */
    Supply(String executor, Engine engine, Consumer<Runnable> mailbox) {
        this.engine = engine;
        this.mailbox = mailbox;
        claimer = new Claimer(engine.deliveries()::claim, executor);
        share = engine.memory().new Share();
    }

    Room room() {
        return new Room(handoverCapacity - held.get(), share.room());
    }

    void accept(List<Lease> leases) {
        List<Held> taken = new ArrayList<>(leases.size());
        for (Lease lease : leases) {
            var one = new Held(lease, arrivals.incrementAndGet(), share);
            engine.leases().keep(one);
            taken.add(one);
        }
        held.addAndGet(taken.size());
        mailbox.accept(() -> {
            if (queue.isEmpty()) {
                waitingSinceNanos = System.nanoTime();
            }
            queue.addAll(taken);
        });
    }

    /** Says that the store has ready deliveries. */
    void wake() {
        mailbox.accept(() -> storeHasMore = true);
    }

    /** Whether the lane would learn anything from a look at the store. */
    boolean needsPolling() {
        return !storeHasMore;
    }

    boolean isBusy() {
        return held.get() > 0 || storeHasMore || doneLately >= 1;
    }

    boolean isFull() {
        return share.room() <= 0;
    }

    int waiting() {
        return queue.size();
    }

    long longestWaitNanos() {
        return System.nanoTime() - waitingSinceNanos;
    }

    Held next() {
        Held first = queue.remove();
        if (!queue.isEmpty()) {
            waitingSinceNanos = queue.element().heldSinceNanos;
        }
        return first;
    }

    void done(int count) {
        held.addAndGet(-count);
        doneThisTick += count;
    }

    void tick() {
        doneLately = doneLately * KEPT_PER_TICK + doneThisTick;
        doneThisTick = 0;
    }

    /** Nothing can start, so all that waits goes back to the store. */
    void shut() {
        handoverCapacity = 0;
        behind = true;
        held.addAndGet(-queue.size());
        queue.forEach(engine::release);
        queue.clear();
    }

    /** Claims if the store has more and there is room for it. {@code running} deliveries can be under way at once. */
    void refill(int running, boolean mayWorkAhead) {
        int ahead = mayWorkAhead ? (int) Math.min(MOST_AHEAD, doneLately + doneThisTick) : 0;
        int room = running + ahead - held.get();
        if (!claiming) {
            if (!storeHasMore) {
                behind = false;
            } else if (room > 0 && room >= ahead / 2 && !isFull()) {
                claim(Math.min(room, LARGEST_CLAIM));
            } else {
                behind = true;
            }
        }
        handoverCapacity = behind ? 0 : running + ahead;
    }

    private void claim(int count) {
        claiming = true;
        storeHasMore = false;
        engine.threads().execute(() -> {
            boolean leftSome = false;
            try {
                Deliveries.Claim claim = claimer.claim(count, share.room(), Leases.LENGTH);
                leftSome = !claim.exhausted();
                accept(claim.leases());
            } catch (StoreException e) {
                LOG.debug("a claim failed; the next poll tries again: {}", e.getMessage());
            } finally {
                claimed(leftSome);
            }
        });
    }

    private void claimed(boolean leftSome) {
        mailbox.accept(() -> {
            claiming = false;
            behind = leftSome;
            storeHasMore |= leftSome;
        });
    }
}

package io.hermes.runtime.deliver;

import com.google.common.collect.Lists;
import io.hermes.rules.engine.Circuit;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.event.Event;
import io.hermes.runtime.store.Deliveries;
import io.hermes.runtime.store.Lease;
import io.hermes.runtime.store.sql.StoreException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The deliveries that a lane holds, and how it gets more: handed over while nothing waits in the store, and else
 * claimed. It holds what can run now, plus what the lane has lately finished in a fifth of a second. So a fast target
 * never waits for the database, and a slow one keeps nothing from other pods or from higher priorities.
 *
 * <p>Only the lane's mailbox touches it, apart from {@link #isPaused}.
 */
final class LaneQueue {
    private static final Logger LOG = LoggerFactory.getLogger(LaneQueue.class);
    private static final int MOST_AHEAD = 2000;
    private static final int MOST_FOLLOWING = 4000;
    private static final int LARGEST_CLAIM = 1000;
    private static final long CONFIRM_AGAIN_MILLIS = 250;
    private static final Duration LONG_WAIT = Duration.ofSeconds(1);
    private static final double KEPT_PER_TICK = 0.75;

    private record Waiting(KeyRun run, long priority, long arrival) implements Comparable<Waiting> {
        HeldLease held() {
            return run.head;
        }

        @Override
        public int compareTo(Waiting other) {
            return priority != other.priority
                    ? Long.compare(other.priority, priority)
                    : Long.compare(arrival, other.arrival);
        }
    }

    private final DeliveryServices services;
    private final Consumer<Runnable> mailbox;
    private final Claimer claimer;
    private final Memory.Share share;
    private final PriorityQueue<Waiting> queue = new PriorityQueue<>();
    private final Followers followers;
    private int held;
    private int following;
    private int runSize = 1;
    private int mostFollowing;
    private boolean toppingUp;
    private long arrivals;
    private boolean storeHasMore;
    private boolean behind;
    private boolean claiming;
    private boolean confirming;
    private volatile long claimsFromNanos = System.nanoTime();
    private long bytesNeeded;
    private long waitingSinceNanos;
    private int doneThisTick;
    private double doneLately;

    LaneQueue(String executor, DeliveryServices services, Memory.Share share, Consumer<Runnable> mailbox) {
        this.services = services;
        this.share = share;
        this.mailbox = mailbox;
        followers = new Followers(services, share);
        claimer = new Claimer(services.deliveries()::claim, executor, services);
    }

    void add(List<HeldLease> leases) {
        addRuns(Lists.transform(leases, KeyRun::new));
    }

    private void addRuns(List<KeyRun> runs) {
        if (queue.isEmpty()) {
            waitingSinceNanos = System.nanoTime();
        }
        for (KeyRun run : runs) {
            queue.add(new Waiting(run, run.head.delivery().origin().priority(), arrivals++));
            following += run.followers().size();
        }
        held += runs.size();
    }

    /** Says that the store has ready deliveries. */
    void storeHasMore() {
        storeHasMore = true;
    }

    /** Whether it would learn anything from a look at the store. */
    boolean needsPolling() {
        return !storeHasMore;
    }

    boolean isBusy() {
        return held > 0 || storeHasMore || doneLately >= 1;
    }

    /** Whether memory keeps it from taking more. */
    boolean isFull() {
        return !share.fits(Math.max(1, bytesNeeded));
    }

    int waiting() {
        return queue.size() + following;
    }

    /** When the first event arrived that waits here with an ordering key, or {@code now}. */
    long firstKeyedArrival(long now) {
        long first = now;
        for (Waiting waiting : queue) {
            Delivery delivery = waiting.held().delivery();
            first = delivery.place() == null
                    ? first
                    : Math.min(first, delivery.origin().at());
        }
        return first;
    }

    /** How many deliveries {@link #next} would give. */
    int peekSize() {
        return queue.element().run().size();
    }

    long longestWaitNanos() {
        return System.nanoTime() - waitingSinceNanos;
    }

    Delivery peek() {
        return queue.element().held().delivery();
    }

    Event peekEvent() {
        return queue.element().held().lease().event();
    }

    KeyRun next() {
        KeyRun first = queue.remove().run();
        following -= first.followers().size();
        if (!queue.isEmpty()) {
            waitingSinceNanos = queue.element().held().heldSinceNanos();
        }
        return first;
    }

    boolean nextIsTrustedAt(long nanos) {
        return !queue.isEmpty() && queue.element().held().isTrustedAt(nanos);
    }

    /**
     * Whether the next call may start. Someone may have cancelled or erased a delivery that has waited here for a while,
     * so the store is asked first.
     */
    boolean confirm(int batchSize, long nanos) {
        if (batchSize == 1
                ? nextIsTrustedAt(nanos)
                : queue.stream().allMatch(waiting -> waiting.held().isTrustedAt(nanos))) {
            return true;
        }
        if (!confirming) {
            confirming = true;
            List<Lease> leases = queue.stream()
                    .flatMap(waiting -> Stream.concat(Stream.of(waiting.held()), waiting.run().followers().stream()))
                    .map(HeldLease::lease)
                    .toList();
            services.threads().execute(() -> askAbout(leases));
        }
        return false;
    }

    /** One that is cancelled while its batch fills would else count as in a call, and hold its key, for all of maxWait. */
    void dropCancelled(int batchSize) {
        if (!queue.isEmpty() && waiting() < batchSize) {
            confirm(batchSize, System.nanoTime() - LONG_WAIT.toNanos());
        }
    }

    private void askAbout(List<Lease> leases) {
        try {
            Set<Long> unchanged = services.deliveries().unchanged(leases);
            long nanos = System.nanoTime();
            mailbox.accept(() -> confirmed(leases, unchanged, nanos));
        } catch (RuntimeException e) {
            LOG.debug("cannot confirm leases, and will try again: {}", e.getMessage());
            var unused = services.timer()
                    .schedule(
                            () -> mailbox.accept(() -> confirming = false),
                            CONFIRM_AGAIN_MILLIS,
                            TimeUnit.MILLISECONDS);
        }
    }

    private void confirmed(List<Lease> asked, Set<Long> unchanged, long nanos) {
        confirming = false;
        Set<Long> fences = asked.stream().map(lease -> lease.delivery().fence()).collect(Collectors.toSet());
        List<Waiting> answered = queue.stream()
                .filter(waiting -> fences.contains(waiting.held().delivery().fence()))
                .toList();
        queue.removeIf(waiting -> fences.contains(waiting.held().delivery().fence()));
        for (Waiting waiting : answered) {
            if (unchanged.contains(waiting.held().delivery().fence())) {
                following -= waiting.run()
                        .cutAt(next -> !unchanged.contains(next.delivery().fence()));
                waiting.held().confirmed(nanos);
                queue.add(waiting);
            } else {
                // If only its envelope has changed, it is claimed and read again. Else this changes nothing.
                following -= waiting.run().cutAt(next -> true);
                services.release(waiting.held());
                held--;
            }
        }
    }

    void done(int count) {
        held -= count;
        doneThisTick += count;
    }

    void tick() {
        doneLately = doneLately * KEPT_PER_TICK + doneThisTick;
        doneThisTick = 0;
    }

    void pauseClaims(Duration length) {
        claimsFromNanos = System.nanoTime() + length.toNanos();
    }

    /** Whether it is to take nothing from the backlog for now. Any thread may ask. */
    boolean isPaused() {
        return System.nanoTime() - claimsFromNanos < 0;
    }

    /** Takes out what waits here for these events. The caller must settle or release it. */
    List<HeldLease> withdraw(Set<UUID> events) {
        for (Waiting waiting : queue) {
            boolean whole = events.contains(waiting.held().delivery().event());
            following -= waiting.run()
                    .cutAt(next -> whole || events.contains(next.delivery().event()));
        }
        List<HeldLease> withdrawn = queue.stream()
                .map(Waiting::held)
                .filter(lease -> events.contains(lease.delivery().event()))
                .toList();
        queue.removeIf(waiting -> events.contains(waiting.held().delivery().event()));
        held -= withdrawn.size();
        return withdrawn;
    }

    /** Nothing can start, so all that waits goes back to the store. */
    void giveAllBack() {
        behind = true;
        held -= queue.size();
        for (Waiting waiting : queue) {
            following -= waiting.run().cutAt(next -> true);
            services.release(waiting.held());
        }
        queue.clear();
    }

    /**
     * Claims if the store has more and there is room for it, and tells how many may be handed over.
     *
     * @param running how many deliveries can be under way at once
     * @param ofOneKey how many of one ordering key can go in a call
     */
    int refill(int running, int ofOneKey, Circuit circuit) {
        runSize = ofOneKey;
        mostFollowing = Math.max(ofOneKey, Math.min(running, MOST_FOLLOWING));
        int ahead = circuit.down() ? 0 : (int) Math.min(MOST_AHEAD, doneLately + doneThisTick);
        int room = running + ahead - held;
        if (!claiming) {
            if (!storeHasMore) {
                behind = false;
            } else if (room > 0 && room >= ahead / 2 && !isFull() && !isPaused()) {
                claim(Math.min(room, LARGEST_CLAIM), circuit);
            } else {
                behind = true;
            }
        }
        return behind || circuit.isOpen() ? 0 : room;
    }

    private void claim(int count, Circuit circuit) {
        claiming = true;
        storeHasMore = false;
        int ofOneKey = runSize;
        int roomToFollow = mostFollowing - following;
        services.threads().execute(() -> {
            Runnable result = () -> claimed(List.of(), false, 0);
            try {
                List<KeyRun> runs;
                try (var reservation = new Memory.Reservation(share)) {
                    Deliveries.Claim claim = claimer.claim(count, LeaseRenewer.LENGTH, circuit, reservation::take);
                    runs = hold(claim.leases(), share, services).stream()
                            .map(KeyRun::new)
                            .toList();
                    result = () -> claimed(runs, !claim.exhausted(), reservation.refused());
                }
                followers
                        .read(keyed(runs.stream()), ofOneKey, roomToFollow, circuit)
                        .forEach(found -> found.asked().run().extend(found.more()));
            } catch (StoreException e) {
                LOG.debug("a claim failed; the next poll tries again: {}", e.getMessage());
            } finally {
                mailbox.accept(result);
            }
        });
    }

    private static List<Followers.Asked> keyed(Stream<KeyRun> runs) {
        return runs.filter(run -> run.head.delivery().place() != null)
                .map(run -> new Followers.Asked(run, run.followers()))
                .toList();
    }

    /** While less than a call's worth waits here, looks for the events that have since queued up behind its keys. */
    void topUp(int batchSize, Circuit circuit) {
        if (toppingUp || waiting() >= batchSize) {
            return;
        }
        List<Followers.Asked> asked = keyed(queue.stream().map(Waiting::run));
        if (asked.isEmpty()) {
            return;
        }
        toppingUp = true;
        int ofOneKey = runSize;
        int count = mostFollowing;
        services.threads().execute(() -> {
            List<Followers.Found> found = new ArrayList<>();
            try {
                found.addAll(followers.read(asked, ofOneKey, count, circuit));
            } finally {
                mailbox.accept(() -> toppedUp(found));
            }
        });
    }

    private void toppedUp(List<Followers.Found> found) {
        toppingUp = false;
        Set<KeyRun> stillHere = queue.stream().map(Waiting::run).collect(Collectors.toSet());
        for (Followers.Found each : found) {
            KeyRun run = each.asked().run();
            if (stillHere.contains(run) && run.followers().equals(each.asked().known())) {
                following -= run.cutAt(each.stale()::contains);
                run.extend(each.more());
                following += each.more().size();
            } else {
                each.more().forEach(HeldLease::free);
            }
        }
    }

    /** Starts to renew the leases and to count their memory. It may be called from any thread. */
    static List<HeldLease> hold(List<Lease> leases, Memory.Share share, DeliveryServices services) {
        List<HeldLease> held = new ArrayList<>(leases.size());
        for (Lease lease : leases) {
            held.add(new HeldLease(lease, share, services.memory().answers()));
        }
        held.forEach(services.leases()::keep);
        return held;
    }

    private void claimed(List<KeyRun> runs, boolean leftSome, long refusedBytes) {
        addRuns(runs);
        claiming = false;
        behind = leftSome;
        storeHasMore |= leftSome;
        bytesNeeded = refusedBytes;
    }
}

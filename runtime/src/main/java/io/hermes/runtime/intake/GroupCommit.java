package io.hermes.runtime.intake;

import com.google.common.collect.Streams;
import com.google.common.primitives.Ints;
import io.hermes.rules.event.Event;
import io.hermes.runtime.chore.Chore;
import io.hermes.runtime.chore.Threads;
import io.hermes.runtime.store.Entry;
import io.hermes.runtime.store.EventLog;
import io.hermes.runtime.store.Placed;
import io.hermes.runtime.store.sql.StoreException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Commits whatever is waiting as one transaction, and never waits to fill one. Small groups cost more per event,
 * so another transaction starts beside those under way only when the load is light, a good group is waiting, or they
 * seem stuck.
 */
public final class GroupCommit implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(GroupCommit.class);
    private static final int WRITERS = 4;
    private static final int LIGHT_LOAD_EVENTS = 8;
    private static final int GOOD_GROUP_EVENTS = 48;
    private static final int GROUP_EVENTS = 500;
    private static final long GROUP_BYTES = 4 << 20;
    private static final long STUCK_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    /**
     * Where an entry is stored.
     *
     * @param refusal why the database would not take it as it was, so that it is undecodable; else empty
     */
    record Stored(UUID ref, Placed.Repeat repeat, boolean firstUnmatched, String refusal) {}

    private static final class Submission {
        final List<Entry> entries;
        final List<EventLog.Position> positions;
        final long deadlineNanos;
        final long bytes;
        final CompletableFuture<List<Stored>> result = new CompletableFuture<>();

        Submission(List<Entry> entries, List<EventLog.Position> positions, Duration patience) {
            this.entries = entries;
            this.positions = positions;
            deadlineNanos = System.nanoTime() + patience.toNanos();
            long sum = 0;
            for (Entry entry : entries) {
                sum += entry.event().body().bytes().length;
            }
            bytes = sum;
        }
    }

    private final EventLog log;
    private final BiConsumer<Event, Placed.Repeat> onRepeat;
    private final ReentrantLock lock = new ReentrantLock();
    // One writer does nearly all the work, so that its connection and caches stay warm.
    private final Condition firstWriter = lock.newCondition();
    private final Condition spareWriters = lock.newCondition();
    private final ArrayDeque<Submission> waiting = new ArrayDeque<>();
    private final IdentityHashMap<List<Submission>, Long> runningSince = new IdentityHashMap<>();
    private final Chore deadlines = Chore.every("enforcing intake deadlines", Duration.ofMillis(50), this::expire);
    private int waitingEvents;
    private int runningEvents;
    private long waitingBytes;

    private boolean closed;
    private volatile @Nullable String failure;
    private volatile long failedAtNanos;

    public GroupCommit(EventLog log, BiConsumer<Event, Placed.Repeat> onRepeat) {
        this.onRepeat = onRepeat;
        this.log = log;
        for (int i = 0; i < WRITERS; i++) {
            Condition turn = i == 0 ? firstWriter : spareWriters;
            Threads.start("commit", () -> write(turn));
        }
        deadlines.start();
    }

    /** Fails with {@link StoreUnavailableException} when the commit has not been confirmed in time. */
    CompletableFuture<List<Stored>> submit(List<Entry> entries, List<EventLog.Position> positions, Duration patience) {
        var submission = new Submission(entries, positions, patience);
        lock.lock();
        try {
            if (closed) {
                return CompletableFuture.failedFuture(new StoreUnavailableException("Hermes is shutting down"));
            }
            waiting.add(submission);
            count(submission, 1);
            signalIfDue();
        } finally {
            lock.unlock();
        }
        return submission.result;
    }

    /** Stores the entries in place of an undecodable event, in a transaction of their own, unless that is erased or gone. */
    boolean replace(UUID undecodable, List<Entry> entries) {
        Optional<List<Placed>> placed = log.replace(undecodable, entries);
        placed.ifPresent(places -> Streams.forEachPair(entries.stream(), places.stream(), (entry, place) -> {
            if (place.repeat() != Placed.Repeat.NONE) {
                onRepeat.accept(entry.event(), place.repeat());
            }
        }));
        return placed.isPresent();
    }

    /** Why the latest commit failed or was late, until one succeeds. */
    public Optional<String> failure() {
        return Optional.ofNullable(failure);
    }

    /** The same, for half a minute. An idle pod has no next commit to show that the failure has passed. */
    public Optional<String> recentFailure() {
        return failure().filter(why -> System.nanoTime() - failedAtNanos < TimeUnit.SECONDS.toNanos(30));
    }

    private void count(Submission submission, int sign) {
        waitingEvents += sign * submission.entries.size();
        waitingBytes += sign * submission.bytes;
    }

    private boolean isDue() {
        return !waiting.isEmpty()
                && (waitingEvents + runningEvents <= LIGHT_LOAD_EVENTS
                        || waitingEvents >= Ints.constrainToRange(runningEvents, GOOD_GROUP_EVENTS, GROUP_EVENTS)
                        || waitingBytes >= GROUP_BYTES
                        || allAreStuck());
    }

    /** Also holds when none is running. */
    private boolean allAreStuck() {
        for (long started : runningSince.values()) {
            if (System.nanoTime() - started <= STUCK_NANOS) {
                return false;
            }
        }
        return true;
    }

    private void signalIfDue() {
        if (isDue()) {
            (lock.hasWaiters(firstWriter) ? firstWriter : spareWriters).signal();
        }
    }

    private void write(Condition turn) {
        for (List<Submission> group = next(List.of(), turn); !group.isEmpty(); group = next(group, turn)) {
            try {
                List<Stored> stored = commit(group);
                failure = null;
                answer(group, stored);
            } catch (RuntimeException e) {
                fail(group, e instanceof StoreException ? String.valueOf(e.getMessage()) : e.toString());
            }
        }
    }

    private List<Submission> next(List<Submission> finished, Condition turn) {
        lock.lock();
        try {
            runningSince.remove(finished);
            finished.forEach(submission -> runningEvents -= submission.entries.size());
            while (!closed && !isDue()) {
                turn.awaitUninterruptibly();
            }
            List<Submission> group = new ArrayList<>();
            int events = 0;
            long bytes = 0;
            while (!waiting.isEmpty() && events < GROUP_EVENTS && bytes < GROUP_BYTES) {
                Submission next = waiting.remove();
                count(next, -1);
                events += next.entries.size();
                bytes += next.bytes;
                group.add(next);
            }
            runningSince.put(group, System.nanoTime());
            runningEvents += events;
            signalIfDue();
            return group;
        } finally {
            lock.unlock();
        }
    }

    private List<Stored> commit(List<Submission> group) {
        List<Entry> entries = new ArrayList<>();
        List<EventLog.Position> positions = new ArrayList<>();
        for (Submission submission : group) {
            entries.addAll(submission.entries);
            positions.addAll(submission.positions);
        }
        try {
            return Isolation.append(log, entries, positions);
        } catch (StoreException e) {
            if (group.stream().allMatch(submission -> submission.result.isDone())) {
                throw e;
            }
            // Most often a connection that broke while it lay in the pool. The refs are fixed, so this is safe.
            return Isolation.append(log, entries, positions);
        }
    }

    private void answer(List<Submission> group, List<Stored> stored) {
        int from = 0;
        for (Submission submission : group) {
            int to = from + submission.entries.size();
            for (int i = from; i < to; i++) {
                // One that was given up as late comes again, from the spool or its sender, and is counted then.
                if (stored.get(i).repeat() != Placed.Repeat.NONE && !submission.result.isDone()) {
                    onRepeat.accept(
                            submission.entries.get(i - from).event(),
                            stored.get(i).repeat());
                }
            }
            submission.result.complete(stored.subList(from, to));
            from = to;
        }
    }

    private void expire() {
        long now = System.nanoTime();
        Predicate<Submission> late = submission -> now - submission.deadlineNanos >= 0 && !submission.result.isDone();
        List<Submission> expired = new ArrayList<>();
        lock.lock();
        try {
            waiting.stream().filter(late).forEach(expired::add);
            expired.forEach(submission -> count(submission, -1));
            waiting.removeIf(late);
            runningSince.keySet().forEach(group -> group.stream().filter(late).forEach(expired::add));
            signalIfDue();
        } finally {
            lock.unlock();
        }
        if (!expired.isEmpty()) {
            fail(expired, "the database did not confirm the commit in time");
        }
    }

    private void fail(List<Submission> submissions, String why) {
        if (failure == null) {
            LOG.warn("cannot store events: {}", why);
        }
        failedAtNanos = System.nanoTime();
        failure = why;
        // Senders are not told where the database is.
        var unavailable = new StoreUnavailableException("the event store is unavailable");
        submissions.forEach(submission -> submission.result.completeExceptionally(unavailable));
    }

    /** What is waiting is still written. */
    @Override
    public void close() {
        lock.lock();
        try {
            closed = true;
            firstWriter.signal();
            spareWriters.signalAll();
        } finally {
            lock.unlock();
        }
        deadlines.close();
    }
}

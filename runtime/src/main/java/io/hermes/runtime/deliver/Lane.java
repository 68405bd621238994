package io.hermes.runtime.deliver;

import com.google.common.primitives.Ints;
import com.google.common.util.concurrent.MoreExecutors;
import io.hermes.rules.engine.Circuit;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Snapshot;
import io.hermes.runtime.config.Configuration;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.observe.Share;
import io.hermes.runtime.store.Lease;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * One executor's deliveries in this pod. Handed over or claimed, they pass the same gate: priority, concurrency,
 * circuit breaker, batch and rate limit.
 *
 * <p>All its state belongs to its mailbox, so a sick target can hold up nothing but its lane. Other threads post to the
 * mailbox, read the {@link Published} state, and take from {@link #handoverRoom}.
 */
final class Lane {
    /** What other threads may know. */
    private record Published(
            @Nullable RunningExecutor executor,
            String notServing,
            Circuit circuit,
            long probeAt,
            String lastFailure,
            int inFlight,
            boolean rateLimited,
            boolean busy,
            boolean needsPolling) {}

    private final String name;
    private final DeliveryServices services;
    private final java.util.concurrent.Executor mailbox;
    private final Memory.Share share;
    private final AtomicInteger handoverRoom = new AtomicInteger();
    private volatile Published published = new Published(null, "", Circuit.CLOSED, 0, "", 0, false, false, true);

    private final LaneQueue queue;
    private final LaneCalls calls;
    private Configuration configuration = Configuration.NONE;
    private @Nullable RunningExecutor executor;
    private String notServing = "";
    private boolean pumpQueued;
    private @Nullable ScheduledFuture<?> alarm;

    Lane(String name, DeliveryServices services) {
        this.name = name;
        this.services = services;
        mailbox = MoreExecutors.newSequentialExecutor(services.threads());
        share = services.memory().new Share();
        queue = new LaneQueue(name, services, share, this::post);
        calls = new LaneCalls(name, services, queue, call -> post(() -> ended(call)));
    }

    /** Switches to new rules and their executor in one step. Without an executor, deliveries wait for the reason given. */
    CompletableFuture<Void> enforce(Configuration next, @Nullable Executor started, String whyNone) {
        return CompletableFuture.runAsync(() -> switchTo(next, started, whyNone), mailbox);
    }

    @SuppressWarnings("ReferenceEquality")
    private void switchTo(Configuration next, @Nullable Executor started, String whyNone) {
        RunningExecutor previous = executor;
        if (!next.equals(configuration)) {
            queue.giveAllBack(); // The new rules may put them elsewhere, and a reroute waits for leases.
        }
        configuration = next;
        notServing = whyNone;
        if (started == null) {
            executor = null;
        } else if (previous == null || previous.executor != started) {
            executor = new RunningExecutor(
                    name, next.rules().executor(name).orElseThrow(), started, next.scrubberOf(name), services);
        }
        retire(previous);
        queue.storeHasMore();
        pump();
    }

    /** Whether the lane takes a ready delivery straight from the transaction that stores it. */
    boolean takes(Delivery delivery, Memory.Offers memory) {
        // The retry of a keyed one is claimed, so that its followers come with it.
        return (delivery.place() == null || delivery.isUntried()) && hasRoom(delivery.size(), memory);
    }

    /** The same for the next event of a key, which is part of the backlog. Those that go in batches are claimed together. */
    boolean takesSuccessor(long bytes, Memory.Offers memory) {
        RunningExecutor current = published.executor();
        return current != null && current.runSize == 1 && !queue.isPaused() && hasRoom(bytes, memory);
    }

    private boolean hasRoom(long bytes, Memory.Offers memory) {
        return handoverRoom.get() > 0 && memory.take(share, bytes) && handoverRoom.getAndDecrement() > 0;
    }

    /** Takes the deliveries that a transaction has leased for it. */
    void accept(List<Lease> leases) {
        List<HeldLease> held = LaneQueue.hold(leases, share, services);
        post(() -> queue.add(held));
    }

    /** Says that the store has ready deliveries. */
    void wake() {
        post(queue::storeHasMore);
    }

    /** Whether it would learn anything from a look at the store. */
    boolean needsPolling() {
        return published.needsPolling();
    }

    /** Enforces timeouts and notices that a probe is due. It comes often, so an idle lane lets it pass. */
    void tick() {
        if (published.busy()) {
            post(() -> {
                calls.check(services.clock().millis());
                queue.tick();
                if (executor != null) {
                    queue.dropCancelled(executor.batchSize);
                    queue.topUp(executor.batchSize, published.circuit());
                }
            });
        }
    }

    /** Completes when the lane has acted on the present time. */
    CompletableFuture<Void> catchUp() {
        return CompletableFuture.runAsync(this::pump, mailbox);
    }

    void pauseClaims(Duration length) {
        post(() -> queue.pauseClaims(length));
    }

    /** Gives up the deliveries of these events that it holds and has not started. */
    CompletableFuture<List<HeldLease>> withdraw(Set<UUID> events) {
        return CompletableFuture.supplyAsync(() -> queue.withdraw(events), mailbox);
    }

    void abortCalls() {
        post(calls::abortAll);
    }

    Optional<RunningExecutor> executor() {
        return Optional.ofNullable(published.executor());
    }

    Circuit circuit() {
        return published.circuit();
    }

    LaneStatus status() {
        Published now = published;
        Optional<RunningExecutor> running = Optional.ofNullable(now.executor());
        Optional<Circuit> open = Optional.of(now.circuit()).filter(Circuit::isOpen);
        return new LaneStatus(
                name,
                running.filter(version -> version.spec.suspend()).isPresent(),
                Optional.of(now.notServing()).filter(why -> !why.isEmpty()),
                open.map(circuit -> Instant.ofEpochMilli(circuit.openedAt())),
                open.map(circuit -> Instant.ofEpochMilli(now.probeAt())),
                now.lastFailure(),
                now.inFlight(),
                now.rateLimited(),
                running.flatMap(version -> version.executor.trouble()));
    }

    /** Runs a step in the mailbox, and one pump after however many steps have piled up. */
    private void post(Runnable step) {
        mailbox.execute(() -> {
            if (!pumpQueued) {
                pumpQueued = true;
                mailbox.execute(() -> {
                    pumpQueued = false;
                    pump();
                });
            }
            step.run();
        });
    }

    /** Starts what can start, asks for more, and publishes how things stand. */
    private void pump() {
        RunningExecutor current = executor;
        long now = services.clock().millis();
        if (current != null) {
            startCalls(current, now);
        }
        Circuit circuit = current == null ? Circuit.CLOSED : current.breaker.circuit(now);
        int limit = current == null ? 0 : limit(current, now);
        if (current == null || limit == 0) {
            handoverRoom.set(0);
            queue.giveAllBack();
        } else {
            long callsAtOnce = Math.min(limit, (long) calls.size() + current.permits.callsInASecond());
            handoverRoom.set(
                    queue.refill(Ints.saturatedCast(callsAtOnce * current.batchSize), current.runSize, circuit));
        }
        published = new Published(
                current,
                notServing,
                circuit,
                current == null ? 0 : current.breaker.probeAt(),
                calls.lastFailure(),
                calls.size(),
                current != null && current.permits.isExhausted() && queue.waiting() > 0,
                queue.isBusy() || circuit.isOpen(),
                queue.needsPolling());
    }

    /** How many calls may be under way now. */
    private int limit(RunningExecutor current, long now) {
        Circuit circuit = current.breaker.circuit(now);
        return current.spec.suspend() || !(circuit.admitsUntried() || circuit.admitsRetry())
                ? 0
                : current.breaker.limit(current.spec.concurrency() - runsOf(current));
    }

    /** Runs take up their executor's concurrency, whichever pod started them. */
    private int runsOf(RunningExecutor current) {
        return current.runner == null ? 0 : Math.min(services.openRuns().of(name), current.spec.concurrency());
    }

    private void startCalls(RunningExecutor current, long now) {
        Snapshot rules = services.versions().of(configuration);
        for (int wanted; (wanted = Math.min(limit(current, now) - calls.size(), batchesDue(current))) > 0; ) {
            long nanos = System.nanoTime();
            if (!queue.confirm(current.batchSize, nanos)) {
                return;
            }
            int granted = current.permits.take(wanted, now);
            int made = 0;
            for (int i = 0; i < granted; i++) {
                made += calls.start(
                                current,
                                rules,
                                configuration.scrubberOf(name),
                                services.clock().millis(),
                                nanos)
                        ? 1
                        : 0;
            }
            current.permits.giveBack(granted - made);
            if (made == granted && granted < wanted) {
                pumpIn(TimeUnit.MILLISECONDS.toNanos(Math.max(
                        1, current.permits.allowedAt() - services.clock().millis())));
                return;
            }
        }
    }

    private int batchesDue(RunningExecutor current) {
        int full = queue.waiting() / current.batchSize;
        if (queue.waiting() % current.batchSize == 0) {
            return full;
        }
        long left = current.batchWaitNanos - queue.longestWaitNanos();
        if (full == 0) {
            // What has waited for its key's turn does not wait again, or each turn would take the whole maxWait.
            long now = services.clock().millis();
            left = Math.min(
                    left, current.batchWaitNanos - TimeUnit.MILLISECONDS.toNanos(now - queue.firstKeyedArrival(now)));
        }
        boolean partOfAFailedBatch = !queue.peek().isUntried() && queue.peek().batchLimit() < current.batchSize;
        if (left <= 0 || partOfAFailedBatch || queue.isFull() || (current.sendsWhenIdle && calls.size() == 0)) {
            return full + 1;
        }
        pumpIn(left);
        return full;
    }

    private void pumpIn(long nanos) {
        if (alarm == null || alarm.isDone() || alarm.getDelay(TimeUnit.NANOSECONDS) <= 0) {
            alarm = services.timer().schedule(() -> post(() -> {}), nanos, TimeUnit.NANOSECONDS);
        }
    }

    private void ended(InFlightCall call) {
        calls.end(call, configuration);
        retire(call.executor);
    }

    /** Closes an executor that was replaced, once its last call has ended. */
    private void retire(@Nullable RunningExecutor old) {
        if (old != null && !old.equals(executor) && !calls.anyOn(old)) {
            services.threads().execute(old.executor::close);
        }
    }
}

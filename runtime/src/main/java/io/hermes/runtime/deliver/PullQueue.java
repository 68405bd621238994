package io.hermes.runtime.deliver;

import com.google.common.util.concurrent.MoreExecutors;
import io.hermes.crds.Durations;
import io.hermes.crds.executor.ExecutorSpec;
import io.hermes.crds.executor.QueueExecutor;
import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Circuit;
import io.hermes.rules.engine.Decision;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Input;
import io.hermes.rules.engine.Reads;
import io.hermes.rules.engine.Snapshot;
import io.hermes.runtime.execute.AnswerRoom;
import io.hermes.runtime.intake.StoreUnavailableException;
import io.hermes.runtime.store.Lease;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongPredicate;
import java.util.function.UnaryOperator;

/** The consumers that wait at one queue in this pod, served first come, first served. */
final class PullQueue {
    private static final long BYTES_A_PULL = 32 << 20;

    private record Waiter(int max, long deadlineNanos, CompletableFuture<List<PullQueues.Pulled>> answer) {}

    private final String name;
    private final DeliveryServices services;
    private final Claimer claimer;
    private final Memory.Share share;
    private final java.util.concurrent.Executor mailbox;
    private final Queue<Waiter> waiters = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean serveQueued = new AtomicBoolean();
    private volatile long claimsFromNanos = System.nanoTime();

    PullQueue(String name, DeliveryServices services) {
        this.name = name;
        this.services = services;
        claimer = new Claimer(services.deliveries()::claimSingly, name, services);
        share = services.memory().new Share();
        mailbox = MoreExecutors.newSequentialExecutor(services.threads());
    }

    CompletableFuture<List<PullQueues.Pulled>> pull(int max, Duration wait) {
        var waiter = new Waiter(max, System.nanoTime() + wait.toNanos(), new CompletableFuture<>());
        // Joining in the mailbox ensures one look at the store before the deadline can pass.
        mailbox.execute(() -> {
            waiters.add(waiter);
            serve();
        });
        return waiter.answer();
    }

    void pauseClaims(Duration length) {
        claimsFromNanos = System.nanoTime() + length.toNanos();
    }

    boolean isAwaited() {
        return !waiters.isEmpty();
    }

    void wake() {
        if (serveQueued.compareAndSet(false, true)) {
            mailbox.execute(() -> {
                serveQueued.set(false);
                serve();
            });
        }
    }

    /** Answers those whose time is up, or all, with nothing. */
    void dismiss(boolean all) {
        mailbox.execute(() -> waiters.removeIf(waiter -> (all || System.nanoTime() - waiter.deadlineNanos() >= 0)
                && (waiter.answer().complete(List.of()) || waiter.answer().isDone())));
    }

    private void serve() {
        for (Waiter waiter; (waiter = waiters.peek()) != null; ) {
            try {
                if (!waiter.answer().isDone() && !serve(waiter)) {
                    return;
                }
            } catch (RuntimeException e) {
                waiter.answer().completeExceptionally(new StoreUnavailableException(String.valueOf(e.getMessage()), e));
            }
            if (waiter.answer().isDone()) {
                waiters.remove();
            }
        }
    }

    /** Tells whether the store had anything. */
    private boolean serve(Waiter waiter) {
        Snapshot rules = services.versions().current();
        ExecutorSpec spec = rules.rules().executor(name).orElse(null);
        QueueExecutor queue = spec == null || spec.suspend() ? null : spec.queue();
        if (spec == null || queue == null || System.nanoTime() - claimsFromNanos < 0) {
            return false;
        }
        var permits = new RatePermits(name, spec.rateLimit(), services.rateLimits());
        int granted = permits.take(waiter.max(), services.clock().millis());
        int handedOut = 0;
        try (var reservation = new Memory.Reservation(share)) {
            LongPredicate fits = bytes -> (reservation.taken() == 0 || reservation.taken() + bytes <= BYTES_A_PULL)
                    && reservation.take(bytes);
            List<Lease> leases = granted == 0
                    ? List.of()
                    : claimer.claim(granted, Durations.parse(queue.ackTimeout()), Circuit.CLOSED, fits)
                            .leases();
            handedOut = handOut(leases, rules, waiter);
            return !leases.isEmpty();
        } finally {
            permits.giveBack(granted - handedOut);
        }
    }

    /** Gives the consumer those whose calls are due, and tells how many it got. */
    private int handOut(List<Lease> leases, Snapshot rules, Waiter waiter) {
        long now = services.clock().millis();
        List<PullQueues.Pulled> pulled = new ArrayList<>(leases.size());
        List<Change> releases = new ArrayList<>(leases.size());
        List<CompletableFuture<Boolean>> recorded = new ArrayList<>();
        for (Lease lease : leases) {
            Delivery delivery = lease.delivery();
            Decision decision = Decisions.about(lease, rules, Circuit.CLOSED, Input.DUE, now);
            if (decision.call() != null) {
                var receipt = new PullReceipt(delivery.event(), delivery.fence(), now);
                pulled.add(new PullQueues.Pulled(
                        receipt.text(),
                        Calls.of(
                                delivery.event(),
                                lease.event(),
                                decision.call(),
                                UnaryOperator.identity(),
                                AnswerRoom.ALWAYS,
                                Reads.NONE,
                                UnaryOperator.identity(),
                                null)));
                releases.add(Change.release(delivery));
            } else {
                recorded.add(services.record(decision.change(), lease.event()));
            }
        }
        boolean taken = !pulled.isEmpty() && waiter.answer().complete(pulled);
        if (!taken) {
            releases.forEach(release -> recorded.add(services.record(release, null)));
        }
        // They count against the memory budget for as long as this waits.
        recorded.forEach(CompletableFuture::join);
        return taken ? pulled.size() : 0;
    }
}

package io.hermes.runtime.deliver;

import com.google.common.util.concurrent.MoreExecutors;
import io.hermes.crds.Durations;
import io.hermes.crds.executor.ExecutorSpec;
import io.hermes.crds.executor.QueueExecutor;
import io.hermes.rules.engine.Change;
import io.hermes.runtime.intake.StoreUnavailableException;
import io.hermes.runtime.store.Lease;
import io.hermes.runtime.store.sql.StoreException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;

/** The consumers that wait at one queue in this pod, served first come, first served. */
final class PullQueue {
    private static final long BYTES_A_PULL = 32 << 20;

    private record Waiter(int max, long deadlineNanos, CompletableFuture<List<PullQueues.Pulled>> answer) {}

    private final String name;
    private final Engine engine;
    private final Claimer claimer;
    private final java.util.concurrent.Executor mailbox;
    private final Queue<Waiter> waiters = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean serveQueued = new AtomicBoolean();

    PullQueue(String name, Engine engine) {
        this.name = name;
        this.engine = engine;
        claimer = new Claimer(engine.deliveries()::claimSingly, name);
        mailbox = MoreExecutors.newSequentialExecutor(engine.threads());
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
            } catch (StoreException e) {
                waiter.answer().completeExceptionally(new StoreUnavailableException(String.valueOf(e.getMessage()), e));
            }
            if (waiter.answer().isDone()) {
                waiters.remove();
            }
        }
    }

    /** Tells whether the store had anything. */
    private boolean serve(Waiter waiter) {
        Policy policy = engine.policy().get();
        ExecutorSpec spec = policy.executors().get(name);
        QueueExecutor queue = spec == null || spec.suspend() ? null : spec.queue();
        if (spec == null || queue == null) {
            return false;
        }
        int count = spec.rateLimit() == null
                ? waiter.max()
                : engine.rateLimits()
                        .take(name, Outlet.rate(spec.rateLimit()), waiter.max())
                        .calls();
        List<Lease> leases = count == 0
                ? List.of()
                : claimer.claim(count, BYTES_A_PULL, Durations.parse(queue.ackTimeout()))
                        .leases();
        long now = engine.clock().millis();
        List<PullQueues.Pulled> pulled = new ArrayList<>(leases.size());
        List<Lease> going = new ArrayList<>(leases.size());
        for (Lease lease : leases) {
            Departure departure = Departure.of(policy, lease, 0, now);
            if (departure instanceof Departure.Go go) {
                var receipt = new PullReceipt(
                        lease.delivery().event(), lease.delivery().fence(), now);
                pulled.add(new PullQueues.Pulled(receipt.text(), go.call()));
                going.add(lease);
            } else if (departure instanceof Departure.Stay stay) {
                engine.settler().settle(stay.change(), lease.event(), true, applied -> {});
            }
        }
        if (!pulled.isEmpty() && !waiter.answer().complete(pulled)) {
            going.forEach(lease ->
                    engine.settler().settle(Change.release(lease.delivery()), lease.event(), true, applied -> {}));
        }
        return !leases.isEmpty();
    }
}

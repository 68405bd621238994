package io.hermes.runtime.deliver;

import static java.util.Objects.requireNonNull;

import io.hermes.crds.Durations;
import io.hermes.crds.executor.ExecutorSpec;
import io.hermes.crds.executor.QueueExecutor;
import io.hermes.rules.engine.Change;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.intake.StoreUnavailableException;
import io.hermes.runtime.store.Lease;
import io.hermes.runtime.store.sql.StoreException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * The deliveries of {@code queue} executors, which consumers pull and then settle by receipt. Nothing here blocks; a
 * future fails with {@link StoreUnavailableException} when the database is away.
 */
public final class PullQueues {
    private static final Duration SETTLE_WITHIN = Duration.ofSeconds(10);

    /** One delivery, held for its consumer until the queue's {@code ackTimeout}. */
    public record Pulled(String receipt, Call call) {}

    private final Engine engine;
    private final Map<String, PullQueue> queues = new ConcurrentHashMap<>();
    private volatile boolean closed;

    PullQueues(Engine engine) {
        this.engine = engine;
    }

    public Optional<QueueExecutor> spec(String queue) {
        return Optional.ofNullable(engine.policy().get().executors().get(queue)).map(ExecutorSpec::queue);
    }

    /** Gives up to {@code max} deliveries as soon as there are any, or none after {@code wait}. Cancel it when the consumer leaves. */
    public CompletableFuture<List<Pulled>> pull(String queue, int max, Duration wait) {
        if (closed || spec(queue).isEmpty()) {
            return CompletableFuture.failedFuture(new StoreUnavailableException("this pod no longer serves the queue"));
        }
        return queues.computeIfAbsent(queue, name -> new PullQueue(name, engine))
                .pull(max, wait);
    }

    /**
     * Ends pulls: {@code succeeded} is an ack, {@code retry} a nack, and {@code failed} makes a dead letter. Gives the
     * receipts that were honoured; the others are malformed or stale, and their deliveries have gone to someone else.
     */
    public CompletableFuture<Set<String>> settle(String queue, Map<String, Outcome> outcomesByReceipt) {
        return held(queue, outcomesByReceipt.keySet()).thenCompose(held -> {
            Policy policy = engine.policy().get();
            Set<String> honoured = ConcurrentHashMap.newKeySet();
            List<CompletableFuture<Boolean>> settled = new ArrayList<>();
            held.forEach((receipt, lease) -> {
                Step step = policy.find(lease.delivery().task()).step();
                if (step != null) {
                    Outcome outcome = engine.clean(requireNonNull(outcomesByReceipt.get(receipt)));
                    long pulledAt = PullReceipt.parse(receipt).orElseThrow().pulledAt();
                    settled.add(settle(policy, step, lease, outcome, pulledAt)
                            .thenApply(applied -> applied && honoured.add(receipt)));
                }
            });
            return CompletableFuture.allOf(settled.toArray(CompletableFuture[]::new))
                    .orTimeout(SETTLE_WITHIN.toMillis(), TimeUnit.MILLISECONDS)
                    .handle((done, late) -> {
                        if (late != null) {
                            throw new StoreUnavailableException("the database did not answer in time");
                        }
                        return honoured;
                    });
        });
    }

    private CompletableFuture<Boolean> settle(Policy policy, Step step, Lease lease, Outcome outcome, long pulledAt) {
        long now = engine.clock().millis();
        Change change = new Aftermath(policy, step, lease, now)
                .ofCall(
                        outcome,
                        Math.min(pulledAt, now),
                        0,
                        ThreadLocalRandom.current().nextDouble());
        engine.telemetry().attempt(step.task().executor(), lease.event()).end(change);
        var applied = new CompletableFuture<Boolean>();
        engine.settler().settle(change, lease.event(), true, applied::complete);
        return applied;
    }

    /** Gives each receipt another {@code ackTimeout} from now, and returns those that were honoured. */
    public CompletableFuture<Set<String>> extend(String queue, Collection<String> receipts) {
        Duration by =
                spec(queue).map(spec -> Durations.parse(spec.ackTimeout())).orElse(Duration.ZERO);
        return held(queue, receipts).thenApply(held -> {
            Set<Long> renewed = fromStore(() -> engine.deliveries()
                    .renew(
                            held.values().stream().map(Lease::delivery).toList(),
                            engine.clock().millis() + by.toMillis()));
            return held.entrySet().stream()
                    .filter(entry ->
                            renewed.contains(entry.getValue().delivery().fence()))
                    .map(Map.Entry::getKey)
                    .collect(Collectors.toSet());
        });
    }

    private CompletableFuture<Map<String, Lease>> held(String queue, Collection<String> receipts) {
        Map<Long, UUID> events = new HashMap<>();
        Map<Long, String> texts = new HashMap<>();
        for (String text : receipts) {
            PullReceipt.parse(text).ifPresent(receipt -> {
                events.put(receipt.fence(), receipt.event());
                texts.put(receipt.fence(), text);
            });
        }
        return CompletableFuture.supplyAsync(
                () -> fromStore(() -> engine.deliveries().held(events)).stream()
                        .filter(lease -> lease.delivery().executor().equals(queue))
                        .collect(Collectors.toMap(
                                lease -> requireNonNull(
                                        texts.get(lease.delivery().fence())),
                                lease -> lease)),
                engine.threads());
    }

    private static <T> T fromStore(Supplier<T> work) {
        try {
            return work.get();
        } catch (StoreException e) {
            throw new StoreUnavailableException(String.valueOf(e.getMessage()), e);
        }
    }

    void wake(String executor) {
        PullQueue queue = queues.get(executor);
        if (queue != null) {
            queue.wake();
        }
    }

    List<String> awaited() {
        return queues.entrySet().stream()
                .filter(entry -> entry.getValue().isAwaited())
                .map(Map.Entry::getKey)
                .toList();
    }

    void tick() {
        queues.values().stream().filter(PullQueue::isAwaited).forEach(queue -> queue.dismiss(closed));
    }

    /** Sends waiting consumers away, so that they ask another pod. Receipts are still honoured. */
    public void close() {
        closed = true;
        tick();
    }
}

package io.hermes.runtime.deliver;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.hermes.crds.Durations;
import io.hermes.crds.executor.ExecutorSpec;
import io.hermes.crds.executor.QueueExecutor;
import io.hermes.rules.engine.Attempt;
import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Circuit;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Input;
import io.hermes.runtime.config.Configuration;
import io.hermes.runtime.config.Scrubber;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.intake.StoreUnavailableException;
import io.hermes.runtime.store.Deliveries;
import io.hermes.runtime.store.Lease;
import io.hermes.runtime.store.sql.StoreException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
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

    private final DeliveryServices services;
    private final Supplier<Configuration> configuration;
    private final Map<String, PullQueue> queues = new ConcurrentHashMap<>();
    private volatile boolean closed;

    PullQueues(DeliveryServices services, Supplier<Configuration> configuration) {
        this.configuration = configuration;
        this.services = services;
    }

    public Optional<QueueExecutor> spec(String queue) {
        return Optional.ofNullable(
                        services.versions().current().rules().executors().get(queue))
                .map(ExecutorSpec::queue);
    }

    /** Gives up to {@code max} deliveries as soon as there are any, or none after {@code wait}. Cancel it when the consumer leaves. */
    public CompletableFuture<List<Pulled>> pull(String queue, int max, Duration wait) {
        if (closed || spec(queue).isEmpty()) {
            return CompletableFuture.failedFuture(new StoreUnavailableException("this pod no longer serves the queue"));
        }
        return named(queue).pull(max, wait);
    }

    void pauseClaims(String executor, Duration length) {
        spec(executor).ifPresent(isQueue -> named(executor).pauseClaims(length));
    }

    private PullQueue named(String queue) {
        return queues.computeIfAbsent(queue, name -> new PullQueue(name, services));
    }

    /**
     * Ends pulls: {@code succeeded} is an ack, {@code retry} a nack, and {@code failed} makes a dead letter. Gives the
     * receipts that were honoured; the others are malformed or stale, and their deliveries have gone to someone else.
     */
    public CompletableFuture<Set<String>> settle(String queue, Map<String, Outcome> outcomesByReceipt) {
        return withHeld(queue, outcomesByReceipt.keySet(), (held, receipts) -> {
            Set<String> honoured = new HashSet<>();
            for (List<Delivery> left = held; !left.isEmpty(); ) {
                List<Delivery> page = Deliveries.firstWithin(
                        left, Delivery::size, services.memory().page());
                Map<String, CompletableFuture<Boolean>> applied = new HashMap<>();
                for (Lease lease : services.deliveries().load(page)) {
                    String receipt =
                            requireNonNull(receipts.get(lease.delivery().fence()));
                    applied.put(receipt, settle(lease, receipt, requireNonNull(outcomesByReceipt.get(receipt))));
                }
                honoured.addAll(Maps.filterValues(applied, PullQueues::await).keySet());
                left = left.subList(page.size(), left.size());
            }
            return honoured;
        });
    }

    private static boolean await(CompletableFuture<Boolean> applied) {
        try {
            return applied.orTimeout(SETTLE_WITHIN.toMillis(), TimeUnit.MILLISECONDS)
                    .join();
        } catch (CompletionException late) {
            throw new StoreUnavailableException("the database did not answer in time");
        }
    }

    private CompletableFuture<Boolean> settle(Lease lease, String receipt, Outcome outcome) {
        Scrubber secrets = configuration
                .get()
                .scrubberOf(lease.delivery().executor())
                .and(lease.delivery().progress().credentials());
        long pulledAt = PullReceipt.parse(receipt).orElseThrow().pulledAt();
        var ended = new Input.CallEnded(null, CallResults.of(outcome, 1, secrets), pulledAt);
        Change change = Decisions.about(
                        lease,
                        services.versions().current(),
                        Circuit.CLOSED,
                        ended,
                        services.clock().millis())
                .change();
        services.telemetry()
                .attempt(
                        lease.delivery().executor(),
                        Calls.underRedaction(lease.event(), services.versions().current()))
                .end(change);
        // What the consumer says can quote the envelope as it was when it pulled.
        boolean mayQuoteErased = !outcome.message().isEmpty()
                && lease.event().envelope() != null
                && services.deliveries().mayHaveLostSiblings(lease.event(), Instant.ofEpochMilli(pulledAt));
        return services.record(mayQuoteErased ? change.withAttempt(Attempt::withoutText) : change, lease.event());
    }

    /** Gives each receipt another {@code ackTimeout} from now, and returns those that were honoured. */
    public CompletableFuture<Set<String>> extend(String queue, Collection<String> receipts) {
        Duration by =
                spec(queue).map(spec -> Durations.parse(spec.ackTimeout())).orElse(Duration.ZERO);
        return withHeld(
                queue,
                receipts,
                (held, texts) -> services
                        .deliveries()
                        .renew(held, services.clock().millis() + by.toMillis())
                        .stream()
                        .map(fence -> requireNonNull(texts.get(fence)))
                        .collect(Collectors.toSet()));
    }

    /** Runs work on the deliveries that these receipts still hold. It is also given the receipts by their fences. */
    private CompletableFuture<Set<String>> withHeld(
            String queue,
            Collection<String> receipts,
            BiFunction<List<Delivery>, Map<Long, String>, Set<String>> work) {
        Map<Long, UUID> events = new HashMap<>();
        Map<Long, String> texts = new HashMap<>();
        for (String text : receipts) {
            PullReceipt.parse(text).ifPresent(receipt -> {
                events.put(receipt.fence(), receipt.event());
                texts.put(receipt.fence(), text);
            });
        }
        return CompletableFuture.supplyAsync(
                () -> {
                    try {
                        return work.apply(
                                services.deliveries().held(events).stream()
                                        .filter(delivery -> delivery.executor().equals(queue))
                                        .toList(),
                                texts);
                    } catch (StoreException e) {
                        throw new StoreUnavailableException(String.valueOf(e.getMessage()), e);
                    }
                },
                services.threads());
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

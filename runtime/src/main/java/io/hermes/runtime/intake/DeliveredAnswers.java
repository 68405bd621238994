package io.hermes.runtime.intake;

import com.google.common.collect.Comparators;
import io.hermes.crds.Durations;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.PastSteps;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Scope;
import io.hermes.rules.match.Route;
import io.hermes.runtime.chore.Chore;
import io.hermes.runtime.store.Deliveries;
import io.hermes.runtime.store.Flow;
import io.hermes.runtime.store.Receipt;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Holds senders' answers for {@code respondAfter: Delivered}. It asks the store, since any pod may do the delivering. */
public final class DeliveredAnswers implements AutoCloseable {
    private static final Duration LOOK_EVERY = Duration.ofMillis(10);

    private static final Pattern PREFER_WAIT = Pattern.compile("(?i)(?:^|,) *wait *= *(\\d{1,9}) *(?:$|[,;])");

    private record Waiter(Receipt receipt, Set<String> routes, CompletableFuture<Receipt> answer) {}

    private final Queue<Waiter> waiters = new ConcurrentLinkedQueue<>();
    private final Deliveries deliveries;
    private final Chore looking = new Chore("answering senders that wait", Duration.ofSeconds(1), this::look);

    public DeliveredAnswers(Deliveries deliveries) {
        this.deliveries = deliveries;
        looking.start();
    }

    /** Completes when these routes' actions have ended or died, or the time is up. */
    CompletableFuture<Receipt> await(Receipt stored, List<Route> routes, Event event) {
        Duration within = Collections.max(routes.stream()
                .map(route -> Durations.parse(route.spec().respondWithin()))
                .toList());
        // RFC 7240 lets a sender say how long it can wait.
        Matcher preferred = PREFER_WAIT.matcher(event.headers().getOrDefault("prefer", ""));
        if (preferred.find()) {
            within = Comparators.min(within, Duration.ofSeconds(Long.parseLong(preferred.group(1))));
        }
        if (within.isZero()) {
            return CompletableFuture.completedFuture(
                    stored.status() == Receipt.Status.DUPLICATE ? stored : stored.with(Receipt.Status.PENDING, ""));
        }
        var answer = new CompletableFuture<Receipt>();
        waiters.add(new Waiter(stored, routes.stream().map(Route::name).collect(Collectors.toSet()), answer));
        looking.wake();
        return answer.completeOnTimeout(
                stored.with(Receipt.Status.PENDING, ""), within.toMillis(), TimeUnit.MILLISECONDS);
    }

    private boolean look() {
        waiters.removeIf(waiter -> waiter.answer().isDone());
        if (waiters.isEmpty()) {
            return false;
        }
        LockSupport.parkNanos(LOOK_EVERY.toNanos());
        List<Waiter> asked = List.copyOf(waiters);
        Set<UUID> refs = asked.stream().map(waiter -> waiter.receipt().ref()).collect(Collectors.toSet());
        Map<UUID, List<Delivery>> unfinished =
                deliveries.ofEvents(refs).stream().collect(Collectors.groupingBy(Delivery::event));
        // Read second, so that deliveries which a reroute has taken to another route are not taken for done.
        Map<UUID, Flow> flows = deliveries.flows(refs);
        for (Waiter waiter : asked) {
            UUID ref = waiter.receipt().ref();
            List<String> matched = flows.containsKey(ref) ? flows.get(ref).routes() : List.of();
            answer(waiter, matched, unfinished.getOrDefault(ref, List.of()))
                    .map(receipt -> withSteps(receipt, waiter.routes()))
                    .ifPresent(waiter.answer()::complete);
        }
        return true;
    }

    /**
     * A duplicate's first copy may have been matched by other rules, and a reroute may have renamed the routes. Then all
     * its deliveries count, and since the awaited routes never had it, it is not called delivered.
     */
    private static Optional<Receipt> answer(Waiter waiter, List<String> matched, List<Delivery> unfinished) {
        boolean asAwaited = matched.containsAll(waiter.routes());
        List<Delivery> left = unfinished.stream()
                .filter(delivery ->
                        !asAwaited || waiter.routes().contains(delivery.task().route()))
                .toList();
        if (left.isEmpty()) {
            return Optional.of(asAwaited ? waiter.receipt().with(Receipt.Status.DELIVERED, "") : waiter.receipt());
        }
        Delivery first = left.get(0);
        return left.stream().anyMatch(delivery -> delivery.state().isPending())
                ? Optional.empty()
                : Optional.of(waiter.receipt()
                        .with(Receipt.Status.DEAD, "action " + first.task().action() + ": " + first.reason()));
    }

    private Receipt withSteps(Receipt receipt, Set<String> routes) {
        Scope scope = receipt.scope();
        return scope == null || receipt.status() != Receipt.Status.DELIVERED
                ? receipt
                : receipt.seeing(scope.with("steps", PastSteps.of(deliveries.past(receipt.ref()), routes)));
    }

    /** Tells those who still wait that their events are being tried. */
    @Override
    public void close() {
        looking.close();
        waiters.forEach(waiter -> waiter.answer().complete(waiter.receipt().with(Receipt.Status.PENDING, "")));
    }
}

package io.hermes.runtime.deliver;

import com.google.common.util.concurrent.MoreExecutors;
import io.hermes.crds.route.RouteSpec;
import io.hermes.rules.engine.Change;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.store.Rate;
import io.hermes.runtime.store.sql.StoreException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One executor's deliveries in this pod. Handed over or claimed, they pass the same gate: priority, concurrency,
 * circuit breaker, batch and rate limit. A lane's state is touched only from its own mailbox, so a sick target can hold
 * up nothing but its lane.
 */
final class Lane {
    private static final Logger LOG = LoggerFactory.getLogger(Lane.class);

    private final String name;
    private final Engine engine;
    private final java.util.concurrent.Executor mailbox;
    private final Supply supply;
    private final Breaker breaker = new Breaker();
    private final Set<Flight> flights = new HashSet<>();
    private final AtomicBoolean pumpQueued = new AtomicBoolean();
    private long rateAllowsAt;
    private @Nullable ScheduledFuture<?> alarm;
    private volatile @Nullable Outlet outlet;
    private volatile String notServing = "";
    private volatile String lastFailure = "";
    private volatile boolean diverts;
    private volatile boolean rateLimited;
    private volatile int inFlight;

    Lane(String name, Engine engine) {
        this.name = name;
        this.engine = engine;
        mailbox = MoreExecutors.newSequentialExecutor(engine.threads());
        supply = new Supply(name, engine, this::later);
    }

    Supply supply() {
        return supply;
    }

    /** Switches to another executor or, with none, lets deliveries wait for the reason given. */
    void use(@Nullable Outlet next, String whyNone) {
        CompletableFuture.runAsync(() -> switchTo(next, whyNone), mailbox).join();
        supply.wake();
    }

    private void switchTo(@Nullable Outlet next, String whyNone) {
        Outlet previous = outlet;
        outlet = next;
        notServing = whyNone;
        rateAllowsAt = 0;
        if (next != null) {
            breaker.reconsider(next.spec.circuitBreaker());
        }
        retire(previous);
        pump();
    }

    /** Enforces timeouts and notices that a probe is due. It comes often, so an idle lane lets it pass. */
    void tick() {
        if (supply.isBusy() || breaker.isOpen()) {
            later(() -> {
                long now = engine.clock().millis();
                flights.forEach(flight -> flight.check(now));
                supply.tick();
            });
        }
    }

    void abortCalls() {
        later(() -> flights.forEach(
                flight -> flight.abort(Outcome.retry(Flight.INTERRUPTED, "the pod was shutting down"))));
    }

    /** Whether deliveries that have a fallback should take it. While a probe is due they do not, or none would be sent. */
    boolean diverts() {
        return diverts;
    }

    LaneStatus status() {
        Outlet current = outlet;
        long openedAt = breaker.openedAt();
        return new LaneStatus(
                name,
                current != null && current.spec.suspend(),
                Optional.of(notServing).filter(why -> !why.isEmpty()),
                openedAt == 0 ? Optional.empty() : Optional.of(Instant.ofEpochMilli(openedAt)),
                openedAt == 0 ? Optional.empty() : Optional.of(Instant.ofEpochMilli(breaker.probeAt())),
                lastFailure,
                inFlight,
                rateLimited,
                current == null ? Optional.empty() : current.executor.trouble());
    }

    /** Runs a step in the mailbox, and one pump after however many steps have piled up. */
    private void later(Runnable step) {
        mailbox.execute(() -> {
            step.run();
            if (pumpQueued.compareAndSet(false, true)) {
                mailbox.execute(() -> {
                    pumpQueued.set(false);
                    pump();
                });
            }
        });
    }

    private void pump() {
        Outlet current = outlet;
        long now = engine.clock().millis();
        int limit = current == null || current.spec.suspend() ? 0 : breaker.limit(current.spec.concurrency(), now);
        if (current == null || limit == 0) {
            supply.shut();
        } else {
            startCalls(current, limit, now);
            int calls = current.rate == null ? limit : Math.min(limit, flights.size() + current.rate.callsInASecond());
            supply.refill(calls * current.batchSize, !breaker.isOpen());
        }
        inFlight = flights.size();
        diverts = breaker.isOpen() && (limit == 0 || !flights.isEmpty());
    }

    private void startCalls(Outlet current, int limit, long now) {
        int calls = Math.min(limit - flights.size(), batchesDue(current));
        if (calls > 0 && current.rate != null) {
            calls = permitted(current.rate, calls, now);
        }
        for (int i = 0; i < calls; i++) {
            start(current, now);
        }
    }

    private int batchesDue(Outlet current) {
        int full = supply.waiting() / current.batchSize;
        if (supply.waiting() % current.batchSize == 0) {
            return full;
        }
        long left = current.batchWaitNanos - supply.longestWaitNanos();
        if (left <= 0 || supply.isFull() || (current.sendsWhenIdle && flights.isEmpty())) {
            return full + 1;
        }
        pumpIn(left);
        return full;
    }

    private int permitted(Rate rate, int wanted, long now) {
        int granted = 0;
        if (now >= rateAllowsAt) {
            try {
                Rate.Grant grant = engine.rateLimits().take(name, rate, wanted);
                granted = grant.calls();
                rateAllowsAt = (grant.nextAt() + (granted < wanted ? (rate.burst() - 1) / 2 * rate.spacing() : 0) + 999)
                        / 1000;
            } catch (StoreException e) {
                LOG.debug("no calls for {} until the database is back: {}", name, e.getMessage());
                rateAllowsAt = now + 1000;
            }
        }
        rateLimited = granted < wanted;
        if (rateLimited) {
            pumpIn(TimeUnit.MILLISECONDS.toNanos(
                    Math.max(1, rateAllowsAt - engine.clock().millis())));
        }
        return granted;
    }

    private void pumpIn(long nanos) {
        if (alarm == null || alarm.isDone() || alarm.getDelay(TimeUnit.NANOSECONDS) <= 0) {
            alarm = engine.timer().schedule(() -> later(() -> {}), nanos, TimeUnit.NANOSECONDS);
        }
    }

    private void start(Outlet current, long now) {
        Policy policy = engine.policy().get();
        List<Flight.Seat> seats = new ArrayList<>(Math.min(current.batchSize, supply.waiting()));
        while (seats.size() < current.batchSize && supply.waiting() > 0) {
            Held held = supply.next();
            if (!held.isSafe(now)) {
                engine.release(held);
                supply.done(1);
                continue;
            }
            Departure departure = Departure.of(policy, held.lease(), breaker.openedAt(), now);
            if (departure instanceof Departure.Go go) {
                var span = engine.telemetry().attempt(name, go.call().event());
                seats.add(new Flight.Seat(held, go.step(), span.carriedBy(go.call()), span));
            } else if (departure instanceof Departure.Stay stay) {
                engine.settle(held, stay.change(), true);
                supply.done(1);
            }
        }
        if (!seats.isEmpty()) {
            var flight = new Flight(current, seats, now);
            flights.add(flight);
            flight.whenEnded(outcomes -> later(() -> land(flight, outcomes)));
        }
    }

    private void land(Flight flight, List<Outcome> outcomes) {
        flights.remove(flight);
        supply.done(flight.seats.size());
        long now = engine.clock().millis();
        recordInBreaker(flight, outcomes, now);
        Policy policy = engine.policy().get();
        for (int i = 0; i < outcomes.size(); i++) {
            Flight.Seat seat = flight.seats.get(i);
            Outcome outcome = engine.clean(outcomes.get(i));
            Change change = new Aftermath(policy, seat.step(), seat.held().lease(), now)
                    .ofCall(
                            outcome,
                            flight.startedAt,
                            breaker.openedAt(),
                            ThreadLocalRandom.current().nextDouble());
            seat.span().end(change);
            boolean awaited = seat.step().route().spec().respondAfter() == RouteSpec.RespondAfter.Delivered;
            engine.settle(seat.held(), change, awaited || supply.isFull());
        }
        retire(flight.outlet);
    }

    /** A batch counts as one call, and any success in it shows that the target is there. */
    private void recordInBreaker(Flight flight, List<Outcome> outcomes, long now) {
        Outcome best = Collections.min(outcomes, Comparator.comparing(Outcome::kind));
        if (best.reason().equals(Flight.INTERRUPTED) || best.reason().equals(Outcome.TEMPLATE_FAILED)) {
            return;
        }
        if (best.kind() != Outcome.Kind.SUCCEEDED) {
            lastFailure = best.reason() + ": " + engine.clean(best).message();
        }
        Flight.Seat first = flight.seats.get(0);
        boolean wasOpen = breaker.isOpen();
        if (breaker.record(best.kind(), first.held().delivery(), flight.outlet.spec.circuitBreaker(), now)) {
            LOG.atWarn().addKeyValue("executor", name).log("the circuit opened; deliveries wait. {}", lastFailure);
            engine.alerts().circuitOpened(name, lastFailure, first.call().event());
        } else if (wasOpen && !breaker.isOpen()) {
            LOG.atInfo().addKeyValue("executor", name).log("the circuit closed; deliveries resume");
        }
    }

    /** Closes an executor that was replaced, once its last call has ended. */
    @SuppressWarnings("ReferenceEquality")
    private void retire(@Nullable Outlet old) {
        if (old != null && old != outlet && flights.stream().noneMatch(flight -> flight.outlet == old)) {
            engine.threads().execute(old.executor::close);
        }
    }
}

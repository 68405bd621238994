package io.hermes.runtime.deliver;

import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Circuit;
import io.hermes.rules.engine.Delivery;
import io.hermes.runtime.store.Deliveries;
import io.hermes.runtime.store.Deliveries.Pick;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.LongPredicate;

/**
 * Claims one executor's backlog. Beside someone's long transaction the head of the index fills with dead entries; then
 * claims carry on from where the last one ended, and return to the head only now and then.
 */
final class Claimer {
    private static final long SLOW_NANOS = TimeUnit.MILLISECONDS.toNanos(30);
    private static final long NANOS_A_ROW = TimeUnit.MICROSECONDS.toNanos(200);
    private static final int REST_PER_SCAN = 10;
    private static final long LONGEST_REST_NANOS = TimeUnit.SECONDS.toNanos(3);

    private final Function<Deliveries.Wanted, Deliveries.Claim> store;
    private final String executor;
    private final DeliveryServices services;
    private Deliveries.Mark end = Deliveries.Mark.HEAD;
    private long headAgainAt = System.nanoTime();
    private int slowScans;

    Claimer(Function<Deliveries.Wanted, Deliveries.Claim> store, String executor, DeliveryServices services) {
        this.store = store;
        this.executor = executor;
        this.services = services;
    }

    /** Leases deliveries that the circuit admits, for as long as {@code fits} finds memory for their sizes. */
    synchronized Deliveries.Claim claim(int count, Duration leaseTime, Circuit circuit, LongPredicate fits) {
        // A run of bad events is most often the oldest part of a backlog, so the newest is the best probe.
        Pick pick = circuit.down() && circuit.admitsUntried()
                ? Pick.NEWEST_UNTRIED
                : circuit.admitsRetry() ? Pick.NEXT : Pick.NEXT_UNTRIED;
        Deliveries.Claim claim = claim(pick, count, leaseTime, fits);
        return pick == Pick.NEWEST_UNTRIED && claim.leases().isEmpty() && claim.exhausted() && circuit.admitsRetry()
                ? claim(Pick.NEXT, count, leaseTime, fits)
                : claim;
    }

    private Deliveries.Claim claim(Pick pick, int count, Duration leaseTime, LongPredicate fits) {
        long started = System.nanoTime();
        boolean fromHead = started - headAgainAt >= 0;
        var room = new Deliveries.Room(count, fits, services.memory().largest());
        Deliveries.Claim claim = store.apply(
                new Deliveries.Wanted(executor, pick, fromHead ? Deliveries.Mark.HEAD : end, room, leaseTime));
        end = claim.end();
        if (fromHead) {
            long scan = System.nanoTime() - started - claim.leases().size() * NANOS_A_ROW;
            slowScans = scan > SLOW_NANOS ? slowScans + 1 : 0;
            // One slow claim is only a busy machine.
            if (slowScans >= 3) {
                headAgainAt = System.nanoTime() + Math.min(scan * REST_PER_SCAN, LONGEST_REST_NANOS);
            }
        }
        for (Delivery delivery : claim.tooLarge()) {
            Change death = Decisions.tooLarge(
                    delivery, services.versions().current(), services.clock().millis());
            services.settler().settle(death, null, null, true, applied -> {});
        }
        return claim;
    }
}

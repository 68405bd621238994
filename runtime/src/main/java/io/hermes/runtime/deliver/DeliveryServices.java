package io.hermes.runtime.deliver;

import io.hermes.rules.engine.Change;
import io.hermes.rules.event.Event;
import io.hermes.runtime.intake.Alerts;
import io.hermes.runtime.observe.Telemetry;
import io.hermes.runtime.store.CallSources;
import io.hermes.runtime.store.Deliveries;
import io.hermes.runtime.store.RateLimits;
import io.hermes.runtime.store.Runs;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;

/** What the lanes and pull queues of one pod share. Each part is safe to use from any thread. */
record DeliveryServices(
        Deliveries deliveries,
        RateLimits rateLimits,
        Runs runs,
        OpenRuns openRuns,
        RuleVersions versions,
        LeaseRenewer leases,
        Settler settler,
        Memory memory,
        Telemetry telemetry,
        Alerts alerts,
        Clock clock,
        ExecutorService threads,
        ScheduledExecutorService timer) {
    /** Records a change, and lets go of the lease and its memory afterwards. */
    void settle(HeldLease held, Change change, boolean awaited) {
        settle(held, change, null, awaited);
    }

    /** The same for a change whose answer may quote other events. */
    void settle(HeldLease held, Change change, @Nullable CallSources sources, boolean awaited) {
        settler.settle(
                change,
                sources,
                held.end(change.size()),
                awaited || held.hasLargeAnswer(),
                applied -> leases.drop(held));
    }

    /** Records changes in one transaction. If a head's came first, another pod could take its followers again. */
    void settleTogether(List<Ending> endings) {
        settler.settleTogether(endings.stream()
                .map(ending -> Settler.urgent(
                        ending.change(),
                        ending.sources(),
                        ending.held().end(ending.change().size()),
                        applied -> leases.drop(ending.held())))
                .toList());
    }

    /** Records a change to a delivery that no lane holds, and tells whether its fence still held. */
    CompletableFuture<Boolean> record(Change change, @Nullable Event event) {
        var applied = new CompletableFuture<Boolean>();
        settler.settle(change, null, event, true, applied::complete);
        return applied;
    }

    void release(HeldLease held) {
        settle(held, Change.release(held.delivery()), true);
    }
}

package io.hermes.runtime.deliver;

import io.hermes.rules.engine.Change;
import io.hermes.runtime.config.Scrubber;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.intake.Alerts;
import io.hermes.runtime.observe.Telemetry;
import io.hermes.runtime.store.Deliveries;
import io.hermes.runtime.store.RateLimits;
import java.time.Clock;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Supplier;

/** What the lanes and pull queues of one pod share. */
record Engine(
        Supplier<Policy> policy,
        Supplier<Scrubber> scrubber,
        Deliveries deliveries,
        RateLimits rateLimits,
        Leases leases,
        Settler settler,
        Memory memory,
        Telemetry telemetry,
        Alerts alerts,
        Clock clock,
        ExecutorService threads,
        ScheduledExecutorService timer) {

    private static final int LONGEST_MESSAGE = 2000;

    /** Makes an outcome fit to be stored and logged. */
    Outcome clean(Outcome outcome) {
        if (outcome.message().isEmpty() && outcome.output().length == 0) {
            return outcome;
        }
        Scrubber secrets = scrubber.get();
        String message = secrets.scrub(outcome.message());
        return new Outcome(
                outcome.kind(),
                outcome.reason(),
                message.length() > LONGEST_MESSAGE ? message.substring(0, LONGEST_MESSAGE) + "…" : message,
                secrets.scrub(outcome.output()),
                outcome.retryAfter());
    }

    void settle(Held held, Change change, boolean awaited) {
        settler.settle(change, held.end(), awaited, applied -> leases.drop(held));
    }

    void release(Held held) {
        settle(held, Change.release(held.delivery()), true);
    }
}

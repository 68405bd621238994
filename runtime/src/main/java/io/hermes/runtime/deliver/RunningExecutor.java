package io.hermes.runtime.deliver;

import io.hermes.crds.Durations;
import io.hermes.crds.executor.Batch;
import io.hermes.crds.executor.ExecutorSpec;
import io.hermes.rules.engine.Breaker;
import io.hermes.runtime.config.Scrubber;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.Runner;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One version of an executor that has been started, with the limits that its spec sets. An edit starts with a fresh circuit. */
final class RunningExecutor {
    private static final Batch DEFAULT_BATCH = new Batch(200, "10ms");
    private static final int DEFAULT_RUN_SIZE = 2000;

    final ExecutorSpec spec;
    final Executor executor;

    final @Nullable Runner runner;
    final Breaker breaker;
    final int batchSize;

    /** The most deliveries of one ordering key in a call. A key has one call at a time, so by default that is a larger one. */
    final int runSize;

    final long batchWaitNanos;
    final RatePermits permits;

    /** Without a {@code batch} of its own, an idle executor sends at once and batches only what piles up. */
    final boolean sendsWhenIdle;

    private final Set<String> secretsAtStart;
    private List<Object> scrubberInputs = List.of();
    private Scrubber scrubber = Scrubber.NONE;

    RunningExecutor(String name, ExecutorSpec spec, Executor executor, Scrubber secrets, DeliveryServices services) {
        this.spec = spec;
        this.executor = executor;
        runner = executor.runner().orElse(null);
        secretsAtStart = secrets.values();
        breaker = new Breaker(spec.circuitBreaker());
        Batch batch = spec.batch() == null && executor.batchesByDefault() ? DEFAULT_BATCH : spec.batch();
        batchSize = batch == null || runner != null ? 1 : batch.maxSize();
        runSize = spec.batch() == null && batchSize > 1 ? DEFAULT_RUN_SIZE : batchSize;
        batchWaitNanos = batch == null ? 0 : Durations.parse(batch.maxWait()).toNanos();
        sendsWhenIdle = spec.batch() == null;
        permits = new RatePermits(
                name,
                spec.rateLimit() != null
                        ? spec.rateLimit()
                        : executor.defaultRateLimit().orElse(null),
                services.rateLimits());
    }

    /** Knows today's secrets and all that this version may have sent, which a rotation or a login can make different. */
    Scrubber scrubber(Scrubber current) {
        List<String> credentials = executor.credentials();
        List<Object> inputs = List.of(current, credentials);
        if (!inputs.equals(scrubberInputs)) {
            scrubberInputs = inputs;
            scrubber = current.and(secretsAtStart).and(credentials);
        }
        return scrubber;
    }
}

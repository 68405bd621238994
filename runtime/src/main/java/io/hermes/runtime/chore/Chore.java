package io.hermes.runtime.chore;

import com.google.common.util.concurrent.Uninterruptibles;
import io.hermes.runtime.store.sql.StoreException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Repeats a step in the background. A step that has become slow runs less often, so it never takes over the database. */
public final class Chore implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Chore.class);
    private static final int REST_PER_WORK = 5;
    private static final Duration LONGEST_REST = Duration.ofSeconds(5);

    private final String name;
    private final Duration restAfterFailure;
    private final Supplier<Duration> step;
    private final Semaphore wakes = new Semaphore(0);
    private final Thread thread;
    private volatile boolean closed;
    private boolean failing;

    /** The step tells whether it left work, and then runs again at once. Nothing runs before {@link #start}. */
    public Chore(String name, Duration interval, BooleanSupplier step) {
        this(name, () -> step.getAsBoolean() ? Duration.ZERO : interval, interval);
    }

    /** The step tells how long to rest after it. */
    public Chore(String name, Supplier<Duration> step, Duration restAfterFailure) {
        this.name = name;
        this.restAfterFailure = restAfterFailure;
        this.step = step;
        thread = Threads.named(name).newThread(this::run);
    }

    public static Chore every(String name, Duration interval, Runnable step) {
        return new Chore(name, interval, () -> {
            step.run();
            return false;
        });
    }

    public void start() {
        thread.start();
    }

    /** Ends the current rest. */
    public void wake() {
        wakes.release();
    }

    private void run() {
        while (!closed) {
            long started = System.nanoTime();
            Duration rest = runStep();
            if (!rest.isZero()) {
                long earned =
                        failing ? 0 : Math.min((System.nanoTime() - started) * REST_PER_WORK, LONGEST_REST.toNanos());
                if (Uninterruptibles.tryAcquireUninterruptibly(
                        wakes, Duration.ofNanos(Math.max(rest.toNanos(), earned)))) {
                    wakes.drainPermits();
                }
            }
        }
    }

    private Duration runStep() {
        try {
            Duration rest = step.get();
            failing = false;
            return rest;
        } catch (RuntimeException e) {
            if (!failing && !closed) {
                LOG.atWarn()
                        .setCause(e instanceof StoreException ? null : e)
                        .log("{} failed and will be tried again: {}", name, e.getMessage());
            }
            failing = true;
            return restAfterFailure;
        }
    }

    @Override
    public void close() {
        closed = true;
        wake();
        if (thread.isAlive()) {
            Uninterruptibles.joinUninterruptibly(thread, Duration.ofMillis(500));
        }
    }
}

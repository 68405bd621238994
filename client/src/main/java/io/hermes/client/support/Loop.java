package io.hermes.client.support;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A background chore: a step that is repeated on a thread of its own, and after a pause when it fails. */
public final class Loop {
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(1);

    /** One round of the chore. */
    @FunctionalInterface
    public interface Step {
        /** Returns how long to pause before the next round. */
        Duration run() throws Exception;
    }

    private final Semaphore wakeUps = new Semaphore(0);
    private final Warnings warnings = new Warnings();
    private final Thread thread;
    private volatile boolean stopping;
    private volatile boolean failing;
    private volatile @Nullable String trouble;

    public Loop(String name, boolean daemon, Step step) {
        thread = new Thread(() -> repeat(step), name);
        thread.setDaemon(daemon);
    }

    public void start() {
        thread.start();
    }

    private void repeat(Step step) {
        try {
            while (!stopping) {
                wakeUps.drainPermits();
                Duration pause = attempt(step);
                if (!stopping) {
                    var unused = wakeUps.tryAcquire(pause.toNanos(), TimeUnit.NANOSECONDS);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private Duration attempt(Step step) throws InterruptedException {
        failing = false;
        try {
            Duration pause = step.run();
            trouble = null;
            return pause;
        } catch (InterruptedException e) {
            throw e;
        } catch (Exception e) {
            failing = true;
            wakeUps.drainPermits();
            String why = String.valueOf(e instanceof RuntimeException ? e : e.getMessage());
            trouble = why;
            warnings.warn(thread.getName() + " will try again: " + why);
            return AFTER_FAILURE;
        }
    }

    /** Cuts the pause short, unless it follows a failure. */
    public void wake() {
        if (!failing) {
            wakeUps.release();
        }
    }

    /** Why the last round failed, if it did. */
    public Optional<String> trouble() {
        return Optional.ofNullable(trouble);
    }

    public boolean isStopping() {
        return stopping;
    }

    /** Makes the current round the last. */
    public void stop() {
        stopping = true;
        wakeUps.release();
    }

    /** Stops, and waits for the current round to end. */
    public void finish() {
        stop();
        join(thread);
    }

    /** Waits for a thread of the agent, unless a callback on that very thread is closing the agent. */
    public static void join(Thread thread) {
        try {
            if (!thread.equals(Thread.currentThread())) {
                thread.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}

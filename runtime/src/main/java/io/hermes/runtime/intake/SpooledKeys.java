package io.hermes.runtime.intake;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a pod's events with ordering keys from overtaking those in its spool. While the spool may hold one, later ones
 * go there too. Steady traffic would keep that up for ever, so they wait briefly while the last of the spool is stored.
 */
final class SpooledKeys {
    private static final Duration LONGEST_WAIT = Duration.ofMillis(200);

    private volatile boolean any;
    private int appending;
    private long appended;
    private volatile @Nullable CompletableFuture<Void> lastDrain;

    SpooledKeys(boolean any) {
        this.any = any;
    }

    /** Whether the spool may hold an event with a key. */
    boolean any() {
        return any;
    }

    /** Completes when an event with a key should ask {@link #any} again, and then go its way. */
    CompletableFuture<Void> turn() {
        CompletableFuture<Void> drain = lastDrain;
        return drain == null
                ? CompletableFuture.completedFuture(null)
                : drain.copy().completeOnTimeout(null, LONGEST_WAIT.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Counts an append of events with keys. */
    <T> CompletableFuture<T> append(Supplier<CompletableFuture<T>> append) {
        synchronized (this) {
            any = true;
            appending++;
        }
        return CompletableFuture.completedFuture(append)
                .thenCompose(Supplier::get)
                .whenComplete((done, failure) -> {
                    synchronized (this) {
                        appending--;
                        appended++;
                    }
                });
    }

    /** Drains a spool that is nearly empty. If nothing with a key is appended meanwhile, such events go to the store again. */
    void finish(Runnable drain) {
        var finished = new CompletableFuture<Void>();
        lastDrain = finished;
        try {
            // The first try may meet the appends that were under way.
            for (int tries = 0; tries < 3 && any; tries++) {
                long before = appended();
                drain.run();
                synchronized (this) {
                    any = appending > 0 || appended != before;
                }
            }
        } finally {
            lastDrain = null;
            finished.complete(null);
        }
    }

    private synchronized long appended() {
        return appended;
    }
}

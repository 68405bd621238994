package io.hermes.operator;

import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;

/** Runs reconciliations newest first, so that a new edit does not wait behind the status writes of thousands of routes. */
final class ReconciliationPool extends ThreadPoolExecutor {
    private final ReadWriteLock pause = new ReentrantReadWriteLock(true);

    ReconciliationPool(int threads) {
        super(threads, threads, 0, TimeUnit.SECONDS, new NewestFirst());
    }

    /** Waits for the reconciliations under way, and starts no other until the work is done. */
    void pauseFor(Runnable work) {
        pause.writeLock().lock();
        try {
            work.run();
        } finally {
            pause.writeLock().unlock();
        }
    }

    @Override
    protected void beforeExecute(Thread thread, Runnable reconciliation) {
        pause.readLock().lock();
    }

    @Override
    protected void afterExecute(Runnable reconciliation, @Nullable Throwable failure) {
        pause.readLock().unlock();
    }

    private static final class NewestFirst extends LinkedBlockingDeque<Runnable> {
        private static final long serialVersionUID = 1;

        @Override
        public boolean offer(Runnable reconciliation) {
            return offerFirst(reconciliation);
        }
    }
}

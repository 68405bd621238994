package io.hermes.runtime.history;

import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/** Lets one request at a time read a few megabytes of bodies, so that all searches together take one core. */
final class BodyReadLock {
    private final ReentrantLock lock = new ReentrantLock(true);

    <T> T holding(Supplier<T> reading) {
        lock.lock();
        try {
            return reading.get();
        } finally {
            lock.unlock();
        }
    }
}

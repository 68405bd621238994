package io.hermes.runtime.broker;

import java.util.concurrent.Callable;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A connection that several threads share, and that is replaced when it is next needed after it has broken. */
public final class Reconnecting<C> implements AutoCloseable {
    private final Callable<C> connect;
    private final Predicate<C> isOpen;
    private final Consumer<C> close;
    private final ReentrantLock connecting = new ReentrantLock();
    private volatile @Nullable C current;
    private volatile boolean closed;

    /** @param close may be called more than once for a connection */
    public Reconnecting(Callable<C> connect, Predicate<C> isOpen, Consumer<C> close) {
        this.connect = connect;
        this.isOpen = isOpen;
        this.close = close;
    }

    public C get() throws Exception {
        connecting.lockInterruptibly();
        try {
            C found = current;
            if (found == null || !isOpen.test(found)) {
                closeCurrent();
                found = connect.call();
                current = found;
            }
            if (closed) {
                closeCurrent();
                throw new InterruptedException("the executor is closed");
            }
            return found;
        } finally {
            connecting.unlock();
        }
    }

    private void closeCurrent() {
        C found = current;
        if (found != null) {
            close.accept(found);
        }
    }

    /** Does not wait for a connection that is being made, which is closed by its maker. */
    @Override
    public void close() {
        closed = true;
        closeCurrent();
    }
}

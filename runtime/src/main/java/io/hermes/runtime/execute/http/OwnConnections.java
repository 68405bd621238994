package io.hermes.runtime.execute.http;

import io.hermes.runtime.net.HostGuard;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The connections of a collector, which has no share in those of the executors. They start at their first use. */
public final class OwnConnections implements Supplier<HttpConnections>, AutoCloseable {
    private final HostGuard guard;
    private @Nullable HttpConnections started;

    public OwnConnections(HostGuard guard) {
        this.guard = guard;
    }

    @Override
    public synchronized HttpConnections get() {
        if (started == null) {
            started = new HttpConnections().guardedBy(guard);
        }
        return started;
    }

    @Override
    public synchronized void close() {
        if (started != null) {
            started.close();
        }
    }
}

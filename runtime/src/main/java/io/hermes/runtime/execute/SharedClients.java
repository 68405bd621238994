package io.hermes.runtime.execute;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What executors share, such as a pool of connections. Each is made at its first use, and closed with the runtime. */
public final class SharedClients implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SharedClients.class);

    private final Map<Class<?>, Object> made = new HashMap<>();

    public synchronized <T> T get(Class<T> type, Supplier<T> make) {
        return type.cast(made.computeIfAbsent(type, first -> make.get()));
    }

    @Override
    public synchronized void close() {
        for (Object client : made.values()) {
            try {
                if (client instanceof AutoCloseable open) {
                    open.close();
                }
            } catch (Exception e) {
                LOG.warn("{} did not close: {}", client.getClass().getSimpleName(), e.toString());
            }
        }
    }
}

package io.hermes.connectors.redis;

import io.hermes.runtime.broker.Fault;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Connection;
import redis.clients.jedis.ConnectionPool;
import redis.clients.jedis.HostAndPort;

/** Connections to whichever server is the primary. */
final class PrimaryPool implements AutoCloseable {
    private final RedisServer server;
    private final Duration timeout;
    private final Primary primary;
    private @Nullable HostAndPort pooled;
    private @Nullable ConnectionPool pool;

    PrimaryPool(RedisServer server, Duration timeout) {
        this.server = server;
        this.timeout = timeout;
        primary = server.primary(timeout);
    }

    /** Gives the answers only if the server was still the primary after them. The exchange may take further connections. */
    List<Object> ask(BiFunction<Connection, ConnectionPool, List<Object>> exchange) throws IOException {
        ConnectionPool used = null;
        try {
            HostAndPort address = primary.address();
            used = poolOf(address);
            try (Connection connection = used.getResource()) {
                List<Object> answers = exchange.apply(connection, used);
                if (answers.get(0) instanceof Exception refusal && server.fault(refusal) == Fault.UNREACHABLE) {
                    // After a failover, only a new connection finds the primary.
                    connection.setBroken();
                    used.clear();
                    primary.forget();
                } else if (connection.isBroken()) {
                    try (Connection other = used.getResource()) {
                        primary.confirm(address, other);
                    }
                } else {
                    primary.confirm(address, connection);
                }
                return answers;
            }
        } catch (IOException | RuntimeException e) {
            primary.forget();
            if (used != null) {
                used.clear(); // The idle connections are as useless as this one.
            }
            throw e;
        }
    }

    private synchronized ConnectionPool poolOf(HostAndPort address) {
        if (pool == null || !address.equals(pooled)) {
            closePool();
            pool = server.login().pool(address, timeout);
            pooled = address;
        }
        return pool;
    }

    private synchronized void closePool() {
        if (pool != null) {
            pool.close();
        }
    }

    @Override
    public void close() {
        closePool();
        primary.close();
    }
}

package io.hermes.runtime.store.sql;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;

/** A few connections, given out first come, first served. */
final class Pool implements AutoCloseable {
    private static final long WAIT_MILLIS = 5_000;

    private final HikariDataSource connections = new HikariDataSource();
    // The pool alone would let one busy thread take SQLite's only writer again and again.
    private final Semaphore turns;

    Pool(String name, DataSource source, int size) {
        turns = new Semaphore(size, true);
        connections.setPoolName("hermes-" + name);
        connections.setDataSource(source);
        connections.setMaximumPoolSize(size);
        connections.setMinimumIdle(1);
        connections.setIdleTimeout(60_000);
        connections.setAutoCommit(false);
        connections.setConnectionTimeout(WAIT_MILLIS);
        connections.setValidationTimeout(1_000);
        connections.setInitializationFailTimeout(-1);
    }

    /** Work on one connection. What it has not committed is rolled back. */
    interface Work<T> {
        T run(Connection connection) throws SQLException;
    }

    <T> T use(Work<T> work) {
        try {
            if (!turns.tryAcquire(WAIT_MILLIS, TimeUnit.MILLISECONDS)) {
                throw new StoreException("the database is too slow: no connection came free in 5s");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new StoreException("interrupted while waiting for the database");
        }
        try (Connection connection = connections.getConnection()) {
            return work.run(connection);
        } catch (SQLException e) {
            throw new StoreException(e);
        } finally {
            turns.release();
        }
    }

    /** Replaces each connection as soon as it is idle. */
    void renew() {
        if (connections.isRunning()) {
            connections.getHikariPoolMXBean().softEvictConnections();
        }
    }

    @Override
    public void close() {
        connections.close();
    }
}

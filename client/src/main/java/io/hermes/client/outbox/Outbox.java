package io.hermes.client.outbox;

import io.hermes.client.HermesException;
import io.hermes.client.jdbc.Connections;
import io.hermes.client.jdbc.Dialect;
import io.hermes.client.send.Envelope;
import io.hermes.client.send.Runtimes;
import io.hermes.client.support.Loop;
import io.hermes.client.support.Settings;
import io.hermes.client.support.Warnings;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import javax.sql.DataSource;

/** Events that are written in the application's transactions, and relayed once those have committed. */
public final class Outbox implements AutoCloseable {
    // JDBC tells nobody of a commit, so the relay looks often for a while after this process has written.
    private static final Duration EAGER_FOR = Duration.ofSeconds(1);
    private static final Duration EAGER_PAUSE = Duration.ofMillis(20);
    private static final Duration IDLE_PAUSE = Duration.ofMillis(500);

    /** The rows that are yet to be sent, and those that have a failure. */
    public record Counts(long waiting, long refused) {}

    private final Rows rows;
    private final Loop loop = new Loop("hermes-outbox", true, this::relay);
    private final Relay relay;
    private final Duration timeout;
    private volatile long eagerUntil = System.nanoTime();

    public Outbox(DataSource database, Settings settings, Runtimes runtimes) {
        rows = new Rows(database);
        try (Connection connection = Connections.autoCommitting(database)) {
            Dialect.of(connection).ensure(connection, Outbox.class, "SELECT holder FROM hermes_outbox_relay");
        } catch (SQLException | IOException e) {
            throw new HermesException("Cannot set up the outbox: " + e.getMessage(), e);
        }
        relay = new Relay(rows, settings, runtimes);
        timeout = settings.patience().timeout();
        loop.start();
    }

    public void add(Connection connection, Envelope event) throws SQLException {
        if (connection.getAutoCommit()) {
            throw new IllegalStateException("sendTransactional needs the connection of an open transaction, but this"
                    + " one is in auto-commit mode. With the Spring Boot starter, leave the connection out.");
        }
        Rows.insert(connection, event);
        boolean idle = !isEager();
        eagerUntil = System.nanoTime() + EAGER_FOR.toNanos();
        if (idle) {
            loop.wake();
        }
    }

    public Counts count() throws SQLException {
        return rows.count();
    }

    public Optional<String> trouble() {
        return loop.trouble().map(why -> "Rows wait in hermes_outbox: " + why);
    }

    private boolean isEager() {
        return eagerUntil - System.nanoTime() > 0;
    }

    private Duration relay() throws SQLException, IOException {
        relay.run(loop::isStopping);
        return isEager() ? EAGER_PAUSE : IDLE_PAUSE;
    }

    /** Tries once more, so that a short-lived process sends its last commit. What is left waits for another agent. */
    @Override
    public void close() {
        loop.finish();
        long deadline = System.nanoTime() + timeout.toNanos();
        try {
            relay.run(() -> deadline - System.nanoTime() < 0);
        } catch (SQLException | IOException e) {
            new Warnings().warn("Rows stay in hermes_outbox for another agent: " + e.getMessage());
        }
    }
}

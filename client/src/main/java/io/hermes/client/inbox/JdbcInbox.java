package io.hermes.client.inbox;

import io.hermes.client.HermesException;
import io.hermes.client.Transactions;
import io.hermes.client.jdbc.Connections;
import io.hermes.client.jdbc.Dialect;
import io.hermes.client.support.Loop;
import io.hermes.client.support.Settings;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;

/** The inbox in the table {@code hermes_inbox}. */
public final class JdbcInbox implements Inbox, AutoCloseable {
    private static final Duration SWEEP_EVERY = Duration.ofMinutes(1);
    private static final String ROW = "INTO hermes_inbox (idempotency_key, handled_at) VALUES (?, ?)";

    private final Loop loop = new Loop("hermes-inbox", true, this::forgetOld);
    private final Settings.Inboxing settings;
    private final Transactions transactions;
    private final Clock clock;
    private volatile String insert = "";

    public JdbcInbox(Settings.Inboxing settings, Transactions transactions, Clock clock) {
        this.settings = settings;
        this.transactions = transactions;
        this.clock = clock;
    }

    @Override
    public synchronized void open() {
        if (!insert.isEmpty()) {
            return;
        }
        try (Connection connection = Connections.autoCommitting(settings.database())) {
            Dialect dialect = Dialect.of(connection);
            dialect.ensure(connection, Inbox.class, "SELECT count(*) FROM hermes_inbox WHERE handled_at < 0");
            insert = dialect == Dialect.MYSQL ? "INSERT IGNORE " + ROW : "INSERT " + ROW + " ON CONFLICT DO NOTHING";
        } catch (SQLException | IOException e) {
            throw new HermesException("Cannot set up the inbox: " + e.getMessage(), e);
        }
        loop.start();
    }

    /** Another instance that has the same event waits at its row, until this transaction has ended. */
    @Override
    public void handle(Collection<String> keys, Work work) throws SQLException {
        transactions.inNew(connection -> {
            Set<String> unseen = new HashSet<>();
            // Sorted, so that two batches cannot deadlock. One by one, since drivers do not all count a batch's rows.
            try (PreparedStatement row = connection.prepareStatement(insert)) {
                for (String key : new TreeSet<>(keys)) {
                    row.setString(1, key);
                    row.setLong(2, clock.millis());
                    if (row.executeUpdate() == 1) {
                        unseen.add(key);
                    }
                }
            }
            work.run(unseen, connection);
        });
    }

    private Duration forgetOld() throws SQLException {
        try (Connection connection = Connections.autoCommitting(settings.database());
                var delete = connection.prepareStatement("DELETE FROM hermes_inbox WHERE handled_at < ?")) {
            delete.setLong(1, clock.millis() - settings.maxAge().toMillis());
            delete.executeUpdate();
        }
        return SWEEP_EVERY;
    }

    @Override
    public void close() {
        loop.finish();
    }
}

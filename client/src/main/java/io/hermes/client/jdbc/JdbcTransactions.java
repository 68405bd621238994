package io.hermes.client.jdbc;

import io.hermes.client.Transactions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;

/** Transactions for an application that has no framework for them. Only the inbox begins one. */
public final class JdbcTransactions implements Transactions {
    private record Open(Connection connection, List<Runnable> onRollback) {}

    @SuppressWarnings("ThreadLocalUsage") // A thread may be in a transaction on each of several databases.
    private final ThreadLocal<Open> current = new ThreadLocal<>();

    private final DataSource database;

    public JdbcTransactions(DataSource database) {
        this.database = database;
    }

    @Override
    public void inCurrent(Work work) throws SQLException {
        work.run(open().connection());
    }

    @Override
    public void onRollback(Runnable action) {
        open().onRollback().add(action);
    }

    private Open open() {
        Open open = current.get();
        if (open == null) {
            throw new IllegalStateException("sendTransactional needs an open transaction. Pass its connection as the"
                    + " first argument, or call it from a listener with inbox = true.");
        }
        return open;
    }

    @Override
    public void inNew(Work work) throws SQLException {
        try (Connection connection = database.getConnection()) {
            connection.setAutoCommit(false);
            var open = new Open(connection, new ArrayList<>());
            current.set(open);
            try {
                work.run(connection);
                connection.commit();
            } catch (SQLException | RuntimeException | Error e) {
                open.onRollback().forEach(Runnable::run);
                connection.rollback();
                throw e;
            } finally {
                current.remove();
            }
        }
    }
}

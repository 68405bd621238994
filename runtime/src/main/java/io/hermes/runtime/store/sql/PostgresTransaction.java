package io.hermes.runtime.store.sql;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.postgresql.jdbc.PgConnection;

/** Sends each run of writes together with the query or commit that follows it, in one round trip. */
final class PostgresTransaction implements Transaction {
    private static final Statements SQL = new Statements(PostgresTransaction.class, "transaction.sql");
    private static final Statement BEGIN = SQL.get("begin");
    private static final Statement BEGIN_WRITE = SQL.get("begin-write");
    private static final Statement BEGIN_READ = SQL.get("begin-read");
    private static final Statement COMMIT = SQL.get("commit");

    private record Bound(Statement.Text text, Params params, boolean oneRow) {}

    private final Connection connection;
    private final List<Bound> unsent = new ArrayList<>();
    private boolean begun;

    PostgresTransaction(Connection connection, boolean writes) {
        this.connection = connection;
        write(BEGIN, Params.none());
        write(writes ? BEGIN_WRITE : BEGIN_READ, Params.none());
    }

    @Override
    public Dialect dialect() {
        return Dialect.POSTGRES;
    }

    @Override
    public void write(Statement statement, Params params) {
        Statement.Text text = statement.text(Dialect.POSTGRES);
        if (params.rows() > 0 && !text.sql().isEmpty()) {
            Statement.Text oneRow = params.rows() == 1 ? statement.oneRow() : null;
            unsent.add(oneRow != null ? new Bound(oneRow, params, true) : new Bound(text, params, false));
        }
    }

    @Override
    public <T> List<T> query(Statement statement, Params params, RowReader<T> reader) {
        List<T> result = new ArrayList<>();
        if (params.rows() == 0 || statement.text(Dialect.POSTGRES).sql().isEmpty()) {
            return result;
        }
        int earlier = unsent.size();
        write(statement, params);
        try (PreparedStatement sent = prepareUnsent()) {
            send(sent);
            for (int i = 0; i < earlier; i++) {
                sent.getMoreResults();
            }
            Transaction.readAll(sent.getResultSet(), reader, result);
            return result;
        } catch (SQLException e) {
            throw new StoreException(e);
        }
    }

    @Override
    public void commit() throws SQLException {
        write(COMMIT, Params.none());
        try (PreparedStatement sent = prepareUnsent()) {
            send(sent);
            // A cancelled wait for a synchronous standby "succeeds" with a warning, and a failover would lose the
            // commit.
            for (SQLWarning warning = sent.getWarnings(); warning != null; warning = warning.getNextWarning()) {
                if (!"00000".equals(warning.getSQLState())) {
                    throw new SQLException("the commit was not confirmed: " + warning.getMessage(), "08007");
                }
            }
        }
        connection.commit(); // Sends nothing; it tells the pool that the connection is clean.
    }

    /**
     * Keeps the driver from sending a BEGIN of its own, which the server would answer apart. The pool is not told, so it
     * still rolls back what is left open.
     */
    private void send(PreparedStatement statements) throws SQLException {
        Connection driver = connection.unwrap(PgConnection.class);
        driver.setAutoCommit(!begun);
        begun = true;
        try {
            statements.execute();
        } finally {
            if (!driver.isClosed()) {
                driver.setAutoCommit(false);
            }
        }
    }

    private PreparedStatement prepareUnsent() throws SQLException {
        PreparedStatement prepared = connection.prepareStatement(
                unsent.stream().map(bound -> bound.text().sql()).collect(Collectors.joining(";\n")));
        int index = 1;
        for (Bound bound : unsent) {
            for (String name : bound.text().parameters()) {
                if (bound.oneRow()) {
                    bound.params().bindFirstRow(name, prepared, index++);
                } else {
                    prepared.setObject(index++, bound.params().forAllRows(name));
                }
            }
        }
        unsent.clear();
        return prepared;
    }
}

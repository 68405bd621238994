package io.hermes.runtime.store.sql;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.postgresql.jdbc.PgConnection;

/** Sends each run of writes together with the query or commit that follows it, in one round trip. */
final class PostgresTransaction implements Transaction {
    private static final Statements SQL = new Statements(PostgresTransaction.class, "transaction.sql");
    private static final Statement BEGIN = SQL.get("begin");
    private static final Statement BEGIN_WRITE = SQL.get("begin-write");
    private static final Statement BEGIN_READ = SQL.get("begin-read");
    private static final Statement COMMIT = SQL.get("commit");

    private interface Rows {
        void take(ResultSet rows) throws SQLException;
    }

    private record Bound(
            Statement.Text text,
            Params params,
            boolean oneRow,
            @Nullable Rows rows) {}

    private final Connection connection;
    private final List<Bound> unsent = new ArrayList<>();
    private boolean begun;
    private long trips;
    private boolean assuming;
    // An unsent statement would take effect even if an assumption before it failed.
    private boolean exposed;
    private boolean refuted;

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
        add(statement, params, null);
    }

    @Override
    public <T> Supplier<List<T>> later(Statement statement, Params params, RowReader<T> reader) {
        List<T> result = new ArrayList<>();
        boolean added = add(statement, params, rows -> Transaction.readAll(rows, reader, result));
        long trip = trips;
        return () -> {
            if (added && trips == trip) {
                flush();
            }
            return result;
        };
    }

    @Override
    public void assume(Statement check, Params params) {
        assuming |= add(check, params, rows -> refuted |= rows.next());
    }

    private boolean add(Statement statement, Params params, @Nullable Rows rows) {
        Statement.Text text = statement.text(Dialect.POSTGRES);
        if (params.rows() == 0 || text.sql().isEmpty()) {
            return false;
        }
        Statement.Text oneRow = params.rows() == 1 ? statement.oneRow() : null;
        unsent.add(oneRow != null ? new Bound(oneRow, params, true, rows) : new Bound(text, params, false, rows));
        exposed |= assuming && !statement.heedsAssumptions();
        return true;
    }

    private void flush() {
        try (PreparedStatement sent = prepareUnsent()) {
            send(sent);
            read(sent);
        } catch (SQLException e) {
            throw new StoreException(e);
        }
        if (refuted) {
            throw new RefutedException();
        }
    }

    @Override
    public void commit() throws SQLException {
        if (exposed) {
            flush();
        }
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
            read(sent);
        }
        connection.commit(); // Sends nothing; it tells the pool that the connection is clean.
        if (refuted) {
            throw new RefutedException();
        }
    }

    private void read(PreparedStatement sent) throws SQLException {
        for (Bound bound : unsent) {
            if (bound.rows() != null) {
                bound.rows().take(sent.getResultSet());
            }
            sent.getMoreResults();
        }
        unsent.clear();
        trips++;
        assuming = false;
        exposed = false;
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
        return prepared;
    }
}

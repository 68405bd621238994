package io.hermes.runtime.store.sql;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Runs a statement once a row, which costs little inside the process. */
final class SqliteTransaction implements Transaction {
    private final Connection connection;

    SqliteTransaction(Connection connection) {
        this.connection = connection;
    }

    @Override
    public Dialect dialect() {
        return Dialect.SQLITE;
    }

    @Override
    public void write(Statement statement, Params params) {
        query(statement, params, row -> true);
    }

    @Override
    public <T> Supplier<List<T>> later(Statement statement, Params params, RowReader<T> reader) {
        List<T> rows = query(statement, params, reader);
        return () -> rows;
    }

    @Override
    public void assume(Statement check, Params params) {
        throw new IllegalStateException("SQLite has no round trip to save");
    }

    @Override
    public <T> List<T> query(Statement statement, Params params, RowReader<T> reader) {
        Statement.Text text = statement.text(Dialect.SQLITE);
        List<T> result = new ArrayList<>();
        if (params.rows() == 0 || text.sql().isEmpty()) {
            return result;
        }
        try (PreparedStatement prepared = connection.prepareStatement(text.sql())) {
            for (int row = 0; row < params.rows(); row++) {
                int index = 1;
                for (String name : text.parameters()) {
                    prepared.setObject(index++, params.forRow(name, row));
                }
                if (prepared.execute()) {
                    Transaction.readAll(prepared.getResultSet(), reader, result);
                }
            }
            return result;
        } catch (SQLException e) {
            throw new StoreException(e);
        }
    }

    @Override
    public void commit() throws SQLException {
        connection.commit();
    }
}

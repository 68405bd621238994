package io.hermes.runtime.store.sql;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Runs statements inside one transaction. Failures are {@link StoreException}s. */
public interface Sql {
    /** Reads the current row. */
    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    Dialect dialect();

    default <T> List<T> query(Statement statement, Params params, RowReader<T> reader) {
        return later(statement, params, reader).get();
    }

    /** Runs a query that may travel with later statements, or with the commit. Asking for its rows sends it. */
    <T> Supplier<List<T>> later(Statement statement, Params params, RowReader<T> reader);

    /**
     * Goes on as if a check had passed, which saves the round trip for its answer. See {@link Database#attempt}. What was
     * written before may be committed even if it fails, and so must be harmless.
     *
     * @param check fails by giving a row, and then sets {@code hermes.refuted}. Only PostgreSQL has such checks.
     */
    void assume(Statement check, Params params);

    /** Runs a statement whose result is not needed. It may travel with the next query, or with the commit. */
    void write(Statement statement, Params params);

    default <T> Optional<T> first(Statement statement, Params params, RowReader<T> reader) {
        return query(statement, params, reader).stream().findFirst();
    }
}

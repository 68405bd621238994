package io.hermes.connectors.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGStatement;

/**
 * The statement with the values of as many rows as go in one round trip.
 *
 * @param count of the rows
 * @param batched whether it is a JDBC batch, and not the statement's text once for each row
 */
record BoundStatement(PreparedStatement prepared, int count, boolean batched, int mostRows) implements AutoCloseable {
    /** The driver reads only once it has sent all, so more than the sockets hold could leave both sides waiting to write. */
    static final int ROUND_TRIP_BYTES = 64 << 10;

    // The answers to a JDBC batch are short.
    private static final int BATCH_BYTES = 1 << 20;
    private static final int MOST_ROWS_IN_COMPANY = 200;
    private static final long PROTOCOL_BYTES = 16;

    /**
     * Binds the first rows. A JDBC batch is planned only once, but gives no rows back and leaves a named statement on the server.
     *
     * @param alone whether the transaction has just one row
     */
    static BoundStatement of(
            Connection open,
            NamedStatement statement,
            List<ParamType> types,
            List<Map<String, @Nullable Object>> rows,
            boolean batched,
            boolean alone)
            throws SQLException {
        List<List<@Nullable String>> values = write(statement, types, rows, batched ? BATCH_BYTES : ROUND_TRIP_BYTES);
        // A named statement keeps its params' types, so other types get another text.
        PreparedStatement prepared = open.prepareStatement(
                batched
                        ? statement.jdbc() + "-- " + types.toString().hashCode()
                        : String.join(";", Collections.nCopies(values.size(), statement.jdbc())));
        int mostRows = alone ? ResultRows.MOST_ROWS : MOST_ROWS_IN_COMPANY;
        prepared.unwrap(PGStatement.class).setPrepareThreshold(batched ? 1 : 0);
        prepared.setMaxRows(mostRows + 1);
        int index = 0;
        for (List<@Nullable String> row : values) {
            for (String value : row) {
                prepared.setObject(++index, value, Types.OTHER);
            }
            if (batched) {
                prepared.addBatch();
                index = 0;
            }
        }
        return new BoundStatement(prepared, values.size(), batched, mostRows);
    }

    private static List<List<@Nullable String>> write(
            NamedStatement statement, List<ParamType> types, List<Map<String, @Nullable Object>> rows, int mostBytes)
            throws SQLException {
        List<List<@Nullable String>> written = new ArrayList<>();
        long ofStatement = size(statement.jdbc()) + 4 * PROTOCOL_BYTES;
        for (long bytes = 0; written.size() < rows.size() && bytes < mostBytes; ) {
            List<@Nullable String> texts = new ArrayList<>(types.size());
            bytes += ofStatement;
            for (int i = 0; i < types.size(); i++) {
                String name = statement.names().get(i);
                texts.add(types.get(i).write(name, rows.get(written.size()).get(name)));
                bytes += size(texts.get(i));
            }
            if (written.isEmpty() || bytes <= mostBytes) {
                written.add(texts);
            }
        }
        return written;
    }

    private static long size(@Nullable String text) throws SQLException {
        try {
            return PROTOCOL_BYTES + (text == null ? 0 : Utf8.encodedLength(text));
        } catch (IllegalArgumentException e) {
            // The driver would send a question mark in its place.
            throw new SQLException("a value holds half of a surrogate pair, which is no character", "22021");
        }
    }

    /** Gives each row's output. */
    List<byte[]> run() throws SQLException {
        List<byte[]> outputs = new ArrayList<>(count);
        if (batched) {
            try {
                for (long changed : prepared.executeLargeBatch()) {
                    outputs.add(rowCount(changed));
                }
            } catch (BatchUpdateException e) {
                throw Objects.requireNonNullElse(e.getNextException(), e);
            }
            return outputs;
        }
        for (boolean hasRows = prepared.execute(); outputs.size() < count; hasRows = prepared.getMoreResults()) {
            outputs.add(
                    hasRows
                            ? ResultRows.write(prepared.getResultSet(), mostRows)
                            : rowCount(prepared.getLargeUpdateCount()));
        }
        return outputs;
    }

    private static byte[] rowCount(long changed) {
        return ("{\"rowCount\":" + Math.max(0, changed) + "}").getBytes(UTF_8);
    }

    @Override
    public void close() throws SQLException {
        prepared.close();
    }
}

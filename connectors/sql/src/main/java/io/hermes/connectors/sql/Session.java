package io.hermes.connectors.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.base.Utf8;
import io.hermes.runtime.net.HostGuard;
import io.hermes.runtime.store.sql.OwnStore;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;

/** One call's use of the database: a connection, and transactions that run the statement. One thread uses it, and any may abort it. */
final class Session implements AutoCloseable {
    /** The driver reads only once it has sent all, so more than the sockets hold could leave both sides waiting to write. */
    static final int ROUND_TRIP_BYTES = 64 << 10;

    private static final int MOST_ROWS_IN_COMPANY = 200;
    private static final long PROTOCOL_BYTES = 16;
    private static final String LIMITS = "SELECT pg_catalog.set_config('statement_timeout', ?, true),"
            + " pg_catalog.set_config('TimeZone', 'UTC', true)";

    private final Connections connections;
    private final OwnStore store;
    private final NamedStatement statement;
    private final ScheduledExecutorService timers;
    private final Deadline silence;
    private List<ParamType> types = List.of();
    private boolean checked;
    private volatile @Nullable Connection connection;
    private volatile @Nullable Statement running;
    private volatile boolean aborted;

    /** After {@code silence}, a server that has not answered is given up. */
    Session(
            Connections connections,
            OwnStore store,
            NamedStatement statement,
            ScheduledExecutorService timers,
            Deadline silence) {
        this.connections = connections;
        this.store = store;
        this.statement = statement;
        this.timers = timers;
        this.silence = silence;
    }

    /** Starts a transaction, whose statements the server cancels at the deadline. What fails here is no fault of a row's. */
    Connection begin(Deadline deadline) throws SQLException, HostGuard.RefusedException {
        Connection used = connection != null ? connection : connections.reuse();
        if (used != null) {
            try {
                return begin(used, deadline);
            } catch (SQLException e) {
                // The server may have closed it while it was idle.
                if (!used.isClosed() || silence.hasPassed() || aborted) {
                    throw e;
                }
            }
        }
        checked = false;
        return begin(connections.open(silence), deadline);
    }

    private Connection begin(Connection used, Deadline deadline) throws SQLException {
        connection = used;
        requireWanted();
        used.setNetworkTimeout(Runnable::run, silence.millisLeft());
        try (var limits = used.prepareStatement(LIMITS)) {
            limits.setString(1, Integer.toString(deadline.millisLeft()));
            limits.execute();
        }
        // For each call, because a pooler can lead elsewhere and a table can change while a connection stays.
        if (!checked) {
            if (store.isReachedBy(used)) {
                throw new SqlFailures.OwnStoreException();
            }
            types = ParamTypes.of(used, statement);
            checked = true;
        }
        return used;
    }

    /** Runs and commits the first rows, and as many more as there is time and room for. Gives the output of each. */
    List<byte[]> commit(Connection open, List<Map<String, @Nullable Object>> rows, Deadline deadline)
            throws SQLException {
        var enough = new Deadline(deadline.nanos() - MILLISECONDS.toNanos(deadline.millisLeft()) / 2);
        List<byte[]> outputs = new ArrayList<>();
        // The server's limit is for each statement, and a batch has many.
        Future<?> limit = rows.size() > 1 ? timers.schedule(this::cancel, deadline.millisLeft(), MILLISECONDS) : null;
        try {
            long bytes = 0;
            do {
                for (byte[] output : roundTrip(open, rows.subList(outputs.size(), rows.size()), rows.size() == 1)) {
                    outputs.add(output);
                    bytes += output.length;
                }
            } while (outputs.size() < rows.size() && bytes < ResultRows.MOST_BYTES && !enough.hasPassed());
        } finally {
            if (limit != null) {
                limit.cancel(false);
            }
        }
        requireWanted();
        open.setNetworkTimeout(Runnable::run, silence.millisLeft());
        open.clearWarnings();
        open.commit();
        // A cancelled wait for a synchronous standby "succeeds" with a warning, and a failover would lose the commit.
        for (SQLWarning warning = open.getWarnings(); warning != null; warning = warning.getNextWarning()) {
            if ("57P01".equals(warning.getSQLState())
                    || String.valueOf(warning.getMessage()).contains("synchronous replication")) {
                throw new SQLException("the commit was not confirmed by a standby", "08007");
            }
        }
        return outputs;
    }

    /** Sends the statement once for each of the first rows, all at once. A JDBC batch would not give each one's rows back. */
    private List<byte[]> roundTrip(Connection open, List<Map<String, @Nullable Object>> rows, boolean alone)
            throws SQLException {
        List<@Nullable String> values = new ArrayList<>();
        int count = 0;
        for (long bytes = 0; count < rows.size(); count++) {
            List<@Nullable String> row = write(rows.get(count));
            bytes += size(statement.jdbc()) + 4 * PROTOCOL_BYTES;
            for (String value : row) {
                bytes += size(value);
            }
            if (count > 0 && bytes > ROUND_TRIP_BYTES) {
                break;
            }
            values.addAll(row);
        }
        int mostRows = alone ? ResultRows.MOST_ROWS : MOST_ROWS_IN_COMPANY;
        try (PreparedStatement prepared =
                open.prepareStatement(String.join(";", Collections.nCopies(count, statement.jdbc())))) {
            for (int i = 0; i < values.size(); i++) {
                prepared.setObject(i + 1, values.get(i), Types.OTHER);
            }
            prepared.setMaxRows(mostRows + 1);
            running = prepared;
            requireWanted();
            List<byte[]> outputs = new ArrayList<>(count);
            for (boolean hasRows = prepared.execute(); outputs.size() < count; hasRows = prepared.getMoreResults()) {
                outputs.add(
                        hasRows
                                ? ResultRows.write(prepared.getResultSet(), mostRows)
                                : ("{\"rowCount\":" + Math.max(0, prepared.getLargeUpdateCount()) + "}")
                                        .getBytes(UTF_8));
            }
            return outputs;
        } finally {
            running = null;
        }
    }

    private List<@Nullable String> write(Map<String, @Nullable Object> row) throws SQLException {
        List<@Nullable String> texts = new ArrayList<>(types.size());
        for (int i = 0; i < types.size(); i++) {
            String name = statement.names().get(i);
            texts.add(types.get(i).write(name, row.get(name)));
        }
        return texts;
    }

    private static long size(@Nullable String text) throws SQLException {
        try {
            return PROTOCOL_BYTES + (text == null ? 0 : Utf8.encodedLength(text));
        } catch (IllegalArgumentException e) {
            // The driver would send a question mark in its place.
            throw new SQLException("a value holds half of a surrogate pair, which is no character", "22021");
        }
    }

    private void requireWanted() throws SQLException {
        if (aborted) {
            throw new SQLException("the attempt has ended", "08003");
        }
    }

    /** Ends a transaction that has not been committed. */
    void rollBack() {
        Connection used = connection;
        try {
            if (used != null) {
                used.rollback();
            }
        } catch (SQLException broken) {
            disconnect();
        }
    }

    void disconnect() {
        Connection used = connection;
        connection = null;
        checked = false;
        if (used != null) {
            Connections.discard(used);
        }
    }

    private void cancel() {
        Statement now = running;
        try {
            if (now != null) {
                now.cancel();
            }
        } catch (SQLException ended) {
            // The server's own limit remains.
        }
    }

    /** Stops the statement, and keeps the transaction from committing. It may block. */
    void abort() {
        aborted = true;
        cancel();
        Connection used = connection;
        try {
            if (used != null) {
                used.abort(Runnable::run);
            }
        } catch (SQLException closed) {
            // That is what was wanted.
        }
    }

    @Override
    public void close() {
        rollBack();
        Connection used = connection;
        connection = null;
        if (used != null && !aborted) {
            connections.release(used);
        } else if (used != null) {
            Connections.discard(used);
        }
    }
}

package io.hermes.connectors.sql;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.hermes.runtime.net.HostGuard;
import io.hermes.runtime.store.sql.OwnStore;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/** One call's use of the database: a connection, and transactions that run the statement. One thread uses it, and any may abort it. */
final class Session implements AutoCloseable {
    private static final String LIMITS =
            "SELECT pg_catalog.pg_backend_pid(), pg_catalog.set_config('statement_timeout', ?, true),"
                    + " pg_catalog.set_config('TimeZone', 'UTC', true)";

    private final Connections connections;
    private final OwnStore store;
    private final NamedStatement statement;
    private final ScheduledExecutorService timers;
    private final Deadline silence;
    private Signature signature = new Signature(List.of(), true);
    private boolean checked;
    private boolean direct;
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
            var answer = limits.executeQuery();
            // A pooler makes up the process id that it gives its clients.
            direct = answer.next()
                    && answer.getInt(1) == used.unwrap(PGConnection.class).getBackendPID();
        }
        // For each call, because a pooler can lead elsewhere and a table can change while a connection stays.
        if (!checked) {
            if (store.isReachedBy(used)) {
                throw new SqlFailures.OwnStoreException();
            }
            signature = Signature.of(used, statement);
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

    private List<byte[]> roundTrip(Connection open, List<Map<String, @Nullable Object>> rows, boolean alone)
            throws SQLException {
        // A lone row decides its own fate, so it depends on nothing that the connection has kept.
        boolean batched = direct && !alone && !signature.givesRows();
        try (var bound = BoundStatement.of(open, statement, signature.params(), rows, batched, alone)) {
            running = bound.prepared();
            requireWanted();
            return bound.run();
        } finally {
            running = null;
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

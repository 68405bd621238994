package io.hermes.connectors.sql;

import static java.util.Objects.requireNonNull;

import io.hermes.crds.executor.SqlExecutor;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.execute.TlsContexts;
import io.hermes.runtime.net.HostGuard;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.PGProperty;

/** One executor's connections. Each is opened by the call that needs it, within that call's time and with its own error. */
final class Connections implements AutoCloseable {
    private static final Duration LONGEST_IDLE = Duration.ofMinutes(1);

    private record Idle(Connection connection, Deadline until) {}

    private final DatabaseUrl url;
    private final HostGuard guard;
    private final Properties settings = new Properties();
    private final @Nullable String tls;
    private final Deque<Idle> idle = new ConcurrentLinkedDeque<>();
    private volatile boolean closed;

    Connections(DatabaseUrl url, SqlExecutor spec, Secrets secrets, HostGuard guard) {
        this.url = url;
        this.guard = guard;
        PGProperty.USER.set(settings, spec.username());
        // Left to itself, the driver would log in with the pod's .pgpass, client certificate or Kerberos ticket.
        PGProperty.PASSWORD.set(
                settings, spec.passwordSecretRef() == null ? "" : secrets.text(spec.passwordSecretRef()));
        PGProperty.REQUIRE_AUTH.set(settings, "none,password,md5,scram-sha-256");
        PGProperty.GSS_ENC_MODE.set(settings, "disable");
        tls = spec.tls() == null ? null : TlsSockets.register(TlsContexts.of(spec.tls(), secrets));
        PGProperty.SSL_MODE.set(settings, tls == null ? "disable" : "require");
        PGProperty.SSL_FACTORY.set(settings, TlsSockets.class.getName());
        PGProperty.SSL_FACTORY_ARG.set(settings, tls);
        // A named statement would outlive a pooler's transaction.
        PGProperty.PREPARE_THRESHOLD.set(settings, 0);
        // Its keys are the texts of whole batches.
        PGProperty.PREPARED_STATEMENT_CACHE_SIZE_MIB.set(settings, 1);
        PGProperty.MAX_RESULT_BUFFER.set(settings, ResultRows.MOST_BYTES);
        PGProperty.MAX_SEND_BUFFER_SIZE.set(settings, BoundStatement.ROUND_TRIP_BYTES);
        PGProperty.APPLICATION_NAME.set(settings, "hermes-sql");
        PGProperty.TCP_KEEP_ALIVE.set(settings, true);
        PGProperty.CANCEL_SIGNAL_TIMEOUT.set(settings, 1);
    }

    /** The one that was used last, which the server may have closed since. */
    @Nullable
    Connection reuse() {
        Idle last = idle.pollFirst();
        return last == null ? null : last.connection();
    }

    Connection open(Deadline deadline) throws SQLException, HostGuard.RefusedException {
        guard.checkHosts(List.of(url.host()));
        var timed = new Properties();
        timed.putAll(settings);
        int millis = deadline.millisLeft();
        PGProperty.LOGIN_TIMEOUT.set(timed, Double.toString(millis / 1000.0));
        PGProperty.CONNECT_TIMEOUT.set(timed, millis / 1000 + 1);
        PGProperty.SOCKET_TIMEOUT.set(timed, millis / 1000 + 1);
        PGProperty.SSL_RESPONSE_TIMEOUT.set(timed, millis);
        Connection connection = requireNonNull(new Driver().connect(url.jdbc(), timed));
        connection.setAutoCommit(false);
        return connection;
    }

    /** Takes back a connection that is in no transaction. */
    void release(Connection connection) {
        idle.addFirst(new Idle(connection, Deadline.in(LONGEST_IDLE)));
        if (closed) {
            closeIdle();
        }
    }

    void closeUnused() {
        for (Idle each : List.copyOf(idle)) {
            if (each.until().hasPassed() && idle.remove(each)) {
                discard(each.connection());
            }
        }
    }

    void closeIdle() {
        for (Connection each = reuse(); each != null; each = reuse()) {
            discard(each);
        }
    }

    static void discard(Connection connection) {
        try {
            connection.close();
        } catch (SQLException alreadyBroken) {
            // The server rolls back what was open.
        }
    }

    @Override
    public void close() {
        closed = true;
        closeIdle();
        if (tls != null) {
            TlsSockets.forget(tls);
        }
    }
}

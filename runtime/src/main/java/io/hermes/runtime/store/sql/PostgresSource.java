package io.hermes.runtime.store.sql;

import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.postgresql.ds.PGSimpleDataSource;
import org.postgresql.ssl.PGjdbcHostnameVerifier;

/** Reads the URL and the CA at each new connection, so that rotating a password or a CA needs no restart. */
final class PostgresSource extends PGSimpleDataSource {
    private static final long serialVersionUID = 1;

    // It prints at each attempt what TlsFailures says once. A logger that nobody holds forgets its level.
    private static final Logger HOST_NAME_LOG = Logger.getLogger(PGjdbcHostnameVerifier.class.getName());

    static {
        HOST_NAME_LOG.setLevel(Level.OFF);
    }

    private final transient Supplier<PostgresUrl> url;
    private final int socketTimeoutSeconds;

    PostgresSource(Supplier<PostgresUrl> url, int socketTimeoutSeconds) {
        this.url = url;
        this.socketTimeoutSeconds = socketTimeoutSeconds;
    }

    @Override
    public Connection getConnection() throws SQLException {
        PostgresUrl where;
        try {
            where = url.get();
        } catch (IllegalArgumentException | UncheckedIOException e) {
            throw new SQLException(e.getMessage(), "08001", e);
        }
        var properties = new Properties();
        properties.setProperty("connectTimeout", "3");
        properties.setProperty("loginTimeout", "10");
        properties.setProperty("socketTimeout", Integer.toString(socketTimeoutSeconds));
        properties.setProperty("tcpKeepAlive", "true");
        properties.setProperty("binaryTransferEnable", "UUID_ARRAY");
        properties.setProperty("maxSendBufferSize", "262144"); // A group in one write.
        properties.setProperty("targetServerType", "primary");
        properties.setProperty("logServerErrorDetail", "false");
        properties.putAll(where.properties());
        Connection connection;
        try {
            connection = new org.postgresql.Driver().connect(where.jdbc(), properties);
        } catch (SQLException e) {
            // Without the cause, since StoreException reports the innermost one.
            throw TlsFailures.explain(e, where)
                    .map(why -> new SQLException(why, e.getSQLState()))
                    .orElse(e);
        }
        if (connection == null) {
            throw new SQLException("the PostgreSQL driver does not understand " + where);
        }
        return connection;
    }

    /** Where the URL points now, without credentials. */
    String where() {
        try {
            return url.get().toString();
        } catch (IllegalArgumentException | UncheckedIOException e) {
            return "PostgreSQL";
        }
    }
}

package io.hermes.client.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Locale;
import java.util.Optional;

/** The databases that the outbox and the inbox work on. */
public enum Dialect {
    POSTGRESQL,
    MYSQL,
    SQLITE;

    // Instances that start together can collide on each statement, even with IF NOT EXISTS.
    private static final int TRIES = 5;

    public static Dialect of(Connection connection) throws SQLException {
        String product = connection.getMetaData().getDatabaseProductName();
        return named(product)
                .orElseThrow(() -> new SQLException(
                        "the database is " + product + ", but must be PostgreSQL, MySQL, MariaDB or SQLite"));
    }

    /** By the product's name in JDBC. */
    public static Optional<Dialect> named(String product) {
        return Optional.ofNullable(
                switch (product) {
                    case "PostgreSQL" -> POSTGRESQL;
                    case "MySQL", "MariaDB" -> MYSQL;
                    case "SQLite" -> SQLITE;
                    default -> null;
                });
    }

    /**
     * Runs the script that lies beside a class, unless a query finds what it makes. So a user without the right to
     * create tables can still work.
     */
    public void ensure(Connection connection, Class<?> beside, String query) throws SQLException, IOException {
        String script;
        try (InputStream in = requireNonNull(beside.getResourceAsStream(name().toLowerCase(Locale.ROOT) + ".sql"))) {
            script = new String(in.readAllBytes(), UTF_8);
        }
        for (int tries = 1; !finds(connection, query); tries++) {
            try (Statement statement = connection.createStatement()) {
                for (String sql : script.strip().split(";\\s+", -1)) {
                    statement.execute(sql);
                }
                return;
            } catch (SQLException e) {
                if (tries == TRIES) {
                    throw e;
                }
            }
        }
    }

    private static boolean finds(Connection connection, String query) {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(query)) {
            return row.next();
        } catch (SQLException missing) {
            return false;
        }
    }
}

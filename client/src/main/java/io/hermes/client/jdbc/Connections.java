package io.hermes.client.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/** Borrows connections for the agent's own statements. */
public final class Connections {
    private Connections() {}

    /** In auto-commit mode, whatever the pool's default is. */
    public static Connection autoCommitting(DataSource database) throws SQLException {
        Connection connection = database.getConnection();
        try {
            connection.setAutoCommit(true);
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }
}

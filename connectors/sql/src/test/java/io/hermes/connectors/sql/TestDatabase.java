package io.hermes.connectors.sql;

import io.hermes.rules.event.Json;
import io.hermes.testkit.Postgres;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** A database of the shared server. */
record TestDatabase(String jdbc) {
    static TestDatabase create() {
        return new TestDatabase(Postgres.shared().newDatabase());
    }

    String url() {
        return jdbc.replaceAll("^jdbc:|\\?.*", "");
    }

    /** The kind's entry in a spec. */
    String sql(String statement) {
        return "sql: {url: '%s', username: postgres, statement: %s}".formatted(url(), Json.text(statement));
    }

    Connection connect() throws SQLException {
        return DriverManager.getConnection(jdbc);
    }

    /** Gives the first column. */
    List<String> run(String sql) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Connection connection = connect();
                var statement = connection.createStatement()) {
            if (statement.execute(sql)) {
                for (var rows = statement.getResultSet(); rows.next(); ) {
                    values.add(rows.getString(1));
                }
            }
        }
        return values;
    }
}

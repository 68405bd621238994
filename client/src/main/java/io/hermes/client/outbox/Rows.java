package io.hermes.client.outbox;

import io.hermes.client.jdbc.Connections;
import io.hermes.client.send.Envelope;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;

/** The outbox's SQL, which is the same on every database. No connection is held while events are on their way. */
final class Rows {
    /** A committed event. */
    record Row(long seq, String topic, byte[] event) {}

    private final DataSource database;

    Rows(DataSource database) {
        this.database = database;
    }

    static void insert(Connection connection, Envelope event) throws SQLException {
        try (var insert = connection.prepareStatement("INSERT INTO hermes_outbox (topic, event) VALUES (?, ?)")) {
            insert.setString(1, event.topic());
            insert.setBytes(2, event.bytes());
            insert.executeUpdate();
        }
    }

    private Connection connect() throws SQLException {
        return Connections.autoCommitting(database);
    }

    Outbox.Counts count() throws SQLException {
        try (Connection connection = connect();
                var select = connection.prepareStatement("SELECT count(*), count(failure) FROM hermes_outbox");
                ResultSet row = select.executeQuery()) {
            row.next();
            return new Outbox.Counts(row.getLong(1) - row.getLong(2), row.getLong(2));
        }
    }

    /** Reads from the start each time, because a lower number may commit after a higher one. */
    List<Row> oldest(int limit, Collection<String> exceptTopics) throws SQLException {
        String sql = "SELECT seq, topic, event FROM hermes_outbox WHERE failure IS NULL"
                + " AND topic <> ?".repeat(exceptTopics.size()) + " ORDER BY seq LIMIT " + limit;
        List<Row> rows = new ArrayList<>();
        try (Connection connection = connect();
                PreparedStatement select = connection.prepareStatement(sql)) {
            int index = 1;
            for (String topic : exceptTopics) {
                select.setString(index++, topic);
            }
            try (ResultSet found = select.executeQuery()) {
                for (long bytes = 0; bytes < Envelope.BATCH_BYTES && found.next(); ) {
                    Row row = new Row(found.getLong(1), found.getString(2), found.getBytes(3));
                    rows.add(row);
                    bytes += row.event().length;
                }
            }
        }
        return rows;
    }

    /** Names each row by its key: MySQL may scan for a list of keys, and then waits for uncommitted inserts. */
    void settle(List<Long> sent, Map<Long, String> refused) throws SQLException {
        try (Connection connection = database.getConnection();
                var delete = connection.prepareStatement("DELETE FROM hermes_outbox WHERE seq = ?");
                var mark = connection.prepareStatement("UPDATE hermes_outbox SET failure = ? WHERE seq = ?")) {
            connection.setAutoCommit(false);
            for (long seq : sent) {
                delete.setLong(1, seq);
                delete.addBatch();
            }
            delete.executeBatch();
            for (Map.Entry<Long, String> failure : refused.entrySet()) {
                mark.setString(1, failure.getValue().replace('\0', ' '));
                mark.setLong(2, failure.getKey());
                mark.executeUpdate();
            }
            connection.commit();
        }
    }

    /** Reads who has the turn to relay, which is empty for nobody. */
    String holder() throws SQLException {
        try (Connection connection = connect();
                var select = connection.prepareStatement("SELECT holder FROM hermes_outbox_relay");
                ResultSet row = select.executeQuery()) {
            if (!row.next()) {
                throw new SQLException("hermes_outbox_relay has lost its row; the next agent to start restores it");
            }
            return row.getString(1);
        }
    }

    boolean swapHolder(String expected, String next) throws SQLException {
        try (Connection connection = connect();
                var swap = connection.prepareStatement("UPDATE hermes_outbox_relay SET holder = ? WHERE holder = ?")) {
            swap.setString(1, next);
            swap.setString(2, expected);
            return swap.executeUpdate() == 1;
        }
    }
}

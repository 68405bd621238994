package io.hermes.runtime.store.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hermes.rules.event.Json;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Copies a whole SQLite store into PostgreSQL, in one transaction and only once. */
public final class StoreCopy {
    private static final int BATCH_ROWS = 500;
    private static final int BATCH_BYTES = 8 << 20;
    private static final String TABLES = """
            SELECT name FROM sqlite_schema
            WHERE type = 'table' AND name LIKE 'hermes_%' AND name NOT IN ('hermes_schema_history', 'hermes_stores', 'hermes_owner')
            ORDER BY name""";

    private static final String EVENT_ID = "SELECT event_id FROM hermes_events WHERE identity = ?1 OR ref = ?1";
    private static final Pattern CLASHING_KEY = Pattern.compile("=\\(([0-9a-f-]{36})\\)");

    private StoreCopy() {}

    /** Returns the number of events copied, or nothing if this store was copied before. Both must be migrated. */
    public static OptionalLong copy(Database sqlite, Database postgres) {
        return copy(sqlite, postgres, Optional.empty());
    }

    /** The same, also into a store that belongs to the runtime named. */
    public static OptionalLong copy(Database sqlite, Database postgres, Optional<String> handOverTo) {
        try (Connection from = sqlite.connect();
                Connection to = postgres.connect()) {
            to.setAutoCommit(false);
            try (Statement begin = to.createStatement()) {
                // JDBC's own way sets it for the session, which PgBouncer shares.
                begin.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED");
            }
            if (copyTable(from, to, "hermes_stores", true) == 0) {
                return OptionalLong.empty();
            }
            copyTable(from, to, "hermes_owner", true);
            Optional<String> giver = owner(from);
            Optional<String> taker = owner(to);
            if (taker.isPresent() && !taker.equals(giver) && !taker.equals(handOverTo)) {
                throw new StoreException(
                        "%s belongs to the runtime %s, and %s to %s, so nothing was copied.%s Copy into an empty database, or give these events to %s with --hand-over-to %s"
                                .formatted(
                                        postgres,
                                        taker.get(),
                                        sqlite,
                                        giver.orElse("none yet"),
                                        handOverTo
                                                .map(given ->
                                                        " --hand-over-to %s does not match the owner.".formatted(given))
                                                .orElse(""),
                                        taker.get(),
                                        taker.get()));
            }
            long events = 0;
            for (String table : tables(from)) {
                // Leaving out an event that is there already would orphan its deliveries, so that fails the copy.
                boolean isEvents = table.equals("hermes_events");
                long rows = copyTable(from, to, table, !isEvents);
                events += isEvents ? rows : 0;
            }
            to.commit();
            return OptionalLong.of(events);
        } catch (SQLException e) {
            if ("23505".equals(e.getSQLState())) {
                throw new StoreException(postgres + " already holds an event with the same id as one in " + sqlite
                        + clashingId(sqlite, e)
                                .map(id -> ", " + new String(Json.write(id), UTF_8))
                                .orElse("")
                        + ", so nothing was copied. Copy into an empty database");
            }
            throw new StoreException(e);
        }
    }

    /** PostgreSQL names only the key that clashed, which is a hash or a ref. */
    private static Optional<String> clashingId(Database sqlite, SQLException clash) {
        ServerErrorMessage said =
                clash.getNextException() instanceof PSQLException e ? e.getServerErrorMessage() : null;
        Matcher key = CLASHING_KEY.matcher(said == null ? "" : String.valueOf(said.getDetail()));
        if (!key.find()) {
            return Optional.empty();
        }
        try (Connection from = sqlite.connect();
                PreparedStatement query = from.prepareStatement(EVENT_ID)) {
            query.setString(1, key.group(1));
            try (ResultSet row = query.executeQuery()) {
                return row.next() ? Optional.of(row.getString(1)) : Optional.empty();
            }
        } catch (SQLException e) {
            throw new StoreException(e);
        }
    }

    private static Optional<String> owner(Connection store) throws SQLException {
        try (Statement query = store.createStatement();
                ResultSet row = query.executeQuery(
                        Ownership.OWNER.text(Dialect.POSTGRES).sql())) {
            return row.next() ? Optional.of(row.getString(1)) : Optional.empty();
        }
    }

    private static List<String> tables(Connection sqlite) throws SQLException {
        List<String> tables = new ArrayList<>();
        try (Statement query = sqlite.createStatement()) {
            Transaction.readAll(query.executeQuery(TABLES), row -> row.getString(1), tables);
        }
        return tables;
    }

    private static long copyTable(Connection from, Connection to, String table, boolean skipKnown) throws SQLException {
        try (Statement query = from.createStatement();
                ResultSet rows = query.executeQuery("SELECT * FROM " + table)) {
            List<String> columns = new ArrayList<>();
            for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
                columns.add(rows.getMetaData().getColumnName(i));
            }
            String insert = "INSERT INTO %s (%s) VALUES (%s) %s"
                    .formatted(
                            table,
                            String.join(", ", columns),
                            String.join(", ", Collections.nCopies(columns.size(), "?")),
                            skipKnown ? "ON CONFLICT DO NOTHING" : "");
            try (PreparedStatement batch = to.prepareStatement(insert)) {
                return copyRows(rows, columns.size(), batch);
            }
        }
    }

    private static long copyRows(ResultSet rows, int columns, PreparedStatement batch) throws SQLException {
        long copied = 0;
        long bytes = 0;
        for (long row = 1; rows.next(); row++) {
            for (int i = 1; i <= columns; i++) {
                Object value = rows.getObject(i);
                if (value instanceof byte[] blob) {
                    batch.setBytes(i, blob);
                    bytes += blob.length;
                } else {
                    // Untyped text, which PostgreSQL reads as whatever the column holds.
                    batch.setObject(i, Objects.toString(value, null), Types.OTHER);
                }
            }
            batch.addBatch();
            if (row % BATCH_ROWS == 0 || bytes > BATCH_BYTES) {
                copied += IntStream.of(batch.executeBatch()).sum();
                bytes = 0;
            }
        }
        return copied + IntStream.of(batch.executeBatch()).sum();
    }
}

package io.hermes.runtime.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.runtime.store.sql.Database;
import io.hermes.testkit.Postgres;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Whatever the statistics say, no statement reads more pages than its own few rows need. */
class PostgresPlansTest {
    // Storing two events touches up to 80. Reading an index of the backlog by mistake takes hundreds.
    private static final long MOST_PAGES_A_CALL = 140;
    // The driver prepares a statement at its fifth use, and the server then keeps its plan.
    private static final int USES_TO_KEEP_A_PLAN = 6;
    private static final String EMPTY_ALL = """
            DELETE FROM hermes_events; DELETE FROM hermes_envelopes; DELETE FROM hermes_deliveries;
            DELETE FROM hermes_attempts; DELETE FROM hermes_tallies; DELETE FROM hermes_groups; DELETE FROM hermes_members""";
    private static final String PAGES_A_CALL = """
            SELECT query, (shared_blks_hit + shared_blks_read) / calls FROM pg_stat_statements
            WHERE query LIKE '%hermes\\_%'""";

    private static Postgres server;

    private final String url = server.newDatabase();
    private final Database database = Database.postgres(() -> url);
    private final Workload workload = new Workload(database);
    private Connection admin;

    @BeforeAll
    static void startServer() {
        server = new Postgres(Map.of("shared_preload_libraries", "pg_stat_statements", "autovacuum", "off"));
    }

    @AfterAll
    static void stopServer() {
        server.close();
    }

    @BeforeEach
    void migrate() throws SQLException {
        database.migrate();
        admin = DriverManager.getConnection(url);
        execute("CREATE EXTENSION pg_stat_statements");
    }

    @AfterEach
    void close() throws SQLException {
        admin.close();
        database.close();
    }

    @Test
    void tablesThatWereNeverAnalysedFill() throws SQLException {
        fillAndMeasure();
    }

    @Test
    void tablesThatWereAnalysedWhenNewFill() throws SQLException {
        execute("VACUUM ANALYZE");

        fillAndMeasure();
    }

    @Test
    void tablesThatWereAnalysedAfterABacklogDrainedFill() throws SQLException {
        workload.addBacklog();
        execute(EMPTY_ALL);
        // A table with pages and no rows is taken for empty however much it then grows.
        execute("VACUUM (ANALYZE, TRUNCATE false)");

        fillAndMeasure();
    }

    @Test
    void tablesThatWereAnalysedWithOneRowFill() throws SQLException {
        workload.addBacklog();
        for (String table : new String[] {"events", "envelopes", "attempts"}) {
            execute("DELETE FROM hermes_%s WHERE ctid < (SELECT max(ctid) FROM hermes_%s)".formatted(table, table));
        }
        execute("DELETE FROM hermes_deliveries WHERE ctid < (SELECT max(ctid) FROM hermes_deliveries)");
        execute("VACUUM ANALYZE");
        execute(EMPTY_ALL);

        fillAndMeasure();
    }

    @Test
    void tablesThatWereAnalysedFullEmptyAndFillAgain() throws SQLException {
        workload.addBacklog();
        execute("ANALYZE");
        measure(workload);

        execute(EMPTY_ALL);
        // This clears the dead index entries, and keeps the statistics of the columns.
        execute("VACUUM (TRUNCATE false)");
        measure(workload);

        fillAndMeasure();
    }

    private void fillAndMeasure() throws SQLException {
        for (int i = 0; i < USES_TO_KEEP_A_PLAN; i++) {
            workload.run();
        }
        workload.addBacklog();
        measure(workload);
        try (Database newConnections = Database.postgres(() -> url)) {
            newConnections.migrate();
            measure(new Workload(newConnections));
        }
    }

    /** A bad plan is bad each time, unlike clearing an index page or a new connection's reading of the catalog. */
    private void measure(Workload measured) throws SQLException {
        Map<String, Long> fewest = new HashMap<>();
        for (int i = 0; i < 3; i++) {
            pagesByStatement(measured).forEach((statement, pages) -> fewest.merge(statement, pages, Math::min));
        }
        assertThat(fewest).hasSizeGreaterThan(40);
        fewest.values().removeIf(read -> read <= MOST_PAGES_A_CALL);
        assertThat(fewest).as("statements that read too many pages").isEmpty();
    }

    private Map<String, Long> pagesByStatement(Workload measured) throws SQLException {
        execute("SELECT pg_stat_statements_reset()");
        measured.run();
        Map<String, Long> pages = new HashMap<>();
        try (Statement sql = admin.createStatement();
                ResultSet rows = sql.executeQuery(PAGES_A_CALL)) {
            while (rows.next()) {
                pages.merge(rows.getString(1), rows.getLong(2), Math::max);
            }
        }
        return pages;
    }

    private void execute(String statement) throws SQLException {
        try (Statement sql = admin.createStatement()) {
            sql.execute(statement);
        }
    }
}

package io.hermes.runtime.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.runtime.EngineTest;
import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.Statements;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlite.ProgressHandler;
import org.sqlite.SQLiteConnection;

/** SQLite does no more work beside a backlog than without one, whatever statistics its file holds. */
class SqlitePlansTest {
    private static final Statement ONE_ROW = new Statements(EngineTest.class, "tests.sql").get("one-row");

    @TempDir
    Path folder;

    @Test
    void tablesThatWereNeverAnalysedFill() {
        fillAndMeasure();
    }

    @Test
    void tablesThatWereAnalysedWithOneRowFill() throws SQLException {
        try (Database database = open()) {
            new EventLog(database, Clock.systemUTC(), Handover.NONE)
                    .append(List.of(Fixtures.entry("only", Instant.now())), List.of());
        }
        analyseAndEmpty();

        fillAndMeasure();
    }

    @Test
    void tablesThatWereAnalysedFullEmptyAndFillAgain() throws SQLException {
        try (Database database = open()) {
            new Workload(database).addBacklog();
        }
        analyseAndEmpty();

        fillAndMeasure();
    }

    private void analyseAndEmpty() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("hermes.db"));
                var sql = connection.createStatement()) {
            sql.executeUpdate("""
                    ANALYZE; DELETE FROM hermes_events; DELETE FROM hermes_envelopes; DELETE FROM hermes_deliveries;
                    DELETE FROM hermes_attempts; DELETE FROM hermes_tallies; DELETE FROM hermes_groups; DELETE FROM hermes_members""");
        }
    }

    private void fillAndMeasure() {
        try (Database database = open()) {
            var workload = new Workload(database);
            long alone = steps(database, workload);
            workload.addBacklog();

            assertThat(alone).isGreaterThan(100);
            assertThat(steps(database, workload)).isLessThan(alone + Workload.BACKLOG / 50);
        }
    }

    private Database open() {
        Database database = Database.sqlite(folder.resolve("hermes.db"));
        database.migrate();
        return database;
    }

    /** Counts instructions of SQLite, in tens. One thread always gets the same connection from a pool. */
    private static long steps(Database database, Workload workload) {
        var steps = new AtomicLong();
        var counter = new ProgressHandler() {
            @Override
            protected int progress() {
                steps.incrementAndGet();
                return 0;
            }
        };
        for (Database.Purpose purpose : List.of(Database.Purpose.CHORES, Database.Purpose.QUERIES)) {
            database.transaction(
                    purpose,
                    sql -> sql.query(ONE_ROW, Params.none(), row -> {
                        Connection connection = row.getStatement().getConnection();
                        ProgressHandler.setHandler(connection.unwrap(SQLiteConnection.class), 10, counter);
                        return true;
                    }));
        }
        workload.run();
        return steps.get();
    }
}

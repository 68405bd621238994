package io.hermes.bench;

import com.google.common.math.Quantiles;
import io.hermes.testkit.Link;
import io.hermes.testkit.Postgres;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The PostgreSQL that runs share, each with a database of its own. */
public final class Server implements AutoCloseable {
    private static final int WAL_FILES = 160;

    private final Postgres postgres;
    private final Connection control;

    public Server() throws SQLException {
        this(1024);
    }

    Server(int bufferMegabytes) throws SQLException {

        postgres = Cleanup.atExit(new Postgres(Map.of(
                "fsync", "on",
                "shared_buffers", bufferMegabytes + "MB",
                "max_wal_size", "4GB",
                "min_wal_size", "4GB",
                "shared_preload_libraries", "pg_stat_statements")));
        control = DriverManager.getConnection(postgres.newDatabase());
        execute(control, "CREATE EXTENSION pg_stat_statements");
        // The peers' tables take the default, and the default default is slow.
        if (!query("SELECT name FROM pg_settings WHERE name = 'default_toast_compression' AND 'lz4' = ANY (enumvals)")
                .isEmpty()) {
            execute(control, "ALTER ROLE ALL SET default_toast_compression = lz4");
        }
    }

    /** On a server that has run for a while, WAL files are used again. Making one holds up all commits. */
    void makeWalFiles() throws SQLException {
        for (int file = 0; file < WAL_FILES; file++) {
            execute(control, "SELECT pg_logical_emit_message(true, '', ''), pg_switch_wal()");
        }
    }

    /** The machine, and the settings as the server reports them. */
    public String describe() throws SQLException {
        List<String> settings = query("""
                SELECT name || ' ' || current_setting(name) FROM pg_settings
                WHERE name IN ('server_version', 'fsync', 'synchronous_commit', 'shared_buffers', 'max_wal_size')""");
        return Runtime.getRuntime().availableProcessors() + " cores (" + System.getProperty("os.arch") + "), Java "
                + Runtime.version() + ", PostgreSQL: " + String.join(", ", settings);
    }

    public Database newDatabase() throws IOException, SQLException {
        return newDatabase(Duration.ZERO);
    }

    /** A round trip to it takes this long. */
    Database newDatabase(Duration distance) throws IOException, SQLException {
        String url = postgres.newDatabase();
        // Otherwise a run would pay for the dirty pages of the run before.
        execute(control, "CHECKPOINT");
        return new Database(url, distance);
    }

    private List<String> query(String sql) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Statement statement = control.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                values.add(rows.getString(1));
            }
        }
        return values;
    }

    private static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    public void close() throws SQLException {
        control.close();
    }

    /** One run's database. */
    public final class Database implements AutoCloseable {
        private final @Nullable Link link;
        private final String url;
        private final Connection bystander;

        private Database(String url, Duration distance) throws IOException, SQLException {
            this.link = distance.isZero() ? null : new Link(postgres.port(), distance);
            this.url = link == null ? url : url.replace(":" + postgres.port() + "/", ":" + link.port() + "/");
            this.bystander = DriverManager.getConnection(url);
        }

        public String url() {
            return url;
        }

        /** Keeps a snapshot to the end, so that no dead row can be removed. */
        void holdTransaction() throws SQLException {
            execute(bystander, "BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT txid_current()");
        }

        void vacuumAnalyze() throws SQLException {
            execute(bystander, "VACUUM ANALYZE");
        }

        /** The median time of an empty query, which is a little more than the relay holds it. */
        double roundTripMillis() throws SQLException {
            double[] millis = new double[200];
            try (Connection far = DriverManager.getConnection(url)) {
                for (int i = 0; i < millis.length; i++) {
                    long start = System.nanoTime();
                    execute(far, "");
                    millis[i] = (System.nanoTime() - start) / 1e6;
                }
            }
            return Quantiles.median().compute(millis);
        }

        long megabytes() throws SQLException {
            return Long.parseLong(query("SELECT pg_database_size('" + bystander.getCatalog() + "') >> 20")
                    .get(0));
        }

        long walBytes() throws SQLException {
            return Long.parseLong(query("SELECT pg_current_wal_lsn() - '0/0'").get(0));
        }

        long cpuMicros() throws IOException {
            ProcessHandle postmaster = postgres.process();
            return Usage.cpuMicros(
                    Stream.concat(Stream.of(postmaster), postmaster.children()).toList());
        }

        public void resetStatements() throws SQLException {
            execute(control, "SELECT pg_stat_statements_reset()");
        }

        List<String> costliestStatements() throws SQLException {
            return query("""
                    SELECT format('%8s ms %8s calls %9s rows %10s blocks %6s MB WAL  %s', round(total_exec_time), calls,
                      rows, shared_blks_hit + shared_blks_read, round(wal_bytes / 1e6),
                      left(regexp_replace(query, '\\s+', ' ', 'g'), 140))
                    FROM pg_stat_statements ORDER BY total_exec_time DESC LIMIT 8""");
        }

        @Override
        public void close() throws IOException, SQLException {
            String name = bystander.getCatalog();
            bystander.close();
            if (link != null) {
                link.close();
            }
            execute(control, "DROP DATABASE " + name + " WITH (FORCE)");
        }
    }
}

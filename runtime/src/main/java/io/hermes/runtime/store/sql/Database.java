package io.hermes.runtime.store.sql;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.jspecify.annotations.Nullable;

/** PostgreSQL or SQLite, as short transactions. Nothing connects before {@link #migrate}. */
public final class Database implements AutoCloseable {
    private static final Statements SQL = new Statements(Database.class, "database.sql");
    private static final Statement ENCODING = SQL.get("encoding");
    private static final Statement NOW = SQL.get("now");
    private static final Statement FORGET_STATISTICS = SQL.get("forget-statistics");
    private static final int SOCKET_TIMEOUT_SECONDS = 15;
    private static final int DEADLOCK_RETRIES = 3;

    /** Each has connections of its own, so that none can starve another. */
    public enum Purpose {
        INTAKE(4),
        DELIVERY(4),
        LEASES(1),
        CHORES(2),
        QUERIES(4);

        private final int connections;

        Purpose(int connections) {
            this.connections = connections;
        }
    }

    /** The server's time in microseconds, as it was at some moment between two readings of {@link System#nanoTime}. */
    public record Time(long micros, long askedNanos, long answeredNanos) {}

    private final Dialect dialect;
    private final Supplier<String> name;
    private final DataSource source;
    private final DataSource patientSource;
    private final @Nullable SqliteFile file;
    private final Map<Purpose, Pool> pools = new EnumMap<>(Purpose.class);
    private volatile boolean admitted;
    private volatile @Nullable String owner;
    private volatile @Nullable String refusal;

    private Database(
            Dialect dialect,
            Supplier<String> name,
            DataSource source,
            DataSource patientSource,
            @Nullable SqliteFile file) {
        this.dialect = dialect;
        this.name = name;
        this.source = source;
        this.patientSource = patientSource;
        this.file = file;
    }

    public static Database postgres(Supplier<String> url) {
        return postgres(url, Optional.empty());
    }

    /** The same, with a file of CA certificates to verify the server against. */
    public static Database postgres(Supplier<String> url, Optional<Path> authority) {
        Supplier<PostgresUrl> parsed = () -> PostgresUrl.parse(url.get(), authority);
        var source = new PostgresSource(parsed, SOCKET_TIMEOUT_SECONDS);
        var database = new Database(Dialect.POSTGRES, source::where, source, new PostgresSource(parsed, 600), null);
        for (Purpose purpose : Purpose.values()) {
            database.pools.put(purpose, new Pool(purpose.name().toLowerCase(Locale.ROOT), source, purpose.connections));
        }
        return database;
    }

    public static Database sqlite(Path path) {
        var file = new SqliteFile(path);
        var database = new Database(Dialect.SQLITE, file::toString, file.source(), file.source(), file);
        var writer = new Pool("writer", file.source(), 1);
        for (Purpose purpose : Purpose.values()) {
            database.pools.put(
                    purpose,
                    purpose == Purpose.QUERIES ? new Pool("queries", file.source(), purpose.connections) : writer);
        }
        return database;
    }

    public Dialect dialect() {
        return dialect;
    }

    /** Brings the tables up to this version, and lets transactions in whoever owns the store. A runtime does not. */
    public void migrate() {
        migrateTables();
        admitted = true;
    }

    /** Brings the tables up to this version. Several processes may do so at once. */
    public void migrateTables() {
        // A failed connection is explained better by the driver than by Flyway or a pool.
        beforeUse(this::prepare);
        try {
            // A migration may take minutes. Only for one is a silent connection waited for that long.
            Flyway prompt = flyway(source);
            (prompt.info().pending().length == 0 ? prompt : flyway(patientSource)).migrate();
        } catch (FlywayException e) {
            throw new StoreException("cannot migrate " + this + ": " + e.getMessage());
        }
    }

    /** Lets transactions in. Each of them fails, and shuts the rest out, unless this runtime still owns the store. */
    public void admit(String runtime) {
        owner = runtime;
        if (refusal != null) {
            // The URL may have been changed to another store meanwhile.
            pools.values().forEach(Pool::renew);
        }
        refusal = null;
        admitted = true;
    }

    /** Keeps transactions out, because the store is another runtime's. */
    public void refuse(String why) {
        refusal = why;
    }

    /** Why this runtime may not use the store. It outlasts an outage. */
    public Optional<String> refusal() {
        return Optional.ofNullable(refusal);
    }

    public boolean isAdmitted() {
        return admitted && refusal == null;
    }

    /** Runs a transaction whoever owns the store, on a new connection and so where the URL points now. */
    <T> T beforeUse(Function<Sql, T> work) {
        try (Connection connection = source.getConnection()) {
            connection.setAutoCommit(false);
            return run(connection, Purpose.CHORES, work);
        } catch (SQLException e) {
            throw new StoreException(e);
        }
    }

    private boolean prepare(Sql sql) {
        String encoding =
                sql.first(ENCODING, Params.none(), row -> row.getString(1)).orElse("UTF8");
        if (!encoding.equals("UTF8")) {
            throw new StoreException("the database's encoding is " + encoding
                    + ", but events and answers need UTF8. Create one with CREATE DATABASE hermes ENCODING 'UTF8'"
                    + " TEMPLATE template0, and move any data there with pg_dump");
        }
        sql.write(FORGET_STATISTICS, Params.none());
        return true;
    }

    /** Asks the server, also before {@link #migrate} has let transactions in. SQLite has no time of its own. */
    public Optional<Time> time() {
        return run(Purpose.QUERIES, sql -> {
            long asked = System.nanoTime();
            return sql.first(NOW, Params.none(), row -> new Time(row.getLong(1), asked, System.nanoTime()));
        });
    }

    private Flyway flyway(DataSource connections) {
        return Flyway.configure(getClass().getClassLoader())
                .dataSource(connections)
                .locations("classpath:io/hermes/runtime/store/migrations/" + dialect.id())
                .table("hermes_schema_history")
                .baselineOnMigrate(true) // The schema may hold other people's tables.
                .baselineVersion("0")
                .load();
    }

    /** Runs queries that change nothing. On PostgreSQL they must be served by indexes. */
    public <T> T read(Function<Sql, T> work) {
        return transaction(Purpose.QUERIES, work);
    }

    /** Runs a transaction that is not on the event path. On PostgreSQL its statements must be served by indexes. */
    public <T> T write(Function<Sql, T> work) {
        return transaction(Purpose.CHORES, work);
    }

    /** Runs and commits the work, which is run again after a deadlock and so must have no other effects. */
    public <T> T transaction(Purpose purpose, Function<Sql, T> work) {
        String refused = refusal;
        if (refused != null) {
            throw new StoreException(refused);
        }
        if (!admitted) {
            throw new StoreException("the database " + this + " has not been reached yet");
        }
        try {
            return run(purpose, sql -> {
                String runtime = owner;
                if (runtime != null) {
                    Ownership.fence(sql, runtime);
                }
                return work.apply(sql);
            });
        } catch (StoreException e) {
            if (e.isFormerOwner() && refusal == null) {
                refusal = e.getMessage();
            }
            throw e;
        }
    }

    /** The same for work that {@linkplain Sql#assume assumes} something. It gives nothing if that was not so. */
    public <T> Optional<T> attempt(Purpose purpose, Function<Sql, T> work) {
        try {
            return Optional.of(transaction(purpose, work));
        } catch (RefutedException e) {
            return Optional.empty();
        }
    }

    private <T> T run(Purpose purpose, Function<Sql, T> work) {
        for (int deadlocks = 0; ; deadlocks++) {
            try {
                return requireNonNull(pools.get(purpose)).use(connection -> run(connection, purpose, work));
            } catch (StoreException e) {
                if (!e.isDeadlock() || deadlocks == DEADLOCK_RETRIES) {
                    throw e;
                }
            }
        }
    }

    private <T> T run(Connection connection, Purpose purpose, Function<Sql, T> work) throws SQLException {
        Transaction transaction = dialect == Dialect.POSTGRES
                ? new PostgresTransaction(connection, purpose != Purpose.QUERIES)
                : new SqliteTransaction(connection);
        T result = work.apply(transaction);
        transaction.commit();
        return result;
    }

    /** A connection outside the pools, for work that takes minutes. */
    Connection connect() throws SQLException {
        return patientSource.getConnection();
    }

    @Override
    public void close() {
        new HashSet<>(pools.values()).forEach(Pool::close);
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Where the database is, without credentials. */
    @Override
    public String toString() {
        return name.get();
    }
}

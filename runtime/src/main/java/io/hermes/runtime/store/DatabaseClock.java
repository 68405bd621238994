package io.hermes.runtime.store;

import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Dialect;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The database's time, so that pods whose clocks differ agree on when a lease ends. Between two readings of it, this
 * runs on the monotonic clock, so setting the machine's clock changes nothing. The machine's time stands in only until
 * PostgreSQL is first reached. It is also the time of SQLite, which runs in this process.
 */
public final class DatabaseClock extends Clock {
    private static final long TOLERATED_ERROR_MICROS = 100_000;

    private final Database database;
    private final LongSupplier machineMillis;
    // What to add to the monotonic clock.
    private volatile long offsetMicros;
    private final long guessedOffsetMicros;
    private volatile boolean known;

    public DatabaseClock(Database database) {
        this(database, System::currentTimeMillis);
    }

    DatabaseClock(Database database, LongSupplier machineMillis) {
        this.database = database;
        this.machineMillis = machineMillis;
        guessedOffsetMicros = machineOffsetMicros();
        offsetMicros = guessedOffsetMicros;
        known = database.dialect() == Dialect.SQLITE;
    }

    /** Reads the database's time, and follows it where the difference exceeds the error of the measurement. */
    public void synchronize() {
        database.time().ifPresent(time -> {
            long roundTrip = (time.answeredNanos() - time.askedNanos()) / 1000;
            long measured = time.micros() - time.askedNanos() / 1000 - roundTrip / 2;
            if (Math.abs(measured - offsetMicros) > Math.max(roundTrip, TOLERATED_ERROR_MICROS)) {
                offsetMicros = measured;
            }
            known = true;
        });
    }

    /** Marks the times that this gives before it has read the database's, for {@link #errorMillis}. */
    public @Nullable Long guess() {
        return known ? null : guessedOffsetMicros;
    }

    /**
     * How far ahead the times with this mark were. If they are those of a process that has ended, this machine's clock is
     * taken to be as wrong as it was then.
     */
    public long errorMillis(long guess) {

        return ((guess == guessedOffsetMicros ? guess : machineOffsetMicros()) - offsetMicros) / 1000;
    }

    private long machineOffsetMicros() {
        return machineMillis.getAsLong() * 1000 - System.nanoTime() / 1000;
    }

    @Override
    public long millis() {
        return database.dialect() == Dialect.SQLITE
                ? machineMillis.getAsLong()
                : (System.nanoTime() / 1000 + offsetMicros) / 1000;
    }

    @Override
    public Instant instant() {
        return Instant.ofEpochMilli(millis());
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        // Only a source that is not itself a clock gets the default way to add a zone.
        InstantSource source = () -> Instant.ofEpochMilli(millis());
        return source.withZone(zone);
    }
}

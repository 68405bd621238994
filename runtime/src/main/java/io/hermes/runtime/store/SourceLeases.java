package io.hermes.runtime.store;

import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.Statements;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Lets one pod at a time run a collector, and hands the next one its position and what it remembers. */
public final class SourceLeases {
    public static final Duration LASTS = Duration.ofSeconds(15);

    static final Statements SQL = new Statements(SourceLeases.class, "sources.sql");
    private static final Statement TAKE = SQL.get("take");
    private static final Statement RENEW = SQL.get("renew");
    private static final Statement RELEASE = SQL.get("release");
    private static final Statement HOLDS = SQL.get("holds");
    private static final Statement ABANDONED = SQL.get("abandoned");
    private static final Statement REMOVE = SQL.get("remove");

    /**
     * A lease as it was taken.
     *
     * @param fence tells this holder from every other
     * @param position as the last holder committed it, or empty
     */
    public record Held(String collector, long fence, String position) {
        Params key() {
            return Params.of("collector", collector).and("fence", fence);
        }
    }

    private final Database database;
    private final Clock clock;
    private long lastSweptAt;

    public SourceLeases(Database database, Clock clock) {
        this.database = database;
        this.clock = clock;
    }

    /** Takes the lease, unless it is held. */
    public Optional<Held> take(String collector) {
        long fence = new SecureRandom().nextLong() | 1;
        return run(sql -> sql.first(
                TAKE,
                fromNow(Params.of("collector", collector).and("fence", fence)),
                row -> new Held(collector, fence, row.getString(1))));
    }

    /** Tells false if another has taken it. */
    public boolean renew(Held lease) {
        return run(sql -> sql.first(RENEW, fromNow(lease.key()), row -> true).isPresent());
    }

    public void release(Held lease) {
        run(sql -> {
            sql.write(RELEASE, fromNow(lease.key()));
            return true;
        });
    }

    /** What is remembered under these keys, or nothing if another has taken the lease. */
    public Optional<List<Remembered>> recall(Held lease, Collection<String> keys) {
        return whileHeld(lease, sql -> RememberedRows.read(sql, lease.collector(), keys));
    }

    /** The keys that follow one, in order, or nothing if another has taken the lease. */
    public Optional<List<String>> keysAfter(Held lease, String key, int count) {
        return whileHeld(lease, sql -> RememberedRows.keysAfter(sql, lease.collector(), key, count));
    }

    /**
     * Forgets a page of what a collector remembered that no pod has run for so long, and tells whether there is more.
     * The time counts back from the sweep before, so that after an outage every pod has had its turn.
     */
    public boolean sweep(Duration keptFor) {
        Params times = Params.of("before", lastSweptAt - keptFor.toMillis());
        boolean more = database.write(sql -> {
            Optional<String> collector = sql.first(ABANDONED, times, row -> row.getString(1));
            collector.ifPresent(name -> {
                if (!RememberedRows.forgetPage(sql, name)) {
                    sql.write(REMOVE, Params.of("collector", name));
                }
            });
            return collector.isPresent();
        });
        if (!more) {
            lastSweptAt = clock.millis();
        }
        return more;
    }

    /** The fence is read last: a lease never returns, so it held during the read. */
    private <T> Optional<T> whileHeld(Held lease, Function<Sql, T> read) {
        return run(sql -> {
            T found = read.apply(sql);
            return sql.first(HOLDS, lease.key(), row -> found);
        });
    }

    private Params fromNow(Params params) {
        long now = clock.millis();
        return params.and("now", now).and("ends_at", now + LASTS.toMillis());
    }

    private <T> T run(Function<Sql, T> work) {
        return database.transaction(Database.Purpose.DELIVERY, work);
    }
}

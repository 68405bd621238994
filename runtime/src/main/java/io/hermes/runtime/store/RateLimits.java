package io.hermes.runtime.store;

import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Statement;
import java.time.Clock;

/** Hands out an executor's calls to all pods from one row. */
public final class RateLimits {
    private static final Statement LOCK = Retention.SQL.get("lock-rate");
    private static final Statement SET = Retention.SQL.get("set-rate");

    private static final Statement GIVE_BACK = Retention.SQL.get("give-back-rate");

    private final Database database;
    private final Clock clock;

    public RateLimits(Database database, Clock clock) {
        this.database = database;
        this.clock = clock;
    }

    public Rate.Grant take(String executor, Rate rate, int wanted) {
        return database.transaction(Database.Purpose.DELIVERY, sql -> {
            long nextAt = sql.first(LOCK, Params.of("executor", executor), row -> row.getLong(1))
                    .orElseThrow();
            Rate.Grant grant = rate.grant(wanted, nextAt, clock.millis() * 1000);
            sql.write(SET, Params.of("executor", executor).and("next_at", grant.nextAt()));
            return grant;
        });
    }

    /** Returns the last calls of a grant, which were not made. */
    public void giveBack(String executor, Rate rate, Rate.Grant grant, int unused) {
        Params params = Params.of("executor", executor)
                .and("next_at", grant.nextAt())
                .and("earlier", grant.nextAt() - unused * rate.spacing());
        database.transaction(Database.Purpose.DELIVERY, sql -> {
            sql.write(GIVE_BACK, params);
            return true;
        });
    }
}

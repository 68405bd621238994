package io.hermes.runtime.store;

import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.Statements;
import java.time.Clock;
import java.time.Duration;

/** Which versions of the rules the pods are running. */
public final class RuleRevisions {
    private static final Statements SQL = new Statements(RuleRevisions.class, "revisions.sql");
    private static final Statement ANNOUNCE = SQL.get("announce");
    private static final Statement FORGET = SQL.get("forget");
    private static final Statement NEWEST = SQL.get("newest");
    private static final Duration RUNNING_FOR = Duration.ofSeconds(15);
    private static final Duration KEPT_FOR = Duration.ofMinutes(10);

    /** The highest revision with the same routes and executors, and the highest that a pod has announced lately. */
    public record Seen(long newestSame, long newestRunning) {}

    private final Database database;
    private final Clock clock;

    public RuleRevisions(Database database, Clock clock) {
        this.database = database;
        this.clock = clock;
    }

    /** Says that a pod runs this revision now. The fingerprint is a hash of its routes and executors. */
    public Seen announce(long revision, long fingerprint) {
        long now = clock.millis();
        Params params = Params.of("revision", revision)
                .and("fingerprint", fingerprint)
                .and("now", now)
                .and("running_since", now - RUNNING_FOR.toMillis())
                .and("kept_since", now - KEPT_FOR.toMillis());
        return database.transaction(Database.Purpose.DELIVERY, sql -> {
            sql.write(ANNOUNCE, params);
            sql.write(FORGET, params);
            return sql.first(NEWEST, params, row -> new Seen(row.getLong(1), row.getLong(2)))
                    .orElseThrow();
        });
    }
}

package io.hermes.runtime.store;

import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.UUID;

/** What the store knows about erasures, for the copies that lie outside an erased event's own transaction. */
public final class Erasures {
    /** Ends the note on the cancelled deliveries of an event that nobody asked to erase. */
    public static final String WHY_DERIVED =
            ", because it may hold an erased event's content. Unless its parent is erased, replaying that emits it anew";

    private static final Statement RECORD = Erasure.SQL.get("record");
    private static final Statement RECORDED = Erasure.SQL.get("recorded");
    private static final Statement CHILDREN = Erasure.SQL.get("children");
    private static final Statement DUE = Erasure.SQL.get("due");
    private static final Statement DELETE_DUE = Erasure.SQL.get("delete-due");
    private static final Statement FAILURES = Erasure.SQL.get("failures");
    private static final Statement WITH_ID = Erasure.SQL.get("with-id");
    private static final long DAY_MILLIS = Duration.ofDays(1).toMillis();

    /** A call that did not succeed. */
    public record Failure(String executor, long endedAt) {}

    private final Database database;

    public Erasures(Database database) {
        this.database = database;
    }

    static void record(Sql sql, long now, Instant oldestEvent) {
        sql.write(RECORD, Params.of("day", now / DAY_MILLIS).and("now", now).and("oldest", oldestEvent.toEpochMilli()));
    }

    /** Whether an event that had arrived by one time may have been erased since another. */
    public boolean anySince(Instant since, Instant arrivedBy) {
        return database.read(sql -> anySince(sql, since, arrivedBy));
    }

    static boolean anySince(Sql sql, Instant since, Instant arrivedBy) {
        Params times = Params.of("day", since.toEpochMilli() / DAY_MILLIS)
                .and("since", since.toEpochMilli())
                .and("arrived_by", arrivedBy.toEpochMilli());
        return sql.first(RECORDED, times, row -> true).isPresent();
    }

    /** Finds who shared a batch with these events under the first release. Call it before they are erased. */
    public void rememberOldBatches(Collection<UUID> events) {
        OldBatchAnswers.remember(database, events);
    }

    /** The events that these emitted. */
    public List<UUID> children(Collection<UUID> parents) {
        return database.write(
                sql -> sql.query(CHILDREN, EventRows.REFS.of(parents), row -> EventRows.uuid(row, "ref")));
    }

    /** Some of the events that may hold what was erased. They are given until they are {@link #done}. */
    public List<UUID> due(int count) {
        return database.write(sql -> sql.query(DUE, Params.of("count", count), row -> EventRows.uuid(row, "event")));
    }

    public void done(Collection<UUID> events) {
        database.write(sql -> {
            sql.write(DELETE_DUE, EventRows.REFS.of(events));
            return true;
        });
    }

    public List<Failure> failures(Collection<UUID> events) {
        return database.write(sql -> sql.query(
                FAILURES,
                EventRows.REFS.of(events),
                row -> new Failure(row.getString("executor"), row.getLong("ended_at"))));
    }

    /** A collector's events with this id. */
    public List<StoredEvent> withId(String collector, String id) {
        Params range = Params.of("first", Refs.firstIdentity(id)).and("last", Refs.lastIdentity(id));
        return database
                .write(sql -> EventRows.read(sql, sql.query(WITH_ID, range, row -> EventRows.uuid(row, "ref"))))
                .stream()
                .filter(stored -> stored.event().collector().equals(collector)
                        && stored.event().id().equals(id))
                .toList();
    }
}

package io.hermes.runtime.store;

import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** What the store knows about erasures, for the copies that lie outside an erased event's own transaction. */
public final class Erasures {
    private static final Statement RECORD = Erasure.SQL.get("record");
    private static final Statement RECORDED = Erasure.SQL.get("recorded");
    private static final Statement CHILDREN = Erasure.SQL.get("children");
    private static final Statement SIBLINGS = Erasure.SQL.get("siblings");
    private static final Statement NEIGHBOURS = Erasure.SQL.get("batch-neighbours");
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
        Params times = Params.of("day", since.toEpochMilli() / DAY_MILLIS)
                .and("since", since.toEpochMilli())
                .and("arrived_by", arrivedBy.toEpochMilli());
        return database.read(sql -> sql.first(RECORDED, times, row -> true)).isPresent();
    }

    /** Erases repeats, and leaves the events that they repeat. */
    public void eraseRepeats(List<RepeatRows.Listed> repeats, Instant now) {
        if (!repeats.isEmpty()) {
            database.write(sql -> {
                Erasure.eraseRepeats(sql, repeats, now.toEpochMilli());
                return true;
            });
        }
    }

    /** The events that these emitted. */
    public List<UUID> children(Collection<UUID> parents) {
        return database.write(
                sql -> sql.query(CHILDREN, EventRows.REFS.of(parents), row -> EventRows.uuid(row, "ref")));
    }

    /** The other events that could read these: in an envelope, or in the answer to a batch. */
    public Set<UUID> readers(Collection<UUID> events) {
        return database.write(sql -> {
            Set<UUID> envelopes = Set.copyOf(
                    sql.query(Envelopes.HOLDING, EventRows.REFS.of(events), row -> EventRows.uuid(row, "envelope")));
            Set<UUID> readers =
                    new HashSet<>(sql.query(SIBLINGS, EventRows.REFS.of(envelopes), row -> EventRows.uuid(row, "ref")));
            readers.addAll(sql.query(NEIGHBOURS, EventRows.REFS.of(events), row -> EventRows.uuid(row, "ref")));
            events.forEach(readers::remove);
            return readers;
        });
    }

    /** Without their envelopes. */
    public List<StoredEvent> read(Collection<UUID> events) {
        return database.write(sql -> sql.query(EventRows.BY_REF, EventRows.REFS.of(events), EventRows::read));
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

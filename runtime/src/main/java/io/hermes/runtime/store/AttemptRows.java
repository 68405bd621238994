package io.hermes.runtime.store;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import io.hermes.rules.engine.Attempt;
import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Note;
import io.hermes.runtime.store.sql.Columns;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;

/** Writes the history of deliveries. */
final class AttemptRows {
    private static final Statement INSERT = DeliveryRows.SQL.get("insert-attempts");
    private static final Statement INSERT_LATE = DeliveryRows.SQL.get("insert-late-attempts");

    /** The fence makes the row's key, so that an attempt that is sent twice is stored once. */
    private record Row(Note note, long fence) {
        Attempt attempt() {
            return note.attempt();
        }
    }

    private static final Columns<Row> COLUMNS = new Columns<Row>()
            .uuid("event", row -> row.note().event())
            .text("route", row -> row.note().task().route())
            .text("action", row -> row.note().task().action())
            .text("executor", row -> row.note().task().executor())
            .number("fence", Row::fence)
            .number("replay", row -> row.note().replay())
            .number("started_at", row -> row.attempt().startedAt())
            .number("duration_ms", row -> Math.min(row.attempt().durationMillis(), Integer.MAX_VALUE))
            .number("number", row -> row.attempt().number())
            .text("outcome", row -> row.attempt().outcome().stored())
            .text("reason", row -> EventRows.storable(row.attempt().reason()))
            .text("message", row -> EventRows.storable(row.attempt().message()))
            .bytes("output", row -> row.attempt().output());

    private AttemptRows() {}

    /** Records changes that were applied, and further notes. */
    static void insert(Sql sql, List<Change> applied, List<Note> notes) {
        List<Row> rows = attempts(applied);
        applied.forEach(change -> change.skipped().forEach(note -> rows.add(loose(note))));
        notes.forEach(note -> rows.add(loose(note)));
        sql.write(INSERT, COLUMNS.of(rows));
    }

    /** A call is a fact, also when its owner turns out to be stale. Only these can have been recorded before. */
    static void insertLate(Sql sql, List<Change> late) {
        sql.write(
                INSERT_LATE,
                COLUMNS.of(attempts(withoutQuotes(sql, late)).stream()
                        .filter(row -> row.attempt().number() > 0)
                        .toList()));
    }

    /** A delivery may have been taken from its owner because an answer that it sent on was erased. */
    private static List<Change> withoutQuotes(Sql sql, List<Change> late) {
        Set<UUID> inChains = late.stream()
                .map(Change::before)
                .filter(then -> then.progress().size() > 0)
                .map(Delivery::event)
                .collect(Collectors.toSet());
        ListMultimap<UUID, Delivery> now = Multimaps.index(DeliveryRows.ofEvents(sql, inChains), Delivery::event);
        return late.stream()
                .map(change ->
                        keptItsAnswers(change.before(), now.get(change.before().event()))
                                ? change
                                : change.withAttempt(Attempt::withoutText))
                .toList();
    }

    private static boolean keptItsAnswers(Delivery then, List<Delivery> now) {
        if (then.origin().gathered()) {
            return false; // It may have been taken from its owner because a member was erased.
        }
        return then.progress().size() == 0
                || now.stream()
                        .anyMatch(row -> row.task().equals(then.task())
                                && row.progress().size() >= then.progress().size());
    }

    private static List<Row> attempts(List<Change> changes) {
        List<Row> rows = new ArrayList<>(changes.size());
        for (Change change : changes) {
            Delivery of = change.before();
            Attempt attempt = change.attempt();
            if (attempt != null) {
                // A note, such as a cancellation, must not take the key of a call that is still under way.
                rows.add(new Row(
                        new Note(of.event(), of.task(), of.tries().replay(), attempt),
                        attempt.number() == 0 ? -of.fence() : of.fence()));
            }
        }
        return rows;
    }

    private static Row loose(Note note) {
        return new Row(note, -ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE));
    }
}

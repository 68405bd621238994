package io.hermes.runtime.jobs;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.hermes.rules.engine.RequestOutcome;
import io.hermes.rules.engine.Seen;
import io.hermes.rules.engine.Undo;
import io.hermes.runtime.history.Names;
import io.hermes.runtime.history.RefRange;
import io.hermes.runtime.store.EventRows;
import io.hermes.runtime.store.Flow;
import io.hermes.runtime.store.sql.Columns;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One event of a selection, and how it has fared.
 *
 * @param outcome null until the job reaches it
 * @param detail until then, the state that was seen; while it waits, how to put it back
 */
public record SelectedEvent(UUID ref, @Nullable RequestOutcome outcome, byte[] detail) {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Statement INSERT = SelectionRows.SQL.get("insert-events");
    private static final Statement DELETE = SelectionRows.SQL.get("delete-events");
    private static final Statement OLDEST = SelectionRows.SQL.get("oldest-events");
    private static final Statement NEWEST = SelectionRows.SQL.get("newest-events");
    private static final Columns<SelectedEvent> COLUMNS = new Columns<SelectedEvent>()
            .uuid("event", SelectedEvent::ref)
            .text("outcome", event -> stored(event.outcome()))
            .bytes("detail", SelectedEvent::detail);

    /** What a job replaced. The flow is the one from before a reroute. */
    record Replaced(Undo undo, @Nullable Flow flow) {}

    static SelectedEvent seen(UUID ref, Seen seen) {
        return new SelectedEvent(ref, null, seen.stored());
    }

    static SelectedEvent with(UUID ref, RequestOutcome outcome) {
        return new SelectedEvent(ref, outcome, new byte[0]);
    }

    static SelectedEvent waiting(UUID ref, Replaced replaced) {
        try {
            return new SelectedEvent(ref, RequestOutcome.WAITING, JSON.writeValueAsBytes(replaced));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Seen seen() {
        return Seen.parse(detail);
    }

    Replaced replaced() {
        try {
            return JSON.readValue(detail, Replaced.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void insert(Sql sql, UUID selection, List<SelectedEvent> events) {
        sql.write(INSERT, COLUMNS.of(events).and("selection", selection));
    }

    /** Gives new outcomes to those of the events that still have the outcome {@code from}, and returns those. */
    static List<SelectedEvent> move(
            Sql sql, UUID selection, @Nullable RequestOutcome from, List<SelectedEvent> events) {
        Set<UUID> found = new HashSet<>(sql.query(
                DELETE,
                COLUMNS.of(events).and("selection", selection).and("from", stored(from)),
                row -> EventRows.uuid(row, "event")));
        List<SelectedEvent> moved =
                events.stream().filter(event -> found.contains(event.ref())).toList();
        insert(sql, selection, moved);
        return moved;
    }

    /** The first of those with this outcome, from the end at which the range begins. */
    static List<SelectedEvent> first(
            Sql sql, UUID selection, @Nullable RequestOutcome outcome, RefRange range, int count) {
        return sql.query(
                range.newestFirst() ? NEWEST : OLDEST,
                Params.of("selection", selection)
                        .and("outcome", stored(outcome))
                        .and("beyond", range.newestFirst() ? range.before() : range.after())
                        .and("count", count),
                row -> new SelectedEvent(
                        EventRows.uuid(row, "event"),
                        outcome,
                        requireNonNullElse(row.getBytes("detail"), new byte[0])));
    }

    private static String stored(@Nullable RequestOutcome outcome) {
        return outcome == null ? "" : Names.of(outcome);
    }
}

package io.hermes.runtime.history;

import static java.util.Objects.requireNonNull;

import io.hermes.rules.engine.EventStatus;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.BodyText;
import io.hermes.rules.event.Event;
import io.hermes.rules.explain.Redaction;
import io.hermes.runtime.store.EventRows;
import io.hermes.runtime.store.StoredEvent;
import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.Statements;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * Reads bodies as a Viewer sees them, for one request. Searches and previews get bodies from nowhere else, and never
 * before they are redacted, so neither a match, a cursor nor the time taken tells whether a guess was right.
 */
final class ShownBodies {
    private static final Statements SQL = new Statements(ShownBodies.class, "bodies.sql");
    private static final Statement NEWEST = SQL.get("newest");
    private static final Statement OLDEST = SQL.get("oldest");
    private static final Statement BY_REF = SQL.get("by-ref");

    private static final long BYTES_AT_ONCE = 2 << 20;

    private final Database database;
    private final History history;
    private final Redactions redactions;
    private final Map<List<String>, Redaction> compiled = new HashMap<>();

    ShownBodies(Database database, History history, Redactions redactions) {
        this.database = database;
        this.history = history;
        this.redactions = redactions;
    }

    /** The first {@code count} in the range, in its order. */
    List<BodyStart> starts(RefRange range, int count) {
        return database.read(sql -> sql.query(
                range.newestFirst() ? NEWEST : OLDEST,
                Params.of("after", range.after())
                        .and("before", range.before())
                        .and("count", count)
                        .and("bytes", BodyStart.BYTES),
                BodyStart::read));
    }

    List<BodyStart> starts(List<UUID> refs, Comparator<UUID> order) {
        return database
                .read(sql -> sql.query(BY_REF, EventRows.REFS.of(refs).and("bytes", BodyStart.BYTES), BodyStart::read))
                .stream()
                .sorted(Comparator.comparing(BodyStart::ref, order))
                .toList();
    }

    /** What is hidden in the start of a body, unless that takes the whole event to tell. */
    Optional<Redaction> redaction(BodyStart start) {
        return redactions.pathsOfBodyAlone(start).map(this::compile);
    }

    static Event shown(BodyStart start, Redaction redaction) {
        Event event = start.event();
        return (redaction.hidesAnything() && !start.undecodable()
                        ? redaction.quickBody(event.body())
                        : Optional.<Body>empty())
                .map(body -> event.withContent(event.headers(), event.query(), body, null))
                .orElseGet(() -> readable(redaction, start.undecodable(), event));
    }

    /** Splits events into runs that can be read whole together. */
    static List<List<ListedEvent>> inPortions(List<ListedEvent> events) {
        List<List<ListedEvent>> portions = new ArrayList<>();
        long bytes = BYTES_AT_ONCE;
        for (ListedEvent event : events) {
            if (bytes >= BYTES_AT_ONCE) {
                portions.add(new ArrayList<>());
                bytes = 0;
            }
            portions.get(portions.size() - 1).add(event);
            bytes += weight(event);
        }
        return portions;
    }

    /** The bytes that are handled for a whole event. Its repeats' size is not known beforehand. */
    static long weight(ListedEvent event) {
        return event.size() + event.envelopeSize() + (event.repeated() ? BYTES_AT_ONCE / 16 : 0);
    }

    /** Gives the action each event of one portion whole, and after it its kept repeats, if those are wanted. */
    void readWhole(List<ListedEvent> portion, boolean withRepeats, BiConsumer<ListedEvent, List<Event>> action) {
        Map<UUID, ListedEvent> byRef = new HashMap<>();
        portion.forEach(listed -> byRef.put(listed.ref(), listed));
        for (StoredEvent stored : history.read(byRef.keySet())) {
            ListedEvent listed = requireNonNull(byRef.get(stored.ref()));
            Event first = readable(
                    compile(redactions.paths(listed)), listed.status() == EventStatus.UNDECODABLE, stored.event());
            Stream<Event> repeats = withRepeats && listed.repeated() && !listed.erased()
                    ? history.repeats(listed.ref(), stored.event()).stream()
                            .map(repeat -> compile(redactions.paths(listed, repeat.event()))
                                    .apply(repeat.event()))
                    : Stream.empty();
            action.accept(listed, Stream.concat(Stream.of(first), repeats).toList());
        }
    }

    private Redaction compile(List<String> paths) {
        return paths.isEmpty() ? Redaction.NONE : compiled.computeIfAbsent(paths, Redaction::new);
    }

    private static Event readable(Redaction redaction, boolean undecodable, Event event) {
        if (redaction.hidesAnything()) {
            return undecodable ? redaction.applyToUndecodable(event) : redaction.apply(event);
        }
        return event.withContent(event.headers(), event.query(), BodyText.inflated(event.body()), event.envelope());
    }
}

package io.hermes.runtime.store;

import static java.util.Objects.requireNonNull;

import io.hermes.rules.event.Body;
import io.hermes.rules.event.ElementRemoval;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Json;
import io.hermes.runtime.store.sql.Columns;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.Statements;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Duplicates that came with another body, to rows and back. */
public final class RepeatRows {
    /** The most that are kept of one event. */
    public static final int MOST = 100;
    /** The most bytes that they have together. The first is kept whatever its size. */
    public static final int MOST_BYTES = 8 << 20;
    // Every element of a split may be a repeat, and each has its own copy.
    private static final int LARGEST_ENVELOPE = 8 << 10;

    private static final Statements SQL = new Statements(RepeatRows.class, "repeats.sql");
    private static final Statement COUNT = SQL.get("count");
    private static final Statement NOT_KEPT = SQL.get("not-kept");
    private static final Statement ROOM = SQL.get("room");
    private static final Statement INSERT = SQL.get("insert");
    private static final Statement OF_EVENT = SQL.get("of-event");
    private static final Statement MARK_SENT = SQL.get("mark-sent");
    private static final Statement TAKE_ORPHANS = SQL.get("take-orphans");
    private static final Statement DELETE_UNSENT = SQL.get("delete-unsent");
    private static final Statement SENT_COPIES = SQL.get("sent-copies");
    private static final Statement WITH_KEY = SQL.get("with-key");
    private static final Statement TAKE_RESENT = SQL.get("take-resent-elements");
    private static final Statement EMPTY = SQL.get("empty");
    private static final Statement DELETE = SQL.get("delete");

    /**
     * A kept repeat, as the event that it would have been.
     *
     * @param of the event that it repeats
     * @param sentAs the event that a person has made of it
     */
    public record Repeat(
            UUID of, UUID ref, Event event, @Nullable UUID sentAs) {}

    /** A kept repeat, without what it carries. */
    public record Listed(UUID of, UUID ref, boolean sent) {}

    private record Key(UUID of, String key) {}

    record Candidate(UUID of, Entry entry) {}

    private record Content(UUID of, String digest) {}

    private record Row(Content content, UUID ref, Event event, byte[] headers, byte @Nullable [] envelope) {
        long size() {
            return (long) event.body().bytes().length + headers.length + (envelope == null ? 0 : envelope.length);
        }
    }

    private record Used(long count, long bytes) {
        boolean hasRoomFor(Row row) {
            return count == 0 || (count < MOST && bytes + row.size() <= MOST_BYTES);
        }
    }

    private record Room(Content content, Used used, boolean kept, String key, boolean keyErased) {}

    private static final Columns<Map.Entry<UUID, Integer>> COUNTS = new Columns<Map.Entry<UUID, Integer>>()
            .uuid("event", Map.Entry::getKey)
            .number("count", Map.Entry::getValue);

    private static final Columns<Row> COLUMNS = new Columns<Row>()
            .uuid("event", row -> row.content().of())
            .uuid("ref", Row::ref)
            .text("digest", row -> row.content().digest())
            .number("size", Row::size)
            .number("received_at", row -> row.event().receivedAt().toEpochMilli())
            .number("priority", row -> row.event().priority())
            .number("hops", row -> row.event().hops())
            .text("key", row -> row.event().key())
            .text("content_type", row -> row.event().body().storedType())
            .bytes("redact", row -> Json.write(row.event().redact()))
            .bytes("headers", Row::headers)
            .bytes("query", row -> Json.write(row.event().query()))
            .bytes("envelope", Row::envelope)
            .bytes("body", row -> row.event().body().bytes());

    private RepeatRows() {}

    /** Keeps each body once, while there is room, and counts the rest. The result is by the entries' refs. */
    static Map<UUID, Placed> keep(Sql sql, List<Candidate> candidates) {
        List<Row> rows = rows(candidates);
        // Adding nothing locks the counts, so that two pods cannot both take the last room.
        Map<UUID, Integer> nothing = new TreeMap<>();
        candidates.forEach(candidate -> nothing.put(candidate.of(), 0));
        sql.write(COUNT, COUNTS.of(nothing.entrySet()));

        Map<UUID, Used> used = new HashMap<>();
        Set<Content> kept = new HashSet<>();
        Set<Key> erased = new HashSet<>();
        for (Room room : sql.query(ROOM, COLUMNS.of(rows), RepeatRows::room)) {
            used.put(room.content().of(), room.used());
            if (room.keyErased()) {
                erased.add(new Key(room.content().of(), room.key()));
            }
            if (room.kept()) {
                kept.add(room.content());
            }
        }
        Map<UUID, Integer> notKept = new HashMap<>();
        List<Row> added = new ArrayList<>();
        Map<UUID, Placed> placements = new HashMap<>();
        for (Row row : rows) {
            UUID of = row.content().of();
            // An erased body may have been any, so none with its key may bring it back.
            if (!kept.contains(row.content())
                    && erased.contains(new Key(of, row.event().key()))) {
                placements.put(row.ref(), new Placed(of, Placed.Repeat.ERASED));
                continue;
            }
            Used before = requireNonNull(used.get(of));
            if (before.hasRoomFor(row) && kept.add(row.content())) {
                added.add(row);
                used.put(of, new Used(before.count() + 1, before.bytes() + row.size()));
            }
            boolean isKept = kept.contains(row.content());
            if (!isKept) {
                notKept.merge(of, 1, Integer::sum);
            }
            placements.put(row.ref(), new Placed(of, isKept ? Placed.Repeat.KEPT : Placed.Repeat.COUNTED));
        }
        sql.write(INSERT, COLUMNS.of(added));
        sql.write(COUNT, COUNTS.of(notKept.entrySet()));
        return placements;
    }

    private static List<Row> rows(List<Candidate> candidates) {
        Map<UUID, byte[]> envelopes = new HashMap<>();
        List<Row> rows = new ArrayList<>();
        for (Candidate candidate : candidates) {
            Event event = candidate.entry().event();
            UUID envelope = candidate.entry().stored().envelope();
            rows.add(new Row(
                    new Content(candidate.of(), Holder.digest(event.body().bytes())),
                    candidate.entry().ref(),
                    event,
                    Json.write(event.headers()),
                    envelope == null ? null : envelopes.computeIfAbsent(envelope, ref -> outline(event))));
        }
        return rows;
    }

    /** An envelope holds other events, whose erasure would not reach a copy here. */
    private static byte[] outline(Event event) {
        byte[] outline = ElementRemoval.withoutSiblings(requireNonNull(event.envelope()), event.body())
                .bytes();
        return outline.length <= LARGEST_ENVELOPE ? outline : Json.write(Map.of());
    }

    private static Room room(ResultSet row) throws SQLException {
        return new Room(
                new Content(EventRows.uuid(row, "event"), row.getString("digest")),
                new Used(row.getLong("count"), row.getLong("bytes")),
                row.getLong("same") > 0,
                row.getString("key"),
                row.getLong("erased") > 0);
    }

    /** The kept repeats of an event, oldest first. */
    public static List<Repeat> read(Sql sql, UUID ref, Event first) {
        return sql.query(OF_EVENT, Params.of("event", ref), row -> {
            byte[] envelope = row.getBytes("envelope");
            var event = new Event(
                    first.id(),
                    first.type(),
                    first.collector(),
                    first.source(),
                    row.getString("key"),
                    row.getInt("priority"),
                    Instant.ofEpochMilli(row.getLong("received_at")),
                    EventRows.texts(row.getBytes("headers")),
                    EventRows.texts(row.getBytes("query")),
                    Body.of(row.getBytes("body"), row.getString("content_type")),
                    envelope == null ? null : Body.of(envelope, Body.JSON),
                    null,
                    row.getInt("hops"),
                    EventRows.redact(row));
            return new Repeat(ref, EventRows.uuid(row, "ref"), event, EventRows.optionalUuid(row, "sent_as"));
        });
    }

    /** How many repeats of an event found no room. */
    public static long notKept(Sql sql, UUID ref) {
        return sql.first(NOT_KEPT, Params.of("event", ref), row -> row.getLong(1))
                .orElse(0L);
    }

    /** Tells false if it has been sent or removed since it was read. */
    static boolean markSent(Sql sql, Repeat repeat, UUID sentAs) {
        Params key = Params.of("event", repeat.of()).and("ref", repeat.ref());
        return sql.first(MARK_SENT, key.and("sent_as", sentAs), row -> true).isPresent();
    }

    /** The first repeats with this key between two refs. */
    public static List<Listed> withKey(Sql sql, String key, UUID after, UUID before, int count) {
        return sql.query(
                WITH_KEY,
                Params.of("key", key).and("after", after).and("before", before).and("count", count),
                row -> listed(row, row.getObject("sent_as") != null));
    }

    private static Listed listed(ResultSet row, boolean sent) throws SQLException {
        return new Listed(EventRows.uuid(row, "event"), EventRows.uuid(row, "ref"), sent);
    }

    /** Removes what repeats carry, also from the messages that they were split from, which it names. */
    static Set<UUID> empty(Sql sql, List<Listed> repeats) {
        Set<UUID> envelopes = new HashSet<>();
        for (Listed repeat : repeats) {
            Params key = Params.of("event", repeat.of()).and("ref", repeat.ref());
            for (Map.Entry<UUID, byte[]> element : sql.query(
                    TAKE_RESENT, key, row -> Map.entry(EventRows.uuid(row, "envelope"), row.getBytes("body")))) {
                Envelopes.takeOut(sql, element.getKey(), List.of(element.getValue()));
                envelopes.add(element.getKey());
            }
            sql.write(EMPTY, key);
        }
        return envelopes;
    }

    /**
     * Erases the repeats of these events, and those that were sent as one of them. A sent one leaves an empty row, which
     * tells its event from those that the first emitted.
     */
    static Set<UUID> erase(Sql sql, Collection<UUID> events) {
        sql.write(DELETE_UNSENT, EventRows.REFS.of(events));
        return empty(sql, sql.query(SENT_COPIES, EventRows.REFS.of(events), row -> listed(row, true)));
    }

    /** Removes the repeats of the events in the range that are gone. */
    static void deleteOrphans(Sql sql, Params range) {
        sql.write(DELETE, EventRows.REFS.of(sql.query(TAKE_ORPHANS, range, row -> EventRows.uuid(row, "event"))));
    }
}

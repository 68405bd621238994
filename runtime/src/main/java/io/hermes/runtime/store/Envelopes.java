package io.hermes.runtime.store;

import com.google.common.collect.ImmutableMap;
import com.google.common.primitives.Bytes;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.ElementRemoval;
import io.hermes.runtime.store.sql.Columns;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.Statements;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** Takes erased elements out of the messages that they were split from. */
final class Envelopes {
    private static final Statement HOLDING = Erasure.SQL.get("envelopes-holding");
    private static final Statement ELEMENTS = Erasure.SQL.get("elements");
    private static final Statement READ = new Statements(Envelopes.class, "events.sql").get("envelope");
    private static final Statement SET = Erasure.SQL.get("set-envelope");
    private static final Statement EMPTY_UNUSED = Erasure.SQL.get("empty-unused-envelopes");
    private static final Statement SIZES = Erasure.SQL.get("envelope-sizes");
    private static final Statement INSERT_RESENT = Erasure.SQL.get("insert-resent-elements");
    static final Statement DELETE_RESENT = Erasure.SQL.get("delete-resent-elements");

    /** An element of an envelope that is a duplicate of this event. */
    record Resent(UUID event, UUID envelope, byte[] body) {}

    private static final Columns<Resent> RESENT = new Columns<Resent>()
            .uuid("event", Resent::event)
            .uuid("envelope", Resent::envelope)
            .bytes("body", Resent::body);

    private Envelopes() {}

    static void remember(Sql sql, List<Resent> elements) {
        sql.write(INSERT_RESENT, RESENT.of(elements));
    }

    /** Rewrites, once each, the envelopes that hold any of these events, and names them. The events must still have their bodies. */
    static Set<UUID> takeOut(Sql sql, Collection<UUID> events) {
        Map<UUID, Set<UUID>> byEnvelope = new HashMap<>();
        sql.query(
                        HOLDING,
                        EventRows.REFS.of(events),
                        row -> Map.entry(EventRows.uuid(row, "envelope"), EventRows.uuid(row, "ref")))
                .forEach(found -> byEnvelope
                        .computeIfAbsent(found.getKey(), unused -> new HashSet<>())
                        .add(found.getValue()));
        byEnvelope.forEach((envelope, refs) -> takeOut(
                sql,
                envelope,
                sql.query(ELEMENTS, EventRows.REFS.of(refs).and("envelope", envelope), row -> row.getBytes("body"))));
        sql.write(DELETE_RESENT, EventRows.REFS.of(events));
        return byEnvelope.keySet();
    }

    static void takeOut(Sql sql, UUID envelope, List<byte[]> elements) {
        sql.first(READ, Params.of("ref", envelope), row -> Body.of(row.getBytes("body"), row.getString("content_type")))
                .filter(whole -> whole.bytes().length > 0)
                .ifPresent(whole -> sql.write(
                        SET,
                        Params.of("envelope", envelope)
                                .and("content_type", Body.JSON)
                                .and("body", ofAnotherSize(whole, ElementRemoval.without(whole, elements)))));
    }

    /** A pod that holds a sibling in memory learns from the size that its envelope is out of date. */
    private static byte[] ofAnotherSize(Body before, Body after) {
        return after.bytes().length == before.bytes().length
                ? Bytes.concat(after.bytes(), new byte[] {' '})
                : after.bytes();
    }

    /** What the elements share goes with the last of them. */
    static void emptyUnused(Sql sql, Set<UUID> envelopes) {
        sql.write(EMPTY_UNUSED, EventRows.REFS.of(envelopes));
    }

    /** The bytes in each of these events' envelopes. */
    static Map<UUID, Integer> sizes(Sql sql, Set<UUID> events) {
        return ImmutableMap.copyOf(sql.query(
                SIZES, EventRows.REFS.of(events), row -> Map.entry(EventRows.uuid(row, "ref"), row.getInt("size"))));
    }
}

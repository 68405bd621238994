package io.hermes.runtime.store;

import io.hermes.rules.engine.Input;
import io.hermes.rules.engine.Seat;
import io.hermes.runtime.store.sql.Columns;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.Statements;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;

/** The keys of {@code cancelOn}: which events hold one, and which cancel those that do. */
public final class CancelKeyRows {
    private static final Statements SQL = new Statements(CancelKeyRows.class, "cancel-keys.sql");
    private static final Statement LOCK = SQL.get("lock");
    private static final Statement INSERT_HOLDERS = SQL.get("insert-holders");
    private static final Statement INSERT_CANCELLERS = SQL.get("insert-cancellers");
    private static final Statement CANCELLERS_OF = SQL.get("cancellers-of");
    private static final Statement REACHED_BY = SQL.get("reached-by");
    private static final Statement DELETE_HOLDERS = SQL.get("delete-holders");
    private static final Statement SET_OWING = SQL.get("set-owing");
    private static final Statement OWING = SQL.get("owing");
    private static final Statement OWED = SQL.get("owed");
    private static final Statement STILL_CANCELLING = SQL.get("still-cancelling");
    private static final Statement HELD_BY = SQL.get("held-by");
    private static final Statement FORGET_HOLDERS = SQL.get("forget-holders");
    private static final Statement FORGET_CANCELLERS = SQL.get("forget-cancellers");
    // Bounds what one transaction takes from PostgreSQL's shared lock table.
    private static final int LOCKS = 64;

    /** {@code since} tells a replay's row from the one that a cancellation is just removing. */
    record KeyHolder(UUID event, long hash, long since) {}

    /** It cancels the holders of its hash whose refs are lower than its reach. */
    record Canceller(UUID event, long hash, UUID reach, String route) {}

    /** A holder, and what has reached it. */
    record Hit(KeyHolder holder, Input.CancelledByEvent input) {}

    private static final Columns<KeyHolder> HOLDERS = new Columns<KeyHolder>()
            .uuid("event", KeyHolder::event)
            .number("hash", KeyHolder::hash)
            .number("since", KeyHolder::since);
    private static final Columns<Canceller> CANCELLERS = new Columns<Canceller>()
            .uuid("event", Canceller::event)
            .number("hash", Canceller::hash)
            .uuid("reach", Canceller::reach)
            .text("route", Canceller::route);
    private static final Columns<Map.Entry<Integer, Boolean>> LOCK_MODES = new Columns<Map.Entry<Integer, Boolean>>()
            .number("lock", Map.Entry::getKey)
            .flag("cancels", Map.Entry::getValue);

    private CancelKeyRows() {}

    /** Of two transactions with a holder and its canceller, this makes the later see the earlier. */
    static void lock(Sql sql, List<KeyHolder> holders, List<Canceller> cancellers) {
        Map<Integer, Boolean> locks = new TreeMap<>();
        holders.forEach(holder -> locks.put(Math.floorMod(holder.hash(), LOCKS), false));
        cancellers.forEach(canceller -> locks.put(Math.floorMod(canceller.hash(), LOCKS), true));
        sql.write(LOCK, LOCK_MODES.of(locks.entrySet()));
    }

    static void insert(Sql sql, List<KeyHolder> holders, List<Canceller> cancellers) {
        sql.write(INSERT_HOLDERS, HOLDERS.of(holders));
        sql.write(INSERT_CANCELLERS, CANCELLERS.of(cancellers));
    }

    static List<Hit> cancellersOf(Sql sql, List<KeyHolder> holders) {
        return sql.query(CANCELLERS_OF, HOLDERS.of(holders), CancelKeyRows::hit);
    }

    static List<Hit> reachedBy(Sql sql, Collection<Canceller> cancellers, int count) {
        List<Hit> hits = sql.query(REACHED_BY, CANCELLERS.of(cancellers).and("count", count), CancelKeyRows::hit);
        return hits.subList(0, Math.min(count, hits.size()));
    }

    private static Hit hit(ResultSet row) throws SQLException {
        return new Hit(
                new KeyHolder(EventRows.uuid(row, "event"), row.getLong("hash"), row.getLong("since")),
                new Input.CancelledByEvent(row.getString("route"), EventRows.uuid(row, "canceller")));
    }

    static void delete(Sql sql, Collection<KeyHolder> holders) {
        sql.write(
                DELETE_HOLDERS,
                HOLDERS.of(holders.stream()
                        .sorted(Comparator.comparing(KeyHolder::event).thenComparingLong(KeyHolder::hash))
                        .toList()));
    }

    static void setOwing(Sql sql, Collection<Canceller> cancellers, boolean owing) {
        sql.write(SET_OWING, CANCELLERS.of(cancellers).and("owing", owing));
    }

    /** Locks some of those that have more to cancel, and that no other pod is working on. */
    static List<Canceller> owing(Sql sql, int count) {
        return sql.query(
                OWING,
                Params.of("count", count),
                row -> new Canceller(
                        EventRows.uuid(row, "event"),
                        row.getLong("hash"),
                        EventRows.uuid(row, "reach"),
                        row.getString("route")));
    }

    /** The routes of these events that an event has cancelled, but that its own transaction did not get to. */
    static Set<Seat.Id> owed(Sql sql, Collection<UUID> events) {
        return Set.copyOf(sql.query(
                OWED,
                EventRows.REFS.of(events),
                row -> new Seat.Id(EventRows.uuid(row, "event"), row.getString("route"))));
    }

    /** Those of these events whose {@code lookBack} has not ended, or that have more to cancel. */
    static List<UUID> stillCancelling(Sql sql, Collection<UUID> events, Instant now) {
        return sql.query(
                STILL_CANCELLING,
                EventRows.REFS.of(events).and("now", Refs.startOf(now)),
                row -> EventRows.uuid(row, "event"));
    }

    /** The hashes of the keys by which the event can be cancelled. */
    public static List<Long> heldBy(Sql sql, UUID event) {
        return sql.query(HELD_BY, EventRows.REFS.of(List.of(event)), row -> row.getLong("hash"));
    }

    /** For events that are erased or removed. */
    static void forget(Sql sql, Collection<UUID> events) {
        sql.write(FORGET_HOLDERS, EventRows.REFS.of(events));
        sql.write(FORGET_CANCELLERS, EventRows.REFS.of(events));
    }
}

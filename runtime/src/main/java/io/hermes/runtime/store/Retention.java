package io.hermes.runtime.store;

import io.hermes.rules.engine.Change;
import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.Statements;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Removes finished events once they are old. Pending events and dead letters stay. */
public final class Retention {
    static final Statements SQL = new Statements(Retention.class, "upkeep.sql");
    static final Statement LOCK = SQL.get("lock-finished-events");

    private static final Statement OLD_EVENTS = SQL.get("old-events");
    private static final Statement OLD_DELIVERIES = SQL.get("old-deliveries");
    private static final Statement DELETE_EVENTS = SQL.get("delete-events");
    private static final Statement DELETE_ATTEMPTS = SQL.get("delete-attempts");
    private static final Statement DELETE_ENVELOPES = SQL.get("delete-unused-envelopes");
    private static final int PAGE = 1000;
    private static final Duration LOOK_AGAIN = Duration.ofMinutes(10);

    private record Removed(Flow flow, @Nullable UUID envelope) {}

    private final Database database;
    private final Clock clock;
    private final Supplier<Duration> keepFor;
    // Events that were spared lie behind this point, and are looked at again only now and then.
    private UUID after = Refs.FIRST;
    private Instant restartedAt = Instant.EPOCH;

    public Retention(Database database, Clock clock, Supplier<Duration> keepFor) {
        this.database = database;
        this.clock = clock;
        this.keepFor = keepFor;
    }

    /** Works through one page, and tells whether there are more. */
    public boolean sweep() {
        Instant now = clock.instant();
        Duration kept = keepFor.get();
        UUID before = Refs.startOf(now.minus(kept));
        List<UUID> page = database.write(sql -> sweep(sql, before));
        if (!page.isEmpty()) {
            after = page.get(page.size() - 1);
        }
        if (page.size() < PAGE && now.isAfter(restartedAt.plus(Collections.min(List.of(kept, LOOK_AGAIN))))) {
            after = Refs.FIRST;
            restartedAt = now;
        }
        return page.size() == PAGE;
    }

    private List<UUID> sweep(Sql sql, UUID before) {
        sql.write(LOCK, Params.none());
        List<UUID> page = sql.query(
                OLD_EVENTS,
                Params.of("after", after).and("before", before).and("count", PAGE),
                row -> EventRows.uuid(row, "ref"));
        if (page.isEmpty()) {
            return page;
        }
        Map<UUID, Boolean> open = haveOpenDeliveries(sql, page.get(0), page.get(page.size() - 1));
        List<UUID> finished =
                page.stream().filter(ref -> !open.getOrDefault(ref, false)).toList();

        var ledger = new Ledger(sql, clock.millis(), UnaryOperator.identity());
        Set<UUID> envelopes = new HashSet<>();
        for (Removed removed : sql.query(
                DELETE_EVENTS,
                EventRows.REFS.of(finished),
                row -> new Removed(Flow.read(row), EventRows.optionalUuid(row, "envelope")))) {
            ledger.tally().add(removed.flow(), -1);
            if (removed.envelope() != null) {
                envelopes.add(removed.envelope());
            }
        }
        sql.write(DELETE_ATTEMPTS, EventRows.REFS.of(finished));
        sql.write(DELETE_ENVELOPES, EventRows.REFS.of(envelopes));
        List<UUID> withCancelled = finished.stream().filter(open::containsKey).toList();
        List<Change> cancelled = DeliveryRows.ofEvents(sql, withCancelled).stream()
                .map(delivery -> new Change(delivery, List.of(), null))
                .toList();
        ledger.apply(cancelled, List.of());
        return page;
    }

    /** Names only the events that have deliveries. One scan finds those, where each event would need a lookup. */
    private static Map<UUID, Boolean> haveOpenDeliveries(Sql sql, UUID first, UUID last) {
        Params range = Params.of("first", first).and("last", last).and("earliest", Bundles.earliest(first));
        return sql
                .query(OLD_DELIVERIES, range, row -> Map.entry(EventRows.uuid(row, "event"), row.getBoolean("open")))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Boolean::logicalOr));
    }
}

package io.hermes.runtime.store;

import static com.google.common.collect.Comparators.max;
import static com.google.common.collect.Comparators.min;

import io.hermes.rules.engine.Change;
import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.Statements;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Removes events that ended long enough ago. An event ends with its last attempt or kept repeat, or else when it arrives.
 * Pending events and dead letters stay, and so does an event through which an erasure reaches a child or an answer
 * that is left.
 */
public final class Retention {
    static final Statements SQL = new Statements(Retention.class, "upkeep.sql");
    static final Statement LOCK = SQL.get("lock-finished-events");

    private static final Statement OLD_EVENTS = SQL.get("old-events");
    private static final Statement REASONS_TO_KEEP = SQL.get("reasons-to-keep");
    private static final Statement DELETE_EVENTS = SQL.get("delete-events");
    private static final Statement DELETE_ATTEMPTS = SQL.get("delete-attempts");
    private static final Statement DELETE_REDACTIONS = SQL.get("delete-redactions");
    private static final Statement DELETE_ENVELOPES = SQL.get("delete-unused-envelopes");
    private static final int PAGE = 1000;
    private static final Duration LOOK_AGAIN = Duration.ofMinutes(10);
    private static final int FEWEST_LOOKS_A_PERIOD = 10;
    private static final int SPARED_READ_A_SECOND = 10_000;

    private record Removed(UUID ref, Flow flow, @Nullable UUID envelope) {}

    private record Swept(List<UUID> page, int removed) {}

    private final Database database;
    private final Clock clock;
    private final Supplier<Duration> keepFor;
    // Events that were spared lie behind this point, and are looked at again only now and then.
    private UUID after = Refs.FIRST;
    private Instant restartedAt = Instant.EPOCH;
    // How many events the last walk from the start spared, before it caught up with the time.
    private long spared;
    private boolean caughtUp;

    public Retention(Database database, Clock clock, Supplier<Duration> keepFor) {
        this.database = database;
        this.clock = clock;
        this.keepFor = keepFor;
    }

    /** Works through one page, and tells whether there are more. */
    public boolean sweep() {
        Instant now = clock.instant();
        Duration kept = keepFor.get();
        Swept swept = database.write(sql -> sweep(sql, now.minus(kept), timeToEnd(kept)));
        List<UUID> page = swept.page();
        spared += caughtUp ? 0 : page.size() - swept.removed();
        caughtUp |= page.size() < PAGE;
        if (!page.isEmpty()) {
            after = page.get(page.size() - 1);
        }
        if (page.size() < PAGE && now.isAfter(restartedAt.plus(lookAgainAfter(kept, spared)))) {
            after = Refs.FIRST;
            restartedAt = now;
            spared = 0;
            caughtUp = false;
        }
        return page.size() == PAGE;
    }

    /** A backlog that drained late leaves millions of events to spare. The more there are, the less often they are read. */
    static Duration lookAgainAfter(Duration kept, long spared) {
        return max(
                min(kept, LOOK_AGAIN),
                min(Duration.ofSeconds(spared / SPARED_READ_A_SECOND), kept.dividedBy(FEWEST_LOOKS_A_PERIOD)));
    }

    /** The first look at an event comes this much later, so that it is the only one for nearly all of them. */
    private static Duration timeToEnd(Duration kept) {
        return min(LOOK_AGAIN, kept.dividedBy(100));
    }

    private Swept sweep(Sql sql, Instant endedBefore, Duration timeToEnd) {
        sql.write(LOCK, Params.none());
        UUID before = Refs.startOf(endedBefore.minus(timeToEnd));
        List<UUID> page = sql.query(
                OLD_EVENTS,
                Params.of("after", after).and("before", before).and("count", PAGE),
                row -> EventRows.uuid(row, "ref"));
        int removed = page.isEmpty() ? 0 : remove(sql, page, endedBefore);
        // By range, which costs nothing for each event, and also follows the events that an older Hermes removed.
        Params range = Params.of("after", after).and("last", page.size() < PAGE ? before : page.get(PAGE - 1));
        Namesakes.passOn(sql, range);
        RepeatRows.deleteOrphans(sql, range);
        return new Swept(page, removed);
    }

    private int remove(Sql sql, List<UUID> page, Instant endedBefore) {
        Map<UUID, Boolean> keep = mustBeKept(sql, page.get(0), page.get(page.size() - 1), endedBefore);
        CancelKeyRows.stillCancelling(sql, page, clock.instant()).forEach(ref -> keep.put(ref, true));
        List<UUID> ended =
                page.stream().filter(ref -> !keep.getOrDefault(ref, false)).toList();
        Set<UUID> onPage = Set.copyOf(page);
        Set<UUID> carriers = Carriers.among(
                sql,
                ended,
                ref -> (onPage.contains(ref) ? keep : mustBeKept(sql, ref, ref, endedBefore)).getOrDefault(ref, false));
        List<UUID> finished = GroupMembers.release(
                sql, ended.stream().filter(ref -> !carriers.contains(ref)).toList());

        var ledger = new Ledger(sql, clock.millis(), UnaryOperator.identity());
        Set<UUID> envelopes = new HashSet<>();
        List<UUID> gone = new ArrayList<>();
        for (Removed removed : sql.query(
                DELETE_EVENTS,
                EventRows.REFS.of(finished),
                row -> new Removed(
                        EventRows.uuid(row, "ref"), Flow.read(row), EventRows.optionalUuid(row, "envelope")))) {
            gone.add(removed.ref());
            ledger.tally().add(removed.flow(), -1);
            if (removed.envelope() != null) {
                envelopes.add(removed.envelope());
            }
        }
        sql.write(DELETE_ATTEMPTS, EventRows.REFS.of(gone));
        sql.write(DELETE_REDACTIONS, EventRows.REFS.of(gone));
        sql.write(Envelopes.DELETE_RESENT, EventRows.REFS.of(gone));
        sql.write(BatchAnswers.DELETE, EventRows.REFS.of(gone));
        sql.write(ReadRows.DELETE, EventRows.REFS.of(gone));
        CancelKeyRows.forget(sql, gone);
        sql.write(DELETE_ENVELOPES, EventRows.REFS.of(envelopes));
        List<UUID> withCancelled = gone.stream().filter(keep::containsKey).toList();
        List<Change> cancelled = DeliveryRows.ofEvents(sql, withCancelled).stream()
                .map(delivery -> new Change(delivery, List.of(), null))
                .toList();
        ledger.apply(cancelled);
        return gone.size();
    }

    /** Names only the events that have deliveries, a child, or a recent attempt or repeat. A scan of each table finds them all. */
    private static Map<UUID, Boolean> mustBeKept(Sql sql, UUID first, UUID last, Instant endedBefore) {
        Params range = Params.of("first", first)
                .and("last", last)
                .and("earliest", Bundles.earliest(first))
                .and("ended_before", endedBefore.toEpochMilli());
        return sql
                .query(REASONS_TO_KEEP, range, row -> Map.entry(EventRows.uuid(row, "event"), row.getBoolean("keep")))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Boolean::logicalOr));
    }
}

package io.hermes.runtime.history;

import io.hermes.rules.engine.Delivery;
import io.hermes.rules.event.Event;
import io.hermes.runtime.history.Filter.Field;
import io.hermes.runtime.store.Counters;
import io.hermes.runtime.store.DeliveryRows;
import io.hermes.runtime.store.EventRows;
import io.hermes.runtime.store.Flow;
import io.hermes.runtime.store.RepeatRows;
import io.hermes.runtime.store.StoredEvent;
import io.hermes.runtime.store.sql.Columns;
import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.Statements;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The questions that people ask of the store. Each reads a bounded number of rows, in one short transaction. */
public final class History {
    static final Statements SQL = new Statements(History.class, "history.sql");

    /** A search gives up after this many events that do not match, and hands back a cursor. */
    private static final int PATIENCE = 500;

    // An event can have thousands of deliveries, so a page also ends at about this much memory.
    private static final long BYTES_AT_ONCE = 2 << 20;
    private static final long BYTES_A_DELIVERY = 500;

    private static final int REPEATS_AT_ONCE = 200;

    private static final Statement WEIGHTS = SQL.get("weights");
    private static final Statement LISTED = SQL.get("listed");
    private static final Statement ATTEMPTS = SQL.get("attempts");
    private static final Statement LAST_MESSAGES = SQL.get("last-messages");
    private static final Statement HEAD_OF_LINE = SQL.get("head-of-line");
    private static final Columns<Delivery> DELIVERIES = new Columns<Delivery>()
            .uuid("event", Delivery::event)
            .text("route", delivery -> delivery.task().route())
            .text("action", delivery -> delivery.task().action());

    private final Database database;
    private final Counters counters;

    public History(Database database, Counters counters) {
        this.database = database;
        this.counters = counters;
    }

    /** Finds up to {@code limit} matching events in the range. A shorter page is the last only if it has no cursor. */
    public Page<ListedEvent> search(Filter filter, RefRange range, int limit) {
        var candidates = new Candidates(filter, counters);
        return database.read(sql -> {
            List<ListedEvent> found = new ArrayList<>();
            RefRange rest = range;
            UUID reached = null;
            for (int count : new int[] {limit, PATIENCE}) {
                // One more than is judged tells whether there is a next page.
                List<UUID> refs = candidates.first(sql, rest, count + 1);
                List<UUID> judged = fitting(sql, refs.subList(0, Math.min(count, refs.size())));
                Map<UUID, ListedEvent> listed = list(sql, judged);
                for (UUID ref : judged) {
                    if (found.size() == limit) {
                        return new Page<>(found, reached);
                    }
                    Optional.ofNullable(listed.get(ref)).filter(filter::matches).ifPresent(found::add);
                    reached = ref;
                }
                if (refs.size() == judged.size() || reached == null) {
                    return new Page<>(found, null);
                } else if (found.size() == limit) {
                    break;
                }
                rest = rest.beyond(reached);
            }
            return new Page<>(found, reached);
        });
    }

    /** The first of these that can be listed together, and at least one. */
    private static List<UUID> fitting(Sql sql, List<UUID> refs) {
        Map<UUID, Long> weights = sql
                .query(
                        WEIGHTS,
                        EventRows.REFS.of(refs),
                        row -> Map.entry(
                                EventRows.uuid(row, "ref"),
                                row.getLong("bytes") + row.getLong("deliveries") * BYTES_A_DELIVERY))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        int count = 0;
        for (long bytes = 0; count < refs.size() && bytes < BYTES_AT_ONCE; count++) {
            bytes += weights.getOrDefault(refs.get(count), 0L);
        }
        return refs.subList(0, count);
    }

    /** The newest matches of a filter that an index serves alone. */
    public List<ListedEvent> lookUp(Field field, String value, int limit) {
        Filter filter = Filter.parse(Map.of(Names.of(field), value), Instant.EPOCH);
        return search(filter, RefRange.of(filter), limit).items();
    }

    public Optional<ListedEvent> find(UUID ref) {
        return Optional.ofNullable(database.read(sql -> list(sql, List.of(ref))).get(ref));
    }

    /** The whole event, with its body. */
    public Optional<StoredEvent> read(UUID ref) {
        return read(List.of(ref)).stream().findFirst();
    }

    /** Whole events, in no set order. */
    public List<StoredEvent> read(Collection<UUID> refs) {
        return database.read(sql -> EventRows.read(sql, refs));
    }

    /** The kept repeats of an event, oldest first. */
    public List<RepeatRows.Repeat> repeats(UUID ref, Event event) {
        return database.read(sql -> RepeatRows.read(sql, ref, event));
    }

    /**
     * Walks the kept repeats that have the filter's key, and not those that go with an event which it finds. A repeat has
     * no status or route, so a filter that asks for one finds none.
     *
     * @param action takes a page, each of which is read in a transaction of its own
     * @return how many of them have not been sent; the others are events, and are counted as such
     */
    public int forRepeatsWithKey(Filter filter, RefRange range, Consumer<List<RepeatRows.Listed>> action) {
        String key = filter.get(Field.KEY);
        if (key == null || filter.has(Field.STATUS, Field.ROUTE, Field.EXECUTOR, Field.REASON, Field.PARENT)) {
            return 0;
        }
        int unsent = 0;
        RefRange rest = range.oldestFirst();
        while (true) {
            RefRange part = rest;
            List<RepeatRows.Listed> page =
                    database.read(sql -> RepeatRows.withKey(sql, key, part.after(), part.before(), REPEATS_AT_ONCE));
            if (page.isEmpty()) {
                return unsent;
            }
            Map<UUID, ListedEvent> firsts = database.read(sql -> list(
                    sql, page.stream().map(RepeatRows.Listed::of).distinct().toList()));
            List<RepeatRows.Listed> found = page.stream()
                    .filter(repeat -> {
                        ListedEvent first = firsts.get(repeat.of());
                        return first != null
                                && filter.matchesRepeatOf(first)
                                && !(first.key().equals(key) && range.holds(first.ref()));
                    })
                    .toList();
            action.accept(found);
            unsent += (int) found.stream().filter(repeat -> !repeat.sent()).count();
            rest = rest.beyond(page.get(page.size() - 1).ref());
        }
    }

    public long repeatsNotKept(UUID ref) {
        return database.read(sql -> RepeatRows.notKept(sql, ref));
    }

    /** The latest attempts of an event, oldest first. */
    public List<PastAttempt> attempts(UUID ref, int limit) {
        List<PastAttempt> attempts = new ArrayList<>(database.read(
                sql -> sql.query(ATTEMPTS, Params.of("ref", ref).and("count", limit), PastAttempt::read)));
        Collections.reverse(attempts);
        return attempts;
    }

    /** What an attempt said, and whether a call was made. */
    public record LastMessage(String reason, boolean called, String text) {}

    /** What the last attempt of each delivery said, by event. No two deliveries may be of one event. */
    public Map<UUID, LastMessage> lastMessages(List<Delivery> deliveries) {
        if (deliveries.isEmpty()) {
            return Map.of();
        }
        return database
                .read(sql -> sql.query(
                        LAST_MESSAGES,
                        DELIVERIES.of(deliveries),
                        row -> Map.entry(
                                EventRows.uuid(row, "event"),
                                new LastMessage(
                                        row.getString("reason"), row.getInt("number") > 0, row.getString("message")))))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** The event at the head of an ordering key's line. */
    public Optional<ListedEvent> headOf(Delivery.Order order) {
        return database.read(sql ->
                        sql.first(HEAD_OF_LINE, Params.of("line", order.queue()), row -> EventRows.uuid(row, "event")))
                .flatMap(this::find);
    }

    private static Map<UUID, ListedEvent> list(Sql sql, List<UUID> refs) {
        Map<UUID, List<Delivery>> deliveries =
                DeliveryRows.ofEvents(sql, refs).stream().collect(Collectors.groupingBy(Delivery::event));
        return sql.query(LISTED, EventRows.REFS.of(refs), row -> listed(row, deliveries)).stream()
                .collect(Collectors.toMap(ListedEvent::ref, listed -> listed));
    }

    private static ListedEvent listed(ResultSet row, Map<UUID, List<Delivery>> deliveries) throws SQLException {
        UUID ref = EventRows.uuid(row, "ref");
        return new ListedEvent(
                ref,
                row.getString("event_id"),
                row.getString("source"),
                row.getString("key"),
                Instant.ofEpochMilli(row.getLong("received_at")),
                Flow.read(row),
                row.getString("problems").lines().toList(),
                EventRows.optionalUuid(row, "parent"),
                row.getBoolean("erased"),
                row.getBoolean("repeated"),
                row.getLong("size"),
                EventRows.optionalUuid(row, "envelope"),
                row.getLong("envelope_size"),
                EventRows.redact(row),
                deliveries.getOrDefault(ref, List.of()));
    }
}

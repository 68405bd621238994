package io.hermes.runtime.history;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Preconditions;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimap;
import com.google.common.collect.Multimaps;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Run;
import io.hermes.rules.engine.Task;
import io.hermes.rules.event.Event;
import io.hermes.rules.manifest.NamespaceScope;
import io.hermes.runtime.history.Filter.Field;
import io.hermes.runtime.store.CancelKeyRows;
import io.hermes.runtime.store.Counters;
import io.hermes.runtime.store.DeliveryRows;
import io.hermes.runtime.store.EventRows;
import io.hermes.runtime.store.Flow;
import io.hermes.runtime.store.GroupMembers;
import io.hermes.runtime.store.Refs;
import io.hermes.runtime.store.RepeatRows;
import io.hermes.runtime.store.Runs;
import io.hermes.runtime.store.ScopeParams;
import io.hermes.runtime.store.StoredEvent;
import io.hermes.runtime.store.sql.Columns;
import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.Statements;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The questions that people ask of the store. Each reads a bounded number of rows, in short transactions. It answers with nothing but what its scope sees. */
public final class History {
    static final Statements SQL = new Statements(History.class, "history.sql");

    // An event can have thousands of deliveries, so a page also ends at about this much memory.
    private static final long BYTES_AT_ONCE = 2 << 20;
    private static final long BYTES_A_DELIVERY = 500;

    private static final int REPEATS_AT_ONCE = 200;
    private static final int MESSAGE_SHOWN = 8192;

    private static final Statement WEIGHTS = SQL.get("weights");
    private static final Statement LISTED = SQL.get("listed");
    private static final Statement ATTEMPTS = SQL.get("attempts");
    private static final Statement LAST_MESSAGES = SQL.get("last-messages");
    private static final Statement SUCCESSES = SQL.get("successes");
    private static final Statement HEAD_OF_LINE = SQL.get("head-of-line");
    private static final Columns<Delivery> DELIVERIES = new Columns<Delivery>()
            .uuid("event", Delivery::event)
            .text("route", delivery -> delivery.task().route())
            .text("action", delivery -> delivery.task().action());

    private final Database database;
    private final Counters counters;
    private final Supplier<Rules> rules;
    private final BodyReadLock bodyReads;
    private final Visibility visibility;
    private final VisibleCounters visibleCounters;

    /** The rules say what is hidden from a search. */
    public History(Database database, Counters counters, Supplier<Rules> rules) {
        this(database, counters, rules, new BodyReadLock(), Visibility.ALL);
    }

    private History(
            Database database,
            Counters counters,
            Supplier<Rules> rules,
            BodyReadLock bodyReads,
            Visibility visibility) {
        this.rules = rules;
        this.database = database;
        this.counters = counters;
        this.bodyReads = bodyReads;
        this.visibility = visibility;
        visibleCounters = new VisibleCounters(database, counters, visibility);
    }

    /** The history that one scope sees. One that has been narrowed cannot be widened again. */
    public History within(NamespaceScope scope) {
        if (scope.equals(scope())) {
            return this;
        }
        Preconditions.checkState(scope().isAll(), "it has a scope already");
        return new History(database, counters, rules, bodyReads, new Visibility(scope, true));
    }

    /** The same without the events that other namespaces have shared. */
    public History ownEvents() {
        return new History(database, counters, rules, bodyReads, new Visibility(scope(), false));
    }

    public NamespaceScope scope() {
        return visibility.scope();
    }

    boolean seesSharedEvents() {
        return visibility.sharedToo();
    }

    VisibleCounters counters() {
        return visibleCounters;
    }

    /** The sorts of event that are stored. */
    public Set<Flow> flows() {
        return visibleCounters.flows().keySet();
    }

    /** They go by all the rules, since what a shared collector hides is hidden in every namespace. */
    public Redactions redactions() {
        return new Redactions(rules.get(), this);
    }

    public List<FinishedAction> finishedActions(UUID ref) {
        return scope().own(FinishedAction.of(database, ref), FinishedAction::route);
    }

    /** Finds up to {@code limit} matching events in the range. A shorter page is the last only if it has no cursor. */
    public Page<ListedEvent> search(Filter filter, RefRange range, int limit) {
        DeliveryMatcher deliveries = deliveries(filter);
        var parts = new Search.Parts(
                database,
                this,
                new Candidates(filter, visibility, visibleCounters, deliveries),
                deliveries,
                bodies(),
                bodyReads);
        return new Search(parts, filter, limit).walk(range);
    }

    /** A line of each event's redacted body, where it has one, around what the filter looks for. */
    public Map<UUID, String> previews(List<ListedEvent> events, Filter filter) {
        return new Previews(bodies(), bodyReads, filter).of(events);
    }

    /**
     * How far a search has come.
     *
     * @param reached when the last event that it looked at was received
     * @param share of the time between the first and the last stored event of its range, from 0 to 1
     */
    public record Progress(Instant reached, double share) {}

    public Progress progress(RefRange range, UUID cursor) {
        Instant reached = Refs.timeOf(cursor);
        var all = new Candidates(Filter.ANY, visibility, visibleCounters, deliveries(Filter.ANY));
        return database.read(sql -> {
            long[] distances = Stream.of(range, range.reversed())
                    .mapToLong(from -> all.first(sql, from, 1).refs().stream()
                            .findFirst()
                            .map(end -> Duration.between(Refs.timeOf(end), reached)
                                    .abs()
                                    .toMillis())
                            .orElse(0L))
                    .toArray();
            return new Progress(reached, (double) distances[0] / Math.max(1, distances[0] + distances[1]));
        });
    }

    /** Tells which deliveries of these events have the filter's message, if it asks for one. */
    public Predicate<Delivery> withMessage(Filter filter, List<ListedEvent> events) {
        return filter.has(Field.MESSAGE) ? deliveries(filter).messages(events)::containsKey : any -> true;
    }

    DeliveryMatcher deliveries(Filter filter) {
        return new DeliveryMatcher(filter, this, redactions());
    }

    private ShownBodies bodies() {
        return new ShownBodies(database, this, redactions());
    }

    /**
     * Some events, in the order in which they were asked for.
     *
     * @param count how many refs this covers, including those of events that are gone
     * @param bytes about the memory that they take
     */
    record Listing(int count, List<ListedEvent> events, long bytes) {}

    /** Lists the first of these that fit in memory together, and at least one. */
    Listing listFirst(List<UUID> refs) {
        return database.read(sql -> {
            Map<UUID, Long> weights = weights(sql, refs);
            int count = 0;
            long bytes = 0;
            for (; count < refs.size() && bytes < BYTES_AT_ONCE; count++) {
                bytes += weights.getOrDefault(refs.get(count), 0L);
            }
            Map<UUID, ListedEvent> listed = list(sql, refs.subList(0, count));
            return new Listing(
                    count,
                    refs.stream().filter(listed::containsKey).map(listed::get).toList(),
                    bytes);
        });
    }

    private static Map<UUID, Long> weights(Sql sql, List<UUID> refs) {
        return ImmutableMap.copyOf(sql.query(
                WEIGHTS,
                EventRows.REFS.of(refs),
                row -> Map.entry(
                        EventRows.uuid(row, "ref"),
                        row.getLong("bytes") + row.getLong("deliveries") * BYTES_A_DELIVERY)));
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
        return database.read(sql -> EventRows.read(sql, refs)).stream()
                .filter(stored -> visibility.sees(stored.flow()))
                .toList();
    }

    /** The kept repeats of an event, oldest first. */
    public List<RepeatRows.Repeat> repeats(UUID ref, Event event) {
        return database.read(sql -> RepeatRows.read(sql, ref, event));
    }

    /**
     * Walks the kept repeats that have the filter's key, and not those that go with an event which it finds. A repeat has
     * no status or route, and its content is not judged here, so a filter that asks about those finds none.
     *
     * @param action takes a page, each of which is read in a transaction of its own
     * @return how many of them have not been sent; the others are events, and are counted as such
     */
    public int forRepeatsWithKey(Filter filter, RefRange range, Consumer<List<RepeatRows.Listed>> action) {
        String key = filter.get(Field.KEY);
        if (key == null
                || filter.content().isPresent()
                || filter.has(Field.STATUS, Field.ROUTE, Field.EXECUTOR, Field.REASON, Field.MESSAGE, Field.PARENT)) {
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
                                && scope().owns(first.flow().collector())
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
        List<PastAttempt> attempts = new ArrayList<>(database.read(sql -> sql.query(
                ATTEMPTS, ScopeParams.add(Params.of("ref", ref).and("count", limit), scope()), PastAttempt::read)));
        Collections.reverse(attempts);
        return attempts;
    }

    /** What an attempt said, and whether a call was made. */
    public record LastMessage(String reason, boolean called, String text) {
        static final LastMessage NONE = new LastMessage("", false, "");
    }

    /** What the last attempt of each delivery said, by event. No two deliveries may be of one event. */
    public Map<UUID, LastMessage> lastMessages(List<Delivery> deliveries) {
        return lastMessages(deliveries, MESSAGE_SHOWN).entrySet().stream()
                .collect(Collectors.toMap(last -> last.getKey().event(), Map.Entry::getValue));
    }

    /** The same by delivery, and cut to this length. */
    Map<Delivery, LastMessage> lastMessages(List<Delivery> deliveries, int length) {
        record Action(UUID event, String route, String name) {}
        if (deliveries.isEmpty()) {
            return Map.of();
        }
        Map<Action, Delivery> asked = Maps.uniqueIndex(
                deliveries,
                each -> new Action(
                        each.event(), each.task().route(), each.task().action()));
        return database.read(sql -> ImmutableMap.copyOf(sql.query(
                LAST_MESSAGES,
                DELIVERIES.of(deliveries).and("length", length),
                row -> Map.entry(
                        requireNonNull(asked.get(new Action(
                                EventRows.uuid(row, "event"), row.getString("route"), row.getString("action")))),
                        new LastMessage(
                                row.getString("reason"), row.getInt("number") > 0, row.getString("message"))))));
    }

    /** Each event's actions that were delivered, with the executor that did it, earliest first. */
    Multimap<UUID, Task> successes(List<ListedEvent> events) {
        Multimap<UUID, Task> all = database.read(sql -> ImmutableListMultimap.copyOf(sql.query(
                SUCCESSES,
                EventRows.REFS.of(events.stream().map(ListedEvent::ref).toList()),
                row -> Map.entry(
                        EventRows.uuid(row, "event"),
                        new Task(row.getString("route"), row.getString("action"), row.getString("executor"), false)))));
        return Multimaps.filterValues(all, task -> scope().owns(task.route()));
    }

    /** The event at the head of an ordering key's line. */
    public Optional<ListedEvent> headOf(Delivery.Order order) {
        return database.read(sql ->
                        sql.first(HEAD_OF_LINE, Params.of("line", order.queue()), row -> EventRows.uuid(row, "event")))
                .flatMap(this::find);
    }

    private Map<UUID, ListedEvent> list(Sql sql, List<UUID> refs) {
        Map<UUID, List<Delivery>> deliveries =
                DeliveryRows.ofEvents(sql, refs).stream().collect(Collectors.groupingBy(Delivery::event));
        return sql.query(LISTED, EventRows.REFS.of(refs), row -> listed(row, deliveries)).stream()
                .flatMap(listed -> visibility.of(listed).stream())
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
                row.getBoolean("leads"),
                deliveries.getOrDefault(ref, List.of()));
    }

    public Optional<Run> runOf(Delivery delivery) {
        return database.read(sql -> Runs.of(sql, delivery));
    }

    /** The hashes of the {@code cancelOn} keys by which an event that the caller has found can be cancelled. */
    public List<Long> cancelKeysOf(UUID ref) {
        return database.read(sql -> CancelKeyRows.heldBy(sql, ref));
    }

    /** The groups that hold or held an event, of the routes in sight. */
    public List<GroupMembers.Listed> groupsOf(UUID event) {
        return visibility
                .scope()
                .own(
                        database.read(sql -> GroupMembers.of(sql, event)),
                        listed -> listed.group().route());
    }
}

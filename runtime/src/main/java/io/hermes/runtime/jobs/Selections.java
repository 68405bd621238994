package io.hermes.runtime.jobs;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableMap;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.EventStatus;
import io.hermes.rules.engine.Seen;
import io.hermes.rules.manifest.NamespaceScope;
import io.hermes.runtime.history.Filter;
import io.hermes.runtime.history.History;
import io.hermes.runtime.history.ListedEvent;
import io.hermes.runtime.history.Names;
import io.hermes.runtime.history.Page;
import io.hermes.runtime.store.EventRows;
import io.hermes.runtime.store.Refs;
import io.hermes.runtime.store.ScopeParams;
import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Makes selections a page at a time, on any pod, and removes those that have expired. */
public final class Selections {
    /** How long a person has to confirm what was counted. */
    public static final Duration CONFIRM_WITHIN = Duration.ofHours(1);

    private static final int PAGE = 500;
    private static final int DELETED_AT_ONCE = 5_000;
    private static final Statement EXTEND = SelectionRows.SQL.get("extend");
    private static final Statement HIGHEST_REPLAYS = SelectionRows.SQL.get("highest-replays");
    private static final Statement EXPIRED = SelectionRows.SQL.get("expired");
    private static final Statement DELETE = SelectionRows.SQL.get("delete");
    private static final Statement DELETE_EVENTS = SelectionRows.SQL.get("delete-some-events");

    /** What one page added: how many, how many events of each status, and whether that was all. */
    public record Part(long count, Map<String, Long> statuses, boolean last) {}

    private final Database database;
    private final History history;
    private final Clock clock;

    public Selections(Database database, History history, Clock clock) {
        this.database = database;
        this.history = history;
        this.clock = clock;
    }

    /** Begins one that is yet to be confirmed. */
    public Selection begin(Job.Kind kind, Filter filter) {
        var selection = Selection.begin(kind, history.scope(), filter.named(), clock.instant());
        return database.write(sql -> {
            SelectionRows.insert(sql, selection, clock.millis() + CONFIRM_WITHIN.toMillis());
            return selection;
        });
    }

    public Optional<Selection> find(UUID id) {
        return database.read(sql -> SelectionRows.find(sql, id))
                .filter(found -> history.scope().isAll() || found.scope().equals(history.scope()));
    }

    /** Adds the next page. It gives nothing if someone else has just added it. */
    public Optional<Part> extend(Selection selection) {
        if (selection.complete()) {
            return Optional.empty();
        }
        Filter filter = selection.parsed();
        History reach = selection.reach(history);
        Page<ListedEvent> page = reach.search(filter, selection.range().beyond(selection.reached()), PAGE);
        boolean last = page.next() == null;
        int repeats = last && selection.kind() == Job.Kind.ERASE
                ? reach.forRepeatsWithKey(filter, selection.range(), found -> {})
                : 0;
        var part = new Part(
                (long) page.items().size() + repeats,
                page.items().stream()
                        .collect(Collectors.groupingBy(
                                event -> Names.of(event.status()), TreeMap::new, Collectors.counting())),
                last);
        // A reroute is about the whole event.
        Predicate<Delivery> meant =
                selection.kind() == Job.Kind.REROUTE ? any -> true : reach.withMessage(filter, page.items());
        Params progress = Params.of("id", selection.id())
                .and("reached", selection.reached())
                .and("next", requireNonNullElse(page.next(), Refs.LAST))
                .and("complete", last)
                .and("count", part.count())
                .and(
                        "filter",
                        new StoredFilter(selection.scope(), last ? selection.recordedFilter() : selection.filter())
                                .json());
        return database.write(sql -> sql.first(EXTEND, progress, row -> part).map(added -> {
            SelectedEvent.insert(sql, selection.id(), asSeen(sql, selection.scope(), page.items(), meant));
            return added;
        }));
    }

    private static List<SelectedEvent> asSeen(
            Sql sql, NamespaceScope scope, List<ListedEvent> events, Predicate<Delivery> meant) {
        List<UUID> succeeded = events.stream()
                .filter(event -> event.status() == EventStatus.SUCCEEDED)
                .map(ListedEvent::ref)
                .toList();
        Map<UUID, Integer> replays = ImmutableMap.copyOf(sql.query(
                HIGHEST_REPLAYS,
                ScopeParams.add(EventRows.REFS.of(succeeded), scope),
                row -> Map.entry(EventRows.uuid(row, "event"), row.getInt("replay"))));
        return events.stream()
                .map(event -> SelectedEvent.seen(
                        event.ref(),
                        Seen.of(
                                event.status(),
                                event.deliveries().stream().filter(meant).toList(),
                                replays.getOrDefault(event.ref(), 0))))
                .toList();
    }

    /** Removes a part of what has expired, and tells whether there may be more. */
    public boolean sweep() {
        return database.write(sql -> {
            Optional<UUID> expired =
                    sql.first(EXPIRED, Params.of("now", clock.millis()), row -> EventRows.uuid(row, "id"));
            // A job may just have taken it.
            expired.filter(id -> !SelectionRows.lock(sql, id, clock.millis())).ifPresent(id -> {
                Params some = Params.of("selection", id).and("count", DELETED_AT_ONCE);
                if (sql.query(DELETE_EVENTS, some, row -> true).size() < DELETED_AT_ONCE) {
                    sql.write(DELETE, Params.of("id", id));
                }
            });
            return expired.isPresent();
        });
    }
}

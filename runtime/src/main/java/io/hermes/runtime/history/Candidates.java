package io.hermes.runtime.history;

import io.hermes.rules.engine.EventStatus;
import io.hermes.runtime.history.Filter.Field;
import io.hermes.runtime.store.Counters;
import io.hermes.runtime.store.DeliveryGroup;
import io.hermes.runtime.store.EventRows;
import io.hermes.runtime.store.Flow;
import io.hermes.runtime.store.Refs;
import io.hermes.runtime.store.sql.Columns;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.Statements;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;

/** Chooses the indexes that serve a filter. They give every event that can match it, and few that cannot. */
final class Candidates {
    private static final Statements SQL = new Statements(Candidates.class, "candidates.sql");

    /** About how many index entries can be read in the time that it takes to judge one event. */
    private static final int ENTRIES_PER_EVENT = 20;

    private static final Columns<Flow> FLOWS = new Columns<Flow>().number("flow", Flow::id);
    private static final Columns<String> EXECUTORS = new Columns<String>().text("executor", name -> name);
    private static final Columns<DeliveryGroup> GROUPS = new Columns<DeliveryGroup>()
            .text("state", group -> group.state().stored())
            .text("executor", group -> group.task().executor())
            .text("route", group -> group.task().route())
            .text("action", group -> group.task().action())
            .text("reason", DeliveryGroup::reason);

    private enum Index {
        ALL("newest", "oldest"),
        KEY("newest-by-key", "oldest-by-key"),
        FLOW("newest-by-flow", "oldest-by-flow"),
        RESTING("newest-resting", "oldest-resting"),
        WAITING("newest-waiting", "oldest-waiting"),
        LEASED("newest-leased", "oldest-leased"),
        ID("newest-by-id", "oldest-by-id"),
        REPEATED("newest-repeated", "oldest-repeated"),
        PARENT("newest-by-parent", "oldest-by-parent");

        @SuppressWarnings("ImmutableEnumChecker") // A statement never changes.
        private final Statement newest;

        @SuppressWarnings("ImmutableEnumChecker")
        private final Statement oldest;

        Index(String newest, String oldest) {
            this.newest = SQL.get(newest);
            this.oldest = SQL.get(oldest);
        }

        Source with(Supplier<Params> params) {
            return (sql, range, count) -> sql.query(
                    range.newestFirst() ? newest : oldest,
                    params.get()
                            .and("after", range.after())
                            .and("before", range.before())
                            .and("count", count),
                    row -> EventRows.uuid(row, "ref"));
        }
    }

    /** Gives at least the first {@code count} of its refs in the range. */
    private interface Source {
        List<UUID> read(Sql sql, RefRange range, int count);
    }

    private final List<Source> sources = new ArrayList<>();

    Candidates(Filter filter, Counters counters) {
        String ref = filter.get(Field.REF);
        String id = filter.get(Field.ID);
        if (ref != null) {
            sources.add((sql, range, count) -> List.of(UUID.fromString(ref)));
        } else if (id != null) {
            sources.add(Index.ID.with(
                    () -> Params.of("first", Refs.firstIdentity(id)).and("last", Refs.lastIdentity(id))));
        } else if (filter.has(Field.PARENT)) {
            sources.add(Index.PARENT.with(() -> Params.of("parent", filter.get(Field.PARENT))));
        } else if (filter.has(Field.REPEATED)) {
            sources.add(Index.REPEATED.with(Params::none));
        } else if (filter.has(Field.KEY)) {
            sources.add(Index.KEY.with(() -> Params.of("key", filter.get(Field.KEY))));
        } else if (filter.hasOnly(Field.SOURCE, Field.SINCE, Field.UNTIL)) {
            sources.add(Index.ALL.with(Params::none));
        } else {
            // A delivery can be with an executor that its route did not yet name when the event arrived.
            if (filter.needsDelivery() || filter.has(Field.EXECUTOR)) {
                addDeliveries(filter, counters.deliveries().keySet());
            }
            if (!filter.needsDelivery()) {
                addFlows(filter, counters.flows());
            }
        }
    }

    private void addDeliveries(Filter filter, Set<DeliveryGroup> groups) {
        List<DeliveryGroup> resting = groups.stream()
                .filter(group ->
                        group.state().isResting() && filter.matches(group.task(), group.state(), group.reason()))
                .toList();
        // Deliveries in motion are not counted by reason.
        String anyReason = filter.find(Field.REASON).orElse("");
        List<String> busy = groups.stream()
                .filter(group -> !group.state().isResting() && filter.matches(group.task(), group.state(), anyReason))
                .map(group -> group.task().executor())
                .distinct()
                .toList();
        sources.add(Index.RESTING.with(() -> GROUPS.of(resting)));
        if (filter.allows(EventStatus.PENDING) && !busy.isEmpty()) {
            sources.add(Index.WAITING.with(() -> EXECUTORS.of(busy)));
            sources.add(Index.LEASED.with(Params::none));
        }
    }

    private void addFlows(Filter filter, Map<Flow, Long> counts) {
        List<Flow> matching = counts.keySet().stream().filter(filter::matches).toList();
        double share = matching.stream()
                        .mapToDouble(flow -> counts.getOrDefault(flow, 0L))
                        .sum()
                / counts.values().stream().mapToDouble(n -> n).sum();
        // The index knows each type's flow, also where the counters do not.
        List<Flow> flows = matching.stream()
                .map(flow -> filter.exactType().map(flow::withType).orElse(flow))
                .toList();
        sources.add(
                flows.stream().anyMatch(Flow::hasManyTypes) || share * flows.size() > ENTRIES_PER_EVENT
                        ? Index.ALL.with(Params::none)
                        : Index.FLOW.with(() -> FLOWS.of(flows)));
    }

    /** The first {@code count} candidates in the range, or fewer at its end. */
    List<UUID> first(Sql sql, RefRange range, int count) {
        return sources.stream()
                .flatMap(source -> source.read(sql, range, count).stream())
                .filter(range::holds)
                .distinct()
                .sorted(range.order())
                .limit(count)
                .toList();
    }
}

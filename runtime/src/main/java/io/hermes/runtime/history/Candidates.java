package io.hermes.runtime.history;

import static java.util.Objects.requireNonNull;

import io.hermes.rules.engine.EventStatus;
import io.hermes.runtime.history.Filter.Field;
import io.hermes.runtime.store.DeliveryGroup;
import io.hermes.runtime.store.DeliveryRows;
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
import java.util.stream.Stream;

/** Chooses the indexes that serve a filter. They give every event that can match it, and few that cannot. */
final class Candidates {
    private static final Statements SQL = new Statements(Candidates.class, "candidates.sql");

    /** About how many index entries can be read in the time that it takes to judge one event. */
    private static final int ENTRIES_PER_EVENT = 20;

    /** How many events' attempts are looked through at once for those that an executor delivered. */
    private static final int SWEPT = 10_000;

    /** How many events that a scope does not see are passed over at once. */
    private static final int PASSED_OVER = 10_000;

    private static final int READ_AT_ONCE = 500;

    private static final Source ALL = Index.ALL.with(Params::none);
    private static final Source END_OF_SWEEP = Index.SKIPPING.with(() -> Params.of("skipped", SWEPT - 1));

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
        PARENT("newest-by-parent", "oldest-by-parent"),
        DELIVERED("newest-delivered", "oldest-delivered"),
        SKIPPING("newest-skipping", "oldest-skipping");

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

    private boolean sweeps;

    private final Visibility visibility;

    Candidates(Filter filter, Visibility visibility, VisibleCounters counters, DeliveryMatcher deliveries) {
        this.visibility = visibility;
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
        } else if (visibility.scope().isAll()
                && filter.hasOnly(
                        Field.SOURCE, Field.SINCE, Field.UNTIL, Field.FIND, Field.CONTAINS, Field.FIELD, Field.VALUE)) {
            sources.add(ALL);
        } else if (filter.needsDelivery() || filter.has(Field.EXECUTOR)) {
            addDeliveries(filter, counters.deliveries().keySet(), deliveries);
            // Flows cannot tell: they name fallbacks that were never used, and not executors that came with an edit.
            sweeps = !filter.needsDelivery()
                    && filter.find(Field.EXECUTOR)
                            .filter(visibility.scope()::owns)
                            .isPresent();
            if (sweeps) {
                sources.add(Index.DELIVERED.with(() -> Params.of("executor", filter.get(Field.EXECUTOR))));
            }
        } else {
            addFlows(filter, counters.storedFlows());
        }
    }

    private void addDeliveries(Filter filter, Set<DeliveryGroup> groups, DeliveryMatcher deliveries) {
        List<DeliveryGroup> resting = groups.stream()
                .filter(group -> group.state().isResting()
                        && (filter.matches(group.task(), group.state(), group.reason())
                                || deliveries.leadsToExecutor(group.task())))
                .toList();
        // Deliveries in motion are not counted by reason.
        String anyReason = filter.find(Field.REASON).orElse("");
        List<String> busy = groups.stream()
                .filter(group -> !group.state().isResting()
                        && (filter.matches(group.task(), group.state(), anyReason)
                                || deliveries.leadsToExecutor(group.task())))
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
        List<Flow> matching = counts.keySet().stream()
                .filter(flow -> visibility.sees(flow) && filter.matches(flow.within(visibility.scope())))
                .toList();
        double share = matching.stream()
                        .mapToDouble(flow -> counts.getOrDefault(flow, 0L))
                        .sum()
                / counts.values().stream().mapToDouble(n -> n).sum();
        // The index knows each type's flow, also where the counters do not.
        List<Flow> flows = matching.stream()
                .map(flow -> filter.exactType().map(flow::withType).orElse(flow))
                .toList();
        sources.add(
                flows.stream().anyMatch(Flow::hasManyTypes) || share * flows.size() > ENTRIES_PER_EVENT || share == 1
                        ? ALL
                        : Index.FLOW.with(() -> FLOWS.of(flows)));
    }

    /** Every event that has a delivery of one of these groups. */
    static List<UUID> withDeliveries(Sql sql, List<DeliveryGroup> groups) {
        var all = new RefRange(Refs.FIRST, Refs.LAST, false);
        List<DeliveryGroup> resting =
                groups.stream().filter(group -> group.state().isResting()).toList();
        List<String> busy = groups.stream()
                .filter(group -> !group.state().isResting())
                .map(group -> group.task().executor())
                .distinct()
                .toList();
        List<UUID> refs =
                new ArrayList<>(Index.RESTING.with(() -> GROUPS.of(resting)).read(sql, all, Integer.MAX_VALUE));
        if (!busy.isEmpty()) {
            refs.addAll(Index.WAITING.with(() -> EXECUTORS.of(busy)).read(sql, all, Integer.MAX_VALUE));
            DeliveryRows.ofEvents(sql, Index.LEASED.with(Params::none).read(sql, all, Integer.MAX_VALUE)).stream()
                    .filter(delivery -> delivery.state().isPending()
                            && busy.contains(delivery.task().executor()))
                    .forEach(delivery -> refs.add(delivery.event()));
        }
        return refs;
    }

    /** Whether every event is a candidate. */
    boolean areAll() {
        return visibility.scope().isAll() && sources.equals(List.of(ALL));
    }

    /** Whether it has read through much history to find this part, which was to have {@code count} candidates. */
    boolean swept(ScannedRange found, int count) {
        return sweeps || (found.end() != null && found.refs().size() < count);
    }

    /**
     * The next candidates in the range, and at most {@code count}. Events that the scope does not see are dropped here, so that
     * nothing of them bears on where a page ends.
     */
    ScannedRange first(Sql sql, RefRange range, int count) {
        if (visibility.scope().isAll()) {
            return firstStored(sql, range, count);
        }
        List<UUID> seen = new ArrayList<>();
        RefRange rest = range;
        for (int read = 0, asked = count + 1; ; read += asked, asked = READ_AT_ONCE) {
            ScannedRange stored = firstStored(sql, rest, asked);
            Map<UUID, EventRows.Standing> standings = EventRows.standings(sql, stored.refs());
            stored.refs().stream()
                    .filter(ref -> standings.containsKey(ref)
                            && visibility.sees(
                                    requireNonNull(standings.get(ref)).flow()))
                    .forEach(seen::add);
            UUID end = stored.end();
            if (end == null || seen.size() > count || sweeps || read >= PASSED_OVER) {
                return ScannedRange.first(count, seen, end);
            }
            rest = rest.beyond(end);
        }
    }

    private ScannedRange firstStored(Sql sql, RefRange range, int count) {
        List<UUID> lastAndNext = sweeps ? END_OF_SWEEP.read(sql, range, 2) : List.of();
        boolean cut = lastAndNext.size() == 2;
        // Deliveries are read before attempts, so that one which succeeds meanwhile is not missed.
        RefRange part = cut ? range.shortOf(lastAndNext.get(1)) : range;
        List<UUID> refs = sources.stream()
                .flatMap(source -> source.read(sql, part, count + 1).stream())
                .filter(part::holds)
                .distinct()
                .sorted(part.order())
                .toList();
        // An event that was stored meanwhile can lie between the two.
        UUID end = cut
                ? Stream.concat(Stream.of(lastAndNext.get(0)), refs.stream())
                        .max(part.order())
                        .orElseThrow()
                : null;
        return ScannedRange.first(count, refs, end);
    }
}

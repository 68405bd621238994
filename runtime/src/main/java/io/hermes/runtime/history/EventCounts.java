package io.hermes.runtime.history;

import com.google.common.collect.Maps;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.EventStatus;
import io.hermes.runtime.history.Filter.Field;
import io.hermes.runtime.store.DeliveryGroup;
import io.hermes.runtime.store.Flow;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts events: at once where the store's counters answer the question, and else a page of them at a time. */
public final class EventCounts {
    private static final int PAGE = 500;
    private static final Filter UNMATCHED = Filter.ANY.with(Field.STATUS, "unmatched");

    /** What to tell apart. A cause is a reason with its executor, its route and the pattern of its message. */
    public enum By {
        STATUS,
        COLLECTOR,
        TYPE,
        ROUTE,
        EXECUTOR,
        REASON,
        CAUSE
    }

    /** A count, and the fields that narrow the filter to what was counted. */
    public record Group(Map<String, String> filter, long count) {}

    /** A part of a total, and the cursor to go on from. */
    public record Count(long count, @Nullable UUID next) {}

    private final History history;
    private final VisibleCounters counters;

    public EventCounts(History history) {
        this.history = history;
        this.counters = history.counters();
    }

    /** The stored events by status, without the alerts that no route took. */
    public Map<EventStatus, Long> byStatus() {
        Map<EventStatus, Long> counts = new EnumMap<>(counters.events());
        counts.put(
                EventStatus.UNMATCHED,
                Maps.filterKeys(counters.flows(), UNMATCHED::matches).values().stream()
                        .mapToLong(n -> n)
                        .sum());
        return counts;
    }

    /** Counts events, or by cause or reason their deliveries, which are the dead ones unless a status is given. */
    public Page<Group> sum(By by, Filter asked, Optional<UUID> cursor) {
        boolean ofDeliveries = by == By.CAUSE || by == By.REASON;
        Filter filter = ofDeliveries && !asked.has(Field.STATUS) ? asked.with(Field.STATUS, "dead") : asked;
        Map<Map<String, String>, Long> sums = new HashMap<>();
        UUID next = null;
        Optional<Map<Flow, Long>> flows = by == By.STATUS || by == By.EXECUTOR || ofDeliveries || cursor.isPresent()
                ? Optional.empty()
                : flowsThatAnswer(filter, by == By.TYPE);
        if (by == By.STATUS && filter.hasOnly(Field.STATUS)) {
            byStatus()
                    .forEach(
                            (status, n) -> sums.put(Map.of("status", Names.of(status)), filter.allows(status) ? n : 0));
        } else if (by == By.REASON && restingGroupsAnswer(filter)) {
            restingGroups(filter)
                    .forEach(group ->
                            sums.merge(Map.of("reason", group.getKey().reason()), group.getValue(), Long::sum));
        } else if (flows.isPresent()) {
            flows.get().forEach((flow, n) -> keys(by, flow).forEach(key -> sums.merge(key, n, Long::sum)));
        } else {
            Page<ListedEvent> page = page(filter, cursor);
            keys(by, filter, page.items()).forEach(key -> sums.merge(key, 1L, Long::sum));
            next = page.next();
        }
        return new Page<>(
                sums.entrySet().stream()
                        .filter(sum -> sum.getValue() > 0)
                        .map(sum -> new Group(sum.getKey(), sum.getValue()))
                        .sorted(Comparator.comparing(Group::count)
                                .reversed()
                                .thenComparing(group -> group.filter().toString()))
                        .toList(),
                next);
    }

    /** Counts the events that match, each once. */
    public Count count(Filter filter, Optional<UUID> cursor) {
        Optional<Map<Flow, Long>> flows = cursor.isPresent() ? Optional.empty() : flowsThatAnswer(filter, false);
        if (flows.isPresent()) {
            return new Count(flows.get().values().stream().mapToLong(n -> n).sum(), null);
        }
        // The counters of deliveries do not tell whose the events are.
        if (!history.scope().isAll() && !history.seesSharedEvents()) {
            return countPage(filter, cursor);
        }
        if (cursor.isEmpty() && restingGroupsAnswer(filter) && !filter.hasOnly(Field.STATUS)) {
            List<Map.Entry<DeliveryGroup, Long>> groups = restingGroups(filter).toList();
            // An event has one delivery for an action, but may have deliveries for several.
            if (groups.stream()
                            .map(group -> group.getKey().task().on("", false))
                            .distinct()
                            .count()
                    <= 1) {
                return new Count(groups.stream().mapToLong(Map.Entry::getValue).sum(), null);
            }
        }
        if (filter.hasOnly(Field.STATUS)) {
            return new Count(
                    sum(By.STATUS, filter, cursor).items().stream()
                            .mapToLong(Group::count)
                            .sum(),
                    null);
        }
        return countPage(filter, cursor);
    }

    private Count countPage(Filter filter, Optional<UUID> cursor) {
        Page<ListedEvent> page = page(filter, cursor);
        return new Count(page.items().size(), page.next());
    }

    private Page<ListedEvent> page(Filter filter, Optional<UUID> cursor) {
        return history.search(filter, cursor.map(RefRange.of(filter)::beyond).orElse(RefRange.of(filter)), PAGE);
    }

    /** Counts for an erasure. The last part includes the repeats that it finds by their own key. */
    public Count countWithRepeats(Filter filter, Optional<UUID> cursor) {
        Count part = count(filter, cursor);
        return part.next() != null
                ? part
                : new Count(part.count() + history.forRepeatsWithKey(filter, RefRange.of(filter), page -> {}), null);
    }

    private static boolean asksOnlyAboutFlows(Filter filter) {
        boolean unrouted = Stream.of(
                        EventStatus.SUCCEEDED, EventStatus.PENDING, EventStatus.DEAD, EventStatus.CANCELLED)
                .noneMatch(filter::allows);
        return filter.hasOnly(Field.STATUS, Field.COLLECTOR, Field.TYPE, Field.ROUTE)
                && (unrouted || !filter.has(Field.STATUS));
    }

    private static boolean restingGroupsAnswer(Filter filter) {
        return filter.hasOnly(Field.STATUS, Field.ROUTE, Field.EXECUTOR, Field.REASON)
                && filter.needsDelivery()
                && !filter.allows(EventStatus.PENDING);
    }

    /** The counts of the matching flows, unless the question needs more than counters know. */
    private Optional<Map<Flow, Long>> flowsThatAnswer(Filter filter, boolean byType) {
        if (!asksOnlyAboutFlows(filter)) {
            return Optional.empty();
        }
        Map<Flow, Long> flows = Maps.filterKeys(counters.flows(), filter::matches);
        boolean needsTypes = byType || filter.has(Field.TYPE);
        return needsTypes && flows.keySet().stream().anyMatch(Flow::hasManyTypes)
                ? Optional.empty()
                : Optional.of(flows);
    }

    private Stream<Map.Entry<DeliveryGroup, Long>> restingGroups(Filter filter) {
        return counters.deliveries().entrySet().stream()
                .filter(group -> filter.matches(
                        group.getKey().task(),
                        group.getKey().state(),
                        group.getKey().reason()));
    }

    private Stream<Map<String, String>> keys(By by, Filter filter, List<ListedEvent> events) {
        DeliveryMatcher deliveries = history.deliveries(filter);
        return switch (by) {
            case STATUS ->
                events.stream()
                        .filter(event -> !filter.overlooks(event.flow()))
                        .map(event -> Map.of("status", Names.of(event.status())));
            case REASON -> events.stream().flatMap(filter::matching).map(each -> Map.of("reason", each.reason()));
            case CAUSE ->
                deliveries.messages(events).entrySet().stream().map(said -> cause(said.getKey(), said.getValue()));
            case EXECUTOR -> deliveries.executors(events).values().stream().map(name -> Map.of("executor", name));
            case COLLECTOR, TYPE, ROUTE ->
                events.stream()
                        .flatMap(event -> by == By.ROUTE && filter.needsDelivery()
                                ? filter.matching(event)
                                        .map(each -> Map.of("route", each.task().route()))
                                        .distinct()
                                : keys(by, event.flow()));
        };
    }

    private static Stream<Map<String, String>> keys(By by, Flow flow) {
        return switch (by) {
            case COLLECTOR -> Stream.of(Map.of("collector", flow.collector()));
            case TYPE -> Stream.of(inOrder("type", Filter.exactly(flow.type()), "collector", flow.collector()));
            case ROUTE -> flow.routes().stream().map(route -> Map.of("route", route));
            case STATUS, EXECUTOR, REASON, CAUSE -> Stream.empty();
        };
    }

    private static Map<String, String> cause(Delivery delivery, String message) {
        return inOrder(
                "reason",
                delivery.reason(),
                "executor",
                delivery.executor(),
                "route",
                delivery.task().route(),
                "message",
                message);
    }

    private static Map<String, String> inOrder(String... namesAndValues) {
        Map<String, String> fields = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            fields.put(namesAndValues[i], namesAndValues[i + 1]);
        }
        return fields;
    }
}

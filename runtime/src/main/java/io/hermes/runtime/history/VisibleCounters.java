package io.hermes.runtime.history;

import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import io.hermes.rules.engine.EventStatus;
import io.hermes.runtime.store.Counters;
import io.hermes.runtime.store.DeliveryGroup;
import io.hermes.runtime.store.Flow;
import io.hermes.runtime.store.sql.Database;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;

/** The store's counters, as far as one scope sees what they count. */
final class VisibleCounters {
    /** Beyond this many unfinished deliveries, a namespace's count by status may be some seconds old. */
    private static final long COUNTED_EACH_TIME = 5_000;

    private final Database database;
    private final Counters counters;
    private final Visibility visibility;
    private final Supplier<Map<EventStatus, Long>> recent =
            Suppliers.memoizeWithExpiration(() -> byOwnDeliveries(deliveries()), Duration.ofSeconds(10));

    VisibleCounters(Database database, Counters counters, Visibility visibility) {
        this.database = database;
        this.counters = counters;
        this.visibility = visibility;
    }

    /** Events by the flows that the store's index has them under, seen or not. */
    Map<Flow, Long> storedFlows() {
        return counters.flows();
    }

    Map<Flow, Long> flows() {
        Map<Flow, Long> flows = new HashMap<>();
        Maps.filterKeys(counters.flows(), visibility::sees)
                .forEach((flow, n) -> flows.merge(flow.within(visibility.scope()), n, Long::sum));
        return flows;
    }

    Map<DeliveryGroup, Long> deliveries() {
        return Maps.filterKeys(
                counters.deliveries(),
                group -> visibility.scope().owns(group.task().route()));
    }

    Map<EventStatus, Long> events() {
        if (visibility.scope().isAll()) {
            return counters.events();
        }
        Map<DeliveryGroup, Long> groups = deliveries();
        return groups.values().stream().mapToLong(n -> n).sum() > COUNTED_EACH_TIME
                ? recent.get()
                : byOwnDeliveries(groups);
    }

    /** A shared event has another status in each namespace, which no counter holds. So the indexes of deliveries are read. */
    private Map<EventStatus, Long> byOwnDeliveries(Map<DeliveryGroup, Long> groups) {
        Map<EventStatus, Long> counts = new EnumMap<>(EventStatus.class);
        List.of(EventStatus.values()).forEach(status -> counts.put(status, 0L));
        Map<UUID, EventStatus> unfinished = new HashMap<>();
        database.read(sql -> {
            // Each status overrides those before it.
            for (EventStatus status : List.of(EventStatus.CANCELLED, EventStatus.PENDING, EventStatus.DEAD)) {
                Candidates.withDeliveries(
                                sql,
                                groups.keySet().stream()
                                        .filter(group -> group.state().status() == status)
                                        .toList())
                        .forEach(ref -> unfinished.put(ref, status));
            }
            return true;
        });
        unfinished.values().forEach(status -> counts.merge(status, 1L, Long::sum));
        flows().forEach((flow, n) -> counts.merge(flow.outcome().status(), n, Long::sum));
        counts.put(
                EventStatus.SUCCEEDED, Math.max(0, counts.getOrDefault(EventStatus.SUCCEEDED, 0L) - unfinished.size()));
        return counts;
    }
}

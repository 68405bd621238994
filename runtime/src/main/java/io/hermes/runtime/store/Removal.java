package io.hermes.runtime.store;

import com.google.common.collect.Maps;
import io.hermes.rules.engine.Bundle;
import io.hermes.rules.engine.Delivery;
import io.hermes.runtime.store.sql.Sql;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Takes deliveries out of their rows or bundles, if their fences still hold. Both ways give the fences that do. */
final class Removal {
    private Removal() {}

    static Set<Long> ofHeld(Sql sql, List<Delivery> deliveries) {
        Map<Bundle, Set<Long>> bundles = Bundles.wholeAmong(sql, deliveries);
        Set<Long> gone = Set.copyOf(Bundles.delete(sql, bundles.keySet()).get());
        Set<Long> held = fences(Maps.filterKeys(bundles, bundle -> gone.contains(bundle.id())));
        held.addAll(DeliveryRows.delete(sql, without(held, deliveries)).get());
        return held;
    }

    /** Waits for no answer. The transaction fails unless all are held, and stored as they were when they were leased. */
    static Set<Long> ofAll(Sql sql, List<Delivery> deliveries) {
        Map<Bundle, Set<Long>> bundles = Bundles.wholeAmong(sql, deliveries);
        Set<Long> held = fences(bundles);
        List<Delivery> rows = without(held, deliveries);
        Bundles.assumeHeld(sql, bundles.keySet());
        DeliveryRows.assumeHeld(sql, rows);
        Bundles.delete(sql, bundles.keySet());
        DeliveryRows.delete(sql, rows);
        rows.forEach(row -> held.add(row.fence()));
        return held;
    }

    private static Set<Long> fences(Map<Bundle, Set<Long>> bundles) {
        return bundles.values().stream().flatMap(Set::stream).collect(Collectors.toCollection(HashSet::new));
    }

    private static List<Delivery> without(Set<Long> fences, List<Delivery> deliveries) {
        return deliveries.stream()
                .filter(delivery -> !fences.contains(delivery.fence()))
                .toList();
    }
}

package io.hermes.runtime.store;

import io.hermes.rules.engine.Delivery;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.Statements;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** What deliveries that are loaded together cost. Elements of one split share their envelope, which is most of their size. */
final class ClaimSizes {
    private static final Statement ENVELOPES = new Statements(ClaimSizes.class, "deliveries.sql").get("envelopes");
    // Below this, knowing is not worth a round trip.
    private static final long LARGE_BYTES = 256 << 10;

    private final Map<UUID, UUID> envelopes = new HashMap<>();
    private final Map<UUID, UUID> paidBy = new HashMap<>();

    ClaimSizes(Sql sql, List<Delivery> deliveries) {
        List<UUID> large = deliveries.stream()
                .filter(delivery -> delivery.origin().size() > LARGE_BYTES)
                .map(Delivery::event)
                .distinct()
                .toList();
        if (large.size() > 1) {
            sql.query(
                            ENVELOPES,
                            EventRows.REFS.of(large),
                            row -> Map.entry(
                                    EventRows.uuid(row, "ref"),
                                    Optional.ofNullable(EventRows.optionalUuid(row, "envelope"))))
                    .forEach(found -> found.getValue().ifPresent(envelope -> envelopes.put(found.getKey(), envelope)));
        }
    }

    /** The first delivery of an envelope that is asked about pays for all its elements, and the others only for their steps. */
    long of(Delivery delivery) {
        UUID envelope = envelopes.get(delivery.event());
        boolean pays = envelope == null
                || delivery.origin().gathered()
                || paidBy.computeIfAbsent(envelope, first -> delivery.event()).equals(delivery.event());
        return pays ? delivery.size() : delivery.size() - delivery.origin().size();
    }
}

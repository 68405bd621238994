package io.hermes.rules.engine;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Where an event stands. With several deliveries, the first of these that any has wins. */
public enum EventStatus {
    DEAD,
    PENDING,
    CANCELLED,
    SUCCEEDED,
    UNMATCHED,
    UNDECODABLE;

    /** The status of a routed event whose remaining deliveries are in these states. */
    public static EventStatus of(Iterable<State> deliveries) {
        EventStatus status = SUCCEEDED;
        for (State state : deliveries) {
            if (state.status().compareTo(status) < 0) {
                status = state.status();
            }
        }
        return status;
    }

    /** The status of each event, given all its deliveries. */
    public static Map<UUID, EventStatus> byEvent(List<Delivery> deliveries) {
        Map<UUID, EventStatus> statuses = new HashMap<>();
        for (Delivery delivery : deliveries) {
            statuses.merge(delivery.event(), delivery.state().status(), (a, b) -> a.compareTo(b) < 0 ? a : b);
        }
        return statuses;
    }
}

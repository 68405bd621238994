package io.hermes.runtime.store;

import io.hermes.rules.engine.Delivery;
import io.hermes.rules.event.Event;

/**
 * A delivery that this process holds, with its event.
 *
 * @param size the bytes that it counts for
 */
public record Lease(Delivery delivery, Event event, long size) {
    public Lease(Delivery delivery, Event event) {
        this(delivery, event, delivery.size());
    }
}

package io.hermes.runtime.store;

import io.hermes.rules.engine.Delivery;
import io.hermes.rules.event.Event;

/** A delivery that this process holds, with its event. */
public record Lease(Delivery delivery, Event event) {}

package io.hermes.runtime.store;

import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.State;
import io.hermes.rules.engine.Task;

/**
 * Deliveries that are counted together.
 *
 * @param state {@code READY} also stands for scheduled, leased and blocked, between which deliveries move uncounted
 * @param reason empty unless they are parked, dead or cancelled
 */
public record DeliveryGroup(Task task, State state, String reason) {
    static DeliveryGroup of(Delivery delivery) {
        return delivery.state().isResting()
                ? new DeliveryGroup(delivery.task(), delivery.state(), delivery.reason())
                : new DeliveryGroup(delivery.task(), State.READY, "");
    }

    String tallyName() {
        return Tally.join(
                state.stored(),
                task.route(),
                task.action(),
                task.executor(),
                task.fallback() ? "fallback" : "",
                reason);
    }

    static DeliveryGroup ofTally(String name) {
        String[] parts = Tally.split(name, 6);
        return new DeliveryGroup(
                new Task(parts[1], parts[2], parts[3], !parts[4].isEmpty()), State.parse(parts[0]), parts[5]);
    }
}

package io.hermes.runtime.simulation;

import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.EventStatus;
import io.hermes.rules.engine.Note;
import io.hermes.rules.engine.Task;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * What the store holds about one event at one moment.
 *
 * @param history may be slow to read
 */
record EventView(String id, EventStatus status, List<Delivery> deliveries, Supplier<List<Note>> history) {
    @Override
    public String toString() {
        return id + " is " + Config.word(status)
                + deliveries.stream().map(EventView::describe).collect(Collectors.joining());
    }

    private static String describe(Delivery delivery) {
        Task task = delivery.task();
        return "; " + task.route() + "/" + task.action() + " on " + task.executor() + " "
                + delivery.state().stored() + (delivery.reason().isEmpty() ? "" : " (" + delivery.reason() + ")");
    }
}

package io.hermes.runtime.simulation;

import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.EventStatus;
import io.hermes.rules.engine.Task;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the model knows of one event. */
final class EventModel {
    final SentEvent sent;
    final Map<String, RouteModel> routes = new LinkedHashMap<>();

    /** The names of the routes that matched it last. */
    List<String> matched = List.of();

    EventStatus status = EventStatus.PENDING;
    long endedAt;
    boolean erased;
    long arrivedAt;
    /** Whether it has cancelled in a route, which makes it matched. */
    boolean cancels;

    EventModel(SentEvent sent) {
        this.sent = sent;
    }

    RouteModel route(String name) {
        return routes.computeIfAbsent(name, RouteModel::new);
    }

    ActionModel action(Task task) {
        return route(task.route()).action(task.action());
    }

    boolean hasEnded() {
        return status != EventStatus.PENDING && status != EventStatus.DEAD;
    }

    static @Nullable Delivery rowOf(EventView stored, String route, String action) {
        Delivery found = null;
        for (Delivery row : stored.deliveries()) {
            if (row.task().action().equals(action) && row.task().route().equals(route)) {
                Promise.FINISHED_ACTIONS_ARE_NOT_REPEATED.require(
                        found == null, () -> "one action has two deliveries: " + stored);
                found = row;
            }
        }
        return found;
    }
}

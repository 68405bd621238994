package io.hermes.runtime.simulation;

import io.hermes.rules.engine.Delivery;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The order that a route without {@code ordering} keeps into brokers, as the docs state it. */
record BrokerQueues(Config config, RouteConfig route) {
    /** The name of the queue that a delivery joins, by its route's {@code ordering} or else for a broker. */
    @Nullable
    String queue(SentEvent event, Delivery row) {
        if (route.has(RouteConfig.Trait.ORDERED)) {
            return route.queue(event);
        } else if (event.key() == null || event.key().isEmpty() || !isNeededBy(row)) {
            return null;
        }
        boolean parallel = route.has(RouteConfig.Trait.PARALLEL);
        List<ActionConfig> brokers = route.actions().stream()
                .filter(action -> isBroker(action.name()))
                .filter(action -> !parallel || action.name().equals(row.task().action()))
                .toList();
        if (brokers.isEmpty()) {
            return null;
        }
        ActionConfig first = brokers.get(0);
        boolean direct = brokers.size() == 1
                && !first.has(ActionConfig.Trait.DELAYED)
                && !first.has(ActionConfig.Trait.NOT_BEFORE)
                && route.after().isEmpty()
                && (parallel || route.actions().indexOf(first) == 0);
        return "broker:" + (direct ? first.executor() : route.name() + "/" + (parallel ? first.name() : "")) + ":"
                + event.key();
    }

    static boolean includes(@Nullable String queue) {
        return queue != null && queue.startsWith("broker:");
    }

    /** Whether the delivery, or what is left of its chain, goes to a broker. */
    boolean isNeededBy(Delivery row) {
        return route.action(row.task().action()).isPresent()
                && (isBroker(row.task().action())
                        || (row.progress().continues()
                                && route.actions().stream()
                                        .anyMatch(action -> isBroker(action.name())
                                                && !row.progress().has(action.name()))));
    }

    boolean isBroker(String action) {
        return route.action(action)
                .flatMap(found -> config.executor(found.executor()))
                .filter(executor -> executor.has(ExecutorConfig.Trait.BROKER))
                .isPresent();
    }
}

package io.hermes.rules.engine;

import io.hermes.rules.manifest.ResourceName;
import io.hermes.rules.match.Route;

/**
 * The dead letter that stands for all of a namespace's routes, when a shared event would cost it more than its limits
 * allow. It is never sent, since nobody knows that its route matches. A reroute replaces it with what is owed.
 */
public final class SetAside {
    public static final String REASON = "TooCostly";

    // No action can have this name, so it marks the delivery also after a cancellation has replaced the reason.
    public static final String ACTION = "(routing)";

    private SetAside() {}

    static Task task(Route route) {
        return new Task(route.name(), ACTION, route.executorOf(route.actions().get(0)), false);
    }

    public static boolean is(Delivery delivery) {
        return delivery.task().action().equals(ACTION);
    }

    static boolean standsFor(Delivery delivery, Route route) {
        return is(delivery) && ResourceName.namespaceOf(delivery.task().route()).equals(route.namespace());
    }
}

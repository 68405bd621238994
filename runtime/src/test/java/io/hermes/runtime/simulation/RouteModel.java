package io.hermes.runtime.simulation;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What the model knows of one route for one event. */
final class RouteModel {
    final String name;
    final Map<String, ActionModel> actions = new LinkedHashMap<>();

    /** The actions that must have succeeded or been skipped once it has no delivery left. */
    List<ActionConfig> owed = List.of();
    /** The newest version of the rules that has planned for it. */
    int version;
    /** The routes that must succeed first. */
    Set<String> awaited = Set.of();
    /** Whether an event with its key cancels it. */
    boolean cancellable;

    RouteModel(String name) {
        this.name = name;
    }

    ActionModel action(String action) {
        return actions.computeIfAbsent(action, ActionModel::new);
    }

    void plan(RouteConfig route, int byVersion) {
        owed = route.actions();
        version = Math.max(version, byVersion);
    }

    Stream<ActionModel> withRows() {
        return actions.values().stream().filter(action -> action.row != null);
    }
}

package io.hermes.rules.match;

import io.hermes.rules.event.Budget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What an event leads to.
 *
 * @param routes those that fire, highest priority first and then by name
 * @param errors for each route whose expression failed on the event, its name and the cause
 * @param excesses one for each namespace that the event would cost too much, and of which no route fires
 * @param budgets the steps that are left to each limited namespace
 */
public record Plan(List<Route> routes, List<String> errors, List<Excess> excesses, Map<String, Budget> budgets) {
    static Plan empty() {
        return new Plan(new ArrayList<>(2), new ArrayList<>(0), new ArrayList<>(0), new HashMap<>());
    }

    /** The route at which a namespace passed its limit, and how. */
    public record Excess(Route route, String problem) {}
}

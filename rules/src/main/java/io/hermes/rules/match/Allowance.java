package io.hermes.rules.match;

import io.hermes.crds.runtime.AttachedNamespaces;
import io.hermes.rules.event.Budget;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Scope;
import io.hermes.rules.template.TemplateException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** What one attached namespace may cost for one event of another's collector, whose sender waits meanwhile. */
final class Allowance {
    private final AttachedNamespaces.Limits limits;
    private final Scope scope;

    Allowance(AttachedNamespaces.Limits limits, Event event) {
        this.limits = limits;
        this.scope = Scope.of(event, new Budget(limits.stepsPerSharedEvent()));
    }

    /** What the namespace's routes must be matched against. */
    Scope scope() {
        return scope;
    }

    /** Counts what planning the routes that fire will take. */
    Optional<Plan.Excess> excessOf(List<Route> firing) {
        int actions = firing.stream().mapToInt(route -> route.actions().size()).sum();
        if (actions > limits.actionsPerSharedEvent()) {
            return Optional.of(excess(
                    firing.get(0),
                    String.format(
                            Locale.ROOT,
                            "the matching routes of its namespace have %,d actions, and may have %,d for one shared event; narrow them",
                            actions,
                            limits.actionsPerSharedEvent()),
                    "actionsPerSharedEvent"));
        }
        for (Route route : firing) {
            // The key is rendered for each delivery.
            for (int i = route.isChain() ? 1 : route.actions().size(); i > 0; i--) {
                try {
                    scope.budget().spend(route.orderingKey(scope).length() / Budget.CHARACTERS_A_STEP);
                } catch (TemplateException | Budget.ExceededException e) {
                    break; // A key that fails by itself makes a dead letter of its own.
                }
            }
            if (scope.budget().isExceeded()) {
                return Optional.of(outOfSteps(route));
            }
        }
        return Optional.empty();
    }

    Plan.Excess outOfSteps(Route at) {
        return excess(
                at,
                String.format(
                        Locale.ROOT,
                        "the routes of its namespace may take %,d steps for one shared event, and ran out of them at this route; simplify them",
                        limits.stepsPerSharedEvent()),
                "stepsPerSharedEvent");
    }

    private static Plan.Excess excess(Route route, String problem, String limit) {
        return new Plan.Excess(route, problem + ", or have the runtime's owner raise namespaces.limits." + limit);
    }
}

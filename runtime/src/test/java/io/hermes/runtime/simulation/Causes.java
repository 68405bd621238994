package io.hermes.runtime.simulation;

import io.hermes.rules.engine.Delivery;
import java.time.Duration;
import java.util.Optional;

/** The causes for which a delivery may die, or go to its fallback. */
record Causes(Model model, EventModel event, RouteModel route, ActionModel action) {
    private static final long WAIT_FOR_MISSING_EXECUTOR_MILLIS =
            Duration.ofHours(24).toMillis();

    void checkDeath(Delivery row, Optional<RouteConfig> config) {
        Optional<ActionConfig> own = config.flatMap(found -> found.action(action.name));
        long age = model.now() - action.startedAt;
        boolean hasCause = switch (row.reason()) {
            case "Expired" ->
                age >= ActionConfig.EXPIRY_MILLIS
                        && own.filter(found -> found.has(ActionConfig.Trait.EXPIRES))
                                .isPresent();
            case "TemplateFailed" ->
                own.flatMap(found -> config.orElseThrow().readBy(found))
                        .filter(this::mayLackAnswer)
                        .isPresent();
            case "RouteMissing", "ActionMissing" -> age >= ExecutorConfig.MAX_AGE_MILLIS;
            case "ExecutorMissing" -> age >= WAIT_FOR_MISSING_EXECUTOR_MILLIS;
            case "CircuitOpen" ->
                age >= ExecutorConfig.MAX_AGE_MILLIS
                        && target(row.executor()).mayBeOpenSince(model.now() - ExecutorConfig.MAX_AGE_MILLIS);
            default -> hasGivenUp(action.side(row.executor()));
        };
        Promise.NOTHING_DIES_WITHOUT_CAUSE.require(hasCause, () -> this + " died of " + row.reason());
    }

    /** Bad events may cost other bad events their place at the first executor, but not good ones. */
    void checkDiversion(String executor) {
        TargetModel target = target(executor);
        boolean hasCause = hasGivenUp(action.first)
                || target.mayLookDown()
                || (target.mayBeOpen() && (action.first.failures > 0 || action.hasFailedInBatch));
        Promise.NOTHING_IS_DIVERTED_WITHOUT_CAUSE.require(hasCause, () -> this + " went to its fallback");
    }

    private TargetModel target(String executor) {
        return action.justEnded ? action.lastTarget : model.target(executor);
    }

    private static boolean hasGivenUp(ActionModel.Side side) {
        return side.refused || side.failures > ExecutorConfig.MAX_RETRIES;
    }

    /** The answer was too long or a batch's, or an edit has put an action in front of one whose turn had come. */
    private boolean mayLackAnswer(ActionConfig previous) {
        Call call = route.actions.getOrDefault(previous.name(), action).lastCall;
        return event.sent.has(SentEvent.Trait.HUGE_ANSWERS)
                || model.wasReshaped()
                || (call != null && call.items().size() > 1);
    }

    @Override
    public String toString() {
        return event.sent.id() + " " + route.name + "/" + action.name;
    }
}

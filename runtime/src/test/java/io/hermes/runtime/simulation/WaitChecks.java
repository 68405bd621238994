package io.hermes.runtime.simulation;

import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.State;
import io.hermes.rules.engine.Task;

/** The causes for which a delivery may wait while the pods, all on the newest rules, have nothing to do. */
record WaitChecks(Model model, EventModel event) {
    void check(EventView stored) {
        for (Delivery row : stored.deliveries()) {
            Promise.NOTHING_WAITS_WITHOUT_CAUSE.require(
                    mayWait(row)
                            || (row.state() == State.PARKED && model.overTime().mayWait(event, row, stored)),
                    () -> row.task().route() + "/" + row.task().action() + " could go on: " + stored);
        }
    }

    private boolean mayWait(Delivery row) {
        return switch (row.state()) {
            case DEAD -> true;
            case CANCELLED -> !row.awaitsCall() || row.dueAt() > model.now();
            case LEASED, SCHEDULED -> row.dueAt() > model.now();
            case BLOCKED -> model.ahead(event, event.action(row.task())).isPresent() || followsItsOwnEvent(row);
            case PARKED -> !isInForce(row.task());
            case READY -> executorMayHoldBack(row);
        };
    }

    /** An event's messages to one broker go one after the other. */
    private boolean followsItsOwnEvent(Delivery row) {
        ActionModel action = event.action(row.task());
        return BrokerQueues.includes(action.queue)
                && event.routes.values().stream()
                        .flatMap(RouteModel::withRows)
                        .anyMatch(other -> other.turn != null
                                && action.queue.equals(other.queue)
                                && other.row.place() < row.place());
    }

    private boolean isInForce(Task task) {
        return model.newest()
                .route(task.route())
                .filter(route -> !route.has(RouteConfig.Trait.SUSPENDED))
                .flatMap(route -> route.action(task.action()))
                .flatMap(action -> model.newest()
                        .executor(
                                task.fallback() && action.has(ActionConfig.Trait.HAS_FALLBACK)
                                        ? Config.FALLBACK
                                        : action.executor()))
                .isPresent();
    }

    /** Bad events may hold up retries, but not a delivery that has never failed. Only calls use up a rate limit. */
    private boolean executorMayHoldBack(Delivery row) {
        TargetModel target = model.target(row.executor());
        return model.newest()
                .executor(row.executor())
                .filter(executor -> executor.has(ExecutorConfig.Trait.SUSPENDED)
                        || (executor.has(ExecutorConfig.Trait.RATE_LIMITED)
                                && model.calls().hasUsedItsLimit(executor.name()))
                        || (event.action(row.task()).lastCall == null ? target.mayLookDown() : target.mayBeOpen()))
                .isPresent();
    }
}

package io.hermes.runtime.admin;

import io.hermes.crds.executor.ExecutorSpec;
import io.hermes.crds.route.RouteSpec;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.SetAside;
import io.hermes.rules.engine.State;
import io.hermes.rules.engine.Task;
import io.hermes.rules.match.Action;
import io.hermes.runtime.deliver.LaneStatus;
import io.hermes.runtime.history.ListedEvent;
import io.hermes.runtime.history.Names;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Says in a sentence why a delivery has not arrived, and what would move it. */
record Waits(Rules rules, Map<String, LaneStatus> lanes, Predicate<String> circuitOpenInAnyPod) {
    private static final Set<String> GONE = Set.of("RouteMissing", "ActionMissing");

    /** Why an event stands as it does, given what is said of its decisive delivery. */
    static String why(ListedEvent event, List<ActionOutcome> actions, Optional<String> decisive) {
        return switch (event.status()) {
            case SUCCEEDED -> WaitsOverTime.onlyCancels(event).orElseGet(() -> finished(actions));
            case UNMATCHED -> "No route matched when it arrived. Add or fix a route, then reroute it.";
            case UNDECODABLE ->
                "It could not be read, so no route saw it. If its collector is at fault, fix that and reroute it. Else the sender must send it again.";
            case DEAD, PENDING, CANCELLED -> decisive.orElse("");
        };
    }

    private static String finished(List<ActionOutcome> actions) {
        List<ActionOutcome> skipped =
                actions.stream().filter(ActionOutcome::wasSkipped).toList();
        if (actions.isEmpty()) {
            return "Nothing was sent. The version of Hermes that took it in kept no record of skipped actions.";
        } else if (skipped.isEmpty()) {
            return "Every action has finished.";
        }
        String which = skipped.size() == 1
                ? "Action " + skipped.get(0).action() + " of route "
                        + skipped.get(0).route() + " was skipped, because its when condition was false."
                : skipped.size() + " actions were skipped, because their when conditions were false.";
        return skipped.size() == actions.size()
                ? "Nothing was sent. " + which
                : which + " Every other action has succeeded.";
    }

    String of(Delivery delivery, Optional<ListedEvent> headOfLine) {
        Task task = delivery.task();
        String subject = "Action " + task.action() + " of route " + task.route();
        if (SetAside.is(delivery) && delivery.state() == State.DEAD) {
            return "Matching it was too costly for the namespace of route " + task.route()
                    + ", so none of that namespace's routes has run. Reroute the event to run those that match.";
        }
        int attempts = delivery.tries().attempts();
        Instant due = Instant.ofEpochMilli(delivery.dueAt()).truncatedTo(ChronoUnit.SECONDS);
        return subject + " "
                + switch (delivery.state()) {
                    case DEAD ->
                        "is dead: " + delivery.reason()
                                + (attempts == 0
                                        ? ""
                                        : " from " + task.executor() + " after " + attempts
                                                + (attempts == 1 ? " attempt" : " attempts"))
                                + (GONE.contains(delivery.reason())
                                        ? ". Restore it and replay the event, or reroute the event."
                                        : ". Fix the cause, then replay it.");
                    case CANCELLED ->
                        delivery.awaitsCall()
                                ? "was cancelled while its call was under way, or about to start. It succeeds if the target accepts that call, and holds its ordering key until then."
                                : "was cancelled.";
                    case LEASED ->
                        isQueue(task)
                                ? "is held by a consumer of " + task.executor() + " until " + due + "."
                                : "is running on " + task.executor() + ".";
                    case SCHEDULED ->
                        delivery.awaitsRun()
                                ? "is running on " + task.executor() + "."
                                : delivery.isUntried()
                                        ? "is delayed until " + due + "."
                                        : "failed with " + delivery.reason() + " and will be tried again at " + due
                                                + ".";
                    case BLOCKED ->
                        "waits behind an earlier event with the same ordering key"
                                + headOfLine
                                        .map(head -> ": " + head.id() + ", which is " + Names.of(head.status()))
                                        .orElse("")
                                + ".";
                    case PARKED -> parked(delivery.reason(), task);
                    case READY -> "waits " + forExecutor(task);
                };
    }

    /** The actions of a chain that start only after this one. */
    List<String> following(Task task) {
        return rules.route(task.route()).stream()
                .filter(route -> route.spec().actionOrder() != RouteSpec.ActionOrder.Parallel)
                .flatMap(route -> route.actions().stream())
                .map(Action::name)
                .dropWhile(name -> !name.equals(task.action()))
                .skip(1)
                .toList();
    }

    private static String parked(String reason, Task task) {
        return switch (reason) {
            case "RouteSuspended" -> "waits because the route is suspended.";
            case "RouteMissing" -> "waits because the route no longer exists. Restore it, or reroute the event.";
            case "ActionMissing" ->
                "waits because the route no longer has this action. Restore it, or reroute the event.";
            case "ExecutorMissing" ->
                "waits because there is no executor " + task.executor() + ". Create it, or change the route.";
            default -> "waits: " + reason + ".";
        };
    }

    private String forExecutor(Task task) {
        String name = task.executor();
        Optional<LaneStatus> lane = Optional.ofNullable(lanes.get(name));
        Optional<String> notServing = lane.flatMap(LaneStatus::notServing);
        if (rules.executor(name).filter(ExecutorSpec::suspend).isPresent()) {
            return "because the executor " + name + " is suspended.";
        } else if (isQueue(task)) {
            return "for a consumer to pull it from the queue " + name + ".";
        } else if (notServing.isPresent()) {
            return "because the executor " + name + " cannot start: " + notServing.get();
        } else if (lane.filter(LaneStatus::circuitOpen).isPresent() || circuitOpenInAnyPod.test(name)) {
            return "because the circuit of " + name
                    + " is open. It goes out once the target is back, and uses up no retries.";
        } else if (lane.filter(LaneStatus::rateLimited).isPresent()) {
            return "for the rate limit of " + name + ".";
        }
        return "for its turn in the backlog of " + name + ".";
    }

    private boolean isQueue(Task task) {
        return rules.executor(task.executor())
                .filter(spec -> spec.queue() != null)
                .isPresent();
    }
}

package io.hermes.runtime.simulation;

import com.google.common.collect.Lists;
import io.hermes.rules.engine.Attempt;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.EventStatus;
import io.hermes.rules.engine.Note;
import io.hermes.rules.engine.State;
import io.hermes.rules.engine.Task;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a reroute must do to an event. */
record RerouteChecks(Model model, EventModel event, int version, RequestChecks requests, boolean cancelledToo) {
    void check(EventView before, boolean changed, EventView after) {
        List<RouteConfig> matching = config().matching(event.sent);
        boolean staysAsItIs = event.erased
                || matching.isEmpty()
                || before.deliveries().stream().anyMatch(row -> row.state() == State.LEASED || row.awaitsCall())
                || (before.status() == EventStatus.CANCELLED && !cancelledToo);
        Promise.CANCELLED_STAYS_CANCELLED.require(
                !staysAsItIs || !changed, () -> "it should have stayed as it was: " + after);
        // A pod with older rules leaves the event alone.
        if (staysAsItIs || (!changed && version < model.versions().size() - 1)) {
            return;
        }
        List<RouteConfig> newcomersFirst = matching.stream()
                .sorted(Comparator.comparing(route -> event.matched.contains(route.name())))
                .toList();
        event.matched = Lists.transform(matching, RouteConfig::name);
        Map<String, List<ActionModel>> earlier = new HashMap<>();
        List<ActionModel> stranded = before.deliveries().stream()
                .filter(row -> isGone(row.task().route()))
                .map(row -> event.action(row.task()))
                .toList();
        Long strandedTurn = firstTurn(stranded);
        for (RouteConfig route : newcomersFirst) {
            route.actions().forEach(action -> adopt(route, action, before, after));
            earlier.put(route.name(), event.route(route.name()).withRows().toList());
        }
        for (RouteConfig route : matching) {
            Long heldTurn = firstTurn(earlier.get(route.name()));
            reroute(route, after, heldTurn != null ? heldTurn : strandedTurn);
        }
        event.routes.values().stream()
                .filter(route -> !event.matched.contains(route.name))
                .forEach(route -> {
                    route.owed = List.of();
                    route.withRows().toList().forEach(action -> drop(route, action, after));
                });
        markOvertaken();
    }

    /** An action of a route that is gone counts as the same when their names and executors agree. */
    private void adopt(RouteConfig route, ActionConfig action, EventView before, EventView after) {
        RouteModel known = event.route(route.name());
        ActionModel own = known.action(action.name());
        if (own.row != null || !own.succeededOn.isEmpty()) {
            return;
        }
        for (Delivery row : before.deliveries()) {
            Task task = row.task();
            if (isGone(task.route())
                    && task.action().equals(action.name())
                    && agrees(action, task.executor())
                    && event.action(task).row != null) {
                ActionModel moved = event.action(task);
                event.route(task.route()).actions.put(action.name(), moved.leaveRoute());
                known.actions.put(action.name(), moved);
                return;
            }
        }
        List<ActionModel> succeeded = event.routes.values().stream()
                .filter(other -> isGone(other.name))
                .flatMap(gone -> Stream.ofNullable(gone.actions.get(action.name())))
                .filter(same -> same.succeededOn.stream().anyMatch(executor -> agrees(action, executor)))
                .toList();
        // It may run again if a replay has asked for that, or if its success came too late to count.
        own.finished |= !succeeded.isEmpty() && succeeded.stream().allMatch(same -> same.finished);
        for (Note note : after.history().get()) {
            if (!succeeded.isEmpty()
                    && note.attempt().outcome() == Attempt.Outcome.SUCCEEDED
                    && note.task().route().equals(route.name())
                    && note.task().action().equals(action.name())) {
                own.succeededOn.add(note.task().executor());
                own.lastCall = succeeded.get(0).lastCall;
            }
        }
    }

    private static boolean agrees(ActionConfig action, String executor) {
        return executor.equals(Config.FALLBACK)
                ? action.has(ActionConfig.Trait.HAS_FALLBACK)
                : executor.equals(action.executor());
    }

    private void reroute(RouteConfig route, EventView after, @Nullable Long heldTurn) {
        RouteModel known = event.route(route.name());
        known.actions.values().forEach(action -> action.accepted |= !action.succeededOn.isEmpty());
        boolean cancelled = false;
        for (ActionModel action : known.withRows().toList()) {
            if (route.action(action.name).isEmpty()) {
                drop(known, action, after);
                cancelled |= action.row != null;
            }
        }
        boolean hasHead = false;
        for (ActionConfig config : route.actions()) {
            ActionModel action = known.action(config.name());
            if (action.row != null) {
                action.leadsChain &= !hasHead;
                hasHead |= action.leadsChain;
                keep(route, action, after);
            }
        }
        if (cancelled) {
            // A new action may be the cancelled one under another name, so none starts.
            known.owed = List.of();
        } else {
            requests.plan(route, after, heldTurn);
        }
        known.version = Math.max(known.version, version);
    }

    private void keep(RouteConfig route, ActionModel action, EventView after) {
        Delivery row = EventModel.rowOf(after, route.name(), action.name);
        if (action.is(State.CANCELLED) && !cancelledToo) {
            staysCancelled(action, row, after);
            return;
        }
        if (!action.row.state().isPending()) {
            action.restart(model.now());
        }
        requests.enqueue(action, route, row, action.turn);
        requests.started(action, Optional.of(route), row, after);
    }

    private void drop(RouteModel route, ActionModel action, EventView after) {
        Delivery row = EventModel.rowOf(after, route.name, action.name);
        if (action.is(State.CANCELLED) && !cancelledToo) {
            staysCancelled(action, row, after);
            return;
        }
        Promise.REQUESTS_TAKE_EFFECT.require(
                row == null, () -> route.name + "/" + action.name + " no longer matches: " + after);
        model.calls().dropped(action);
        action.row = null;
        action.leadsChain = false;
    }

    private static void staysCancelled(ActionModel action, @Nullable Delivery row, EventView after) {
        action.row = row;
        Promise.CANCELLED_STAYS_CANCELLED.require(
                action.is(State.CANCELLED), () -> action.name + " was cancelled: " + after);
    }

    /** A call that is under way cannot be held back for an event that has been put ahead of it. */
    private void markOvertaken() {
        for (EventModel other : model.events().values()) {
            other.routes.values().stream()
                    .flatMap(RouteModel::withRows)
                    .filter(action -> model.calls().isUnderWay(action)
                            && model.ahead(other, action).isPresent())
                    .forEach(action -> action.overtaken = true);
        }
    }

    private static @Nullable Long firstTurn(List<ActionModel> actions) {
        return actions.stream()
                .map(action -> action.turn)
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder())
                .orElse(null);
    }

    private boolean isGone(String route) {
        return config().route(route).isEmpty();
    }

    private Config config() {
        return model.versions().get(version);
    }
}

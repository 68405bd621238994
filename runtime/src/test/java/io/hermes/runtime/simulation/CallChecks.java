package io.hermes.runtime.simulation;

import io.hermes.rules.engine.CallResult.Kind;
import io.hermes.rules.engine.State;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The promises about what a target may be sent. */
final class CallChecks {
    private record Open(ActionModel action, Call call, boolean follows) {}

    private final Model model;
    private final Set<String> usedKeys = new HashSet<>();
    private final Map<String, Long> lastLimitedCallAt = new HashMap<>();
    private final IdentityHashMap<Call.Item, Open> open = new IdentityHashMap<>();

    CallChecks(Model model) {
        this.model = model;
    }

    void called(Call call) {
        Config config = model.versions().get(call.version());
        ExecutorConfig executor = config.executor(call.executor()).orElse(null);
        Promise.CALLS_FOLLOW_THE_RULES.require(
                executor != null && !executor.has(ExecutorConfig.Trait.SUSPENDED),
                () -> call.executor() + " is suspended or missing");
        if (executor.has(ExecutorConfig.Trait.RATE_LIMITED)) {
            Promise.RATE_LIMITS_HOLD.require(
                    !hasUsedItsLimit(call.executor()), () -> call.executor() + " is called twice in one period");
            lastLimitedCallAt.put(call.executor(), model.now());
        }
        Set<ActionModel> before = new HashSet<>();
        for (Call.Item item : call.items()) {
            EventModel event = model.events().get(item.event());
            RouteModel route = event.route(item.route());
            ActionModel action = route.action(item.action());
            checkOwed(item, event, action);
            checkRules(call, item, event, action);
            model.overTime().checkCall(item, event, route, config);
            checkOrder(item, event, route, action, before);
            if (BrokerQueues.includes(action.queue) || isLast(config, item, action)) {
                before.add(action);
            }
            action.acceptedAsFollower = false;
            checkKey(item, action.side(call.executor()));
            Promise.NO_CUT_ANSWER_IS_PASSED_ON.require(
                    item.previous() == null || Targets.isWhole(item.previous()),
                    () -> item + " holds the first " + item.previous().length() + " bytes of an answer");
            action.lastCall = call;
            action.wasReported = false;
            action.lastTarget = model.target(call.executor());
            action.accepted |= call.result() == Kind.SUCCEEDED;
            action.side(call.executor()).failures++; // Until it is reported, its lease may run out.
            open.put(
                    item,
                    new Open(
                            action,
                            call,
                            model.ahead(event, action).isPresent() || BrokerQueues.includes(action.queue)));
        }
    }

    @SuppressWarnings("ReferenceEquality")
    void reported(Call.Item item, boolean inTime) {
        Open ended = open.remove(item);
        ActionModel action = ended.action();
        Call call = ended.call();
        ActionModel.Side side = action.side(call.executor());
        action.wasReported |= action.lastCall == call;
        action.justEnded = inTime
                && !model.versions()
                        .get(call.version())
                        .executor(call.executor())
                        .orElseThrow()
                        .has(ExecutorConfig.Trait.QUEUE);
        if (call.result() == Kind.SUCCEEDED) {
            // The record names the route of the call, though a reroute may have moved the action since.
            model.events()
                    .get(item.event())
                    .route(item.route())
                    .action(item.action())
                    .succeededOn
                    .add(call.executor());
            action.finished |= inTime;
            action.acceptedAsFollower = !inTime && ended.follows();
            action.acceptedDespiteCancel = action.row != null
                    && action.row.awaitsCall()
                    && action.lastCall == call
                    && item.key().equals(action.row.idempotencyKey());
        } else if (inTime
                && call.items().size() > 1
                && call.result() != Kind.THROTTLED
                && call.result() != Kind.NO_CONNECTION) {
            side.failures--; // A neighbour may be the cause.
            action.hasFailedInBatch = true;
        } else if (inTime) {
            side.refused = call.result() == Kind.REFUSED;
        }
    }

    /** A reroute has dropped the action. If it is owed again, it may have the keys that it had or new ones. */
    void dropped(ActionModel action) {
        for (ActionModel.Side side : List.of(action.first, action.fallback)) {
            if (!side.refused && !action.finished) {
                usedKeys.remove(side.key);
            }
            side.key = null;
            side.refused = false;
        }
    }

    boolean isUnderWay(ActionModel action) {
        return open.values().stream().anyMatch(call -> call.action() == action);
    }

    boolean hasUsedItsLimit(String executor) {
        return model.now() - lastLimitedCallAt.getOrDefault(executor, 0L) < ExecutorConfig.RATE_PERIOD_MILLIS;
    }

    private static void checkOwed(Call.Item item, EventModel event, ActionModel action) {
        Promise.CANCELLED_STAYS_CANCELLED.require(
                !event.erased && !action.is(State.CANCELLED), () -> item + " was cancelled or erased");
        Promise.FINISHED_ACTIONS_ARE_NOT_REPEATED.require(!action.finished, () -> item + " has succeeded before");
        Promise.EVERY_EVENT_IS_ACCOUNTED_FOR.require(
                action.row != null && !action.is(State.DEAD), () -> item + " has no pending delivery");
    }

    private void checkRules(Call call, Call.Item item, EventModel event, ActionModel action) {
        Optional<ActionConfig> config = model.versions()
                .get(call.version())
                .route(item.route())
                .filter(route -> !route.has(RouteConfig.Trait.SUSPENDED))
                .flatMap(route -> route.action(item.action()))
                .filter(found -> !found.has(ActionConfig.Trait.WHEN_FLAGGED) || event.sent.has(SentEvent.Trait.FLAGGED))
                .filter(found -> call.executor().equals(Config.FALLBACK)
                        ? found.has(ActionConfig.Trait.HAS_FALLBACK)
                        : found.executor().equals(call.executor()));
        Promise.CALLS_FOLLOW_THE_RULES.require(
                config.isPresent(), () -> "the pod's rules do not send " + item + " to " + call.executor());
        Promise.CALLS_FOLLOW_THE_RULES.require(
                model.now() >= action.notBefore, () -> item + " has not waited for its delay");
        Promise.CALLS_FOLLOW_THE_RULES.require(
                !config.get().has(ActionConfig.Trait.EXPIRES)
                        || model.now() < action.startedAt + ActionConfig.EXPIRY_MILLIS,
                () -> item + " has expired");
    }

    /** With {@code ordering}, the next event may share the call only of an event's last action. */
    private static boolean isLast(Config config, Call.Item item, ActionModel action) {
        return !action.leadsChain
                || config.route(item.route()).orElseThrow().actions().stream()
                        .allMatch(other -> other.name().equals(action.name)
                                || action.row.progress().has(other.name()));
    }

    private void checkOrder(
            Call.Item item, EventModel event, RouteModel route, ActionModel action, Set<ActionModel> beforeInCall) {
        Optional<String> ahead = model.ahead(event, action, beforeInCall::contains);
        Promise.EVENTS_KEEP_THEIR_ORDER.require(
                ahead.isEmpty() || action.overtaken || action.goesAhead,
                () -> item + " goes before " + ahead.orElseThrow());
        if (model.wasReshaped() || !action.leadsChain) {
            return;
        }
        for (ActionConfig earlier : route.owed) {
            if (earlier.name().equals(action.name)) {
                return;
            }
            Promise.CHAINS_KEEP_THEIR_ORDER.require(
                    route.action(earlier.name()).accepted
                            || earlier.has(ActionConfig.Trait.WHEN_FLAGGED)
                            || earlier.has(ActionConfig.Trait.CONTINUES_ON_FAILURE),
                    () -> item + " goes before the action " + earlier.name());
        }
    }

    private void checkKey(Call.Item item, ActionModel.Side side) {
        if (side.key == null || side.refused) {
            Promise.KEYS_ARE_DISTINCT.require(
                    usedKeys.add(item.key()), () -> item + " needs a key that has not been used");
        } else {
            Promise.KEYS_ARE_STABLE.require(
                    side.key.equals(item.key()), () -> item + " had the key " + side.key.substring(0, 4));
        }
        side.key = item.key();
        side.refused = false;
    }
}

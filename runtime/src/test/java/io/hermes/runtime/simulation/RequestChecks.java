package io.hermes.runtime.simulation;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.State;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What an arrival, a replay, a cancellation and an erasure must do to an event. */
final class RequestChecks {
    private final Model model;
    private final EventModel event;
    private final int version;
    private final Config config;
    private final long turn;

    RequestChecks(Model model, EventModel event, int version) {
        this.model = model;
        this.event = event;
        this.version = version;
        config = model.versions().get(version);
        turn = model.nextTurn();
    }

    void arrived(EventView stored) {
        event.matched = Lists.transform(config.matching(event.sent), RouteConfig::name);
        for (RouteConfig route : config.matching(event.sent)) {
            plan(route, stored, turn);
        }
    }

    void requested(Move.Request request, EventView before, boolean changed, EventView after) {
        switch (request.kind()) {
            case CANCEL -> cancel(request, before, after);
            case ERASE -> {
                cancel(request, before, after);
                event.erased = true;
            }
            case REPLAY -> replay(request, before, changed, after);
            case REROUTE, REROUTE_EVEN_IF_CANCELLED ->
                new RerouteChecks(model, event, version, this, request.kind() != Move.Request.Kind.REROUTE)
                        .check(before, changed, after);
        }
    }

    /** A request that is aborted before anything is sent leaves every delivery with its state, its key and its place. */
    static void checkPutBack(EventView before, EventView after) {
        Promise.AN_ABORT_PUTS_BACK.require(
                before.status() == after.status() && essence(before).equals(essence(after)),
                () -> essence(before) + " became " + essence(after));
    }

    private static Set<List<Object>> essence(EventView view) {
        return view.deliveries().stream()
                .map(row -> Arrays.<Object>asList(
                        row.task(),
                        row.state().status(),
                        row.idempotencyKey(),
                        row.order(),
                        row.tries(),
                        row.origin().at()))
                .collect(Collectors.toSet());
    }

    private void cancel(Move.Request request, EventView before, EventView after) {
        for (Delivery row : before.deliveries()) {
            if (request.selects(row.task())) {
                ActionModel action = event.action(row.task());
                action.row = EventModel.rowOf(after, row.task().route(), action.name);
                action.turn = row.state() == State.LEASED || row.awaitsCall() ? action.turn : null;
                Promise.REQUESTS_TAKE_EFFECT.require(
                        action.is(State.CANCELLED), () -> "not all is cancelled: " + after);
            }
        }
    }

    private void replay(Move.Request request, EventView before, boolean changed, EventView after) {
        if (event.erased) {
            return;
        } else if (event.matched.isEmpty()) {
            new RerouteChecks(model, event, version, this, false).check(before, changed, after);
        } else if (before.deliveries().isEmpty()) {
            event.matched.stream()
                    .filter(name -> request.route() == null || request.route().equals(name))
                    .flatMap(name -> config.route(name).stream())
                    .forEach(route -> repeat(route, request.executor(), changed, after));
        }
        for (Delivery row : before.deliveries()) {
            ActionModel action = event.action(row.task());
            if (request.selects(row.task()) && !row.state().isPending() && !row.awaitsCall()) {
                Optional<RouteConfig> route = config.route(row.task().route());
                if (action.turn == null) {
                    Delivery revived = EventModel.rowOf(after, row.task().route(), action.name);
                    if (route.isPresent()) {
                        enqueue(action, route.get(), revived, turn);
                    } else {
                        enqueue(action, BrokerQueues.includes(action.queue) ? null : action.queue, turn);
                    }
                }
                action.restart(model.now());
                started(
                        action,
                        route.filter(found -> action.queue == null),
                        EventModel.rowOf(after, row.task().route(), action.name),
                        after);
            }
        }
    }

    /** Narrowed to one executor, it spares what has succeeded only on the others. */
    private void repeat(RouteConfig route, @Nullable String executor, boolean changed, EventView after) {
        RouteModel known = event.route(route.name());
        boolean repeats = false;
        for (ActionConfig config : route.actions()) {
            ActionModel action = known.action(config.name());
            if (executor == null
                    || executor.equals(config.executor())
                    || action.succeededOn.isEmpty()
                    || action.succeededOn.contains(executor)) {
                repeats |= !config.has(ActionConfig.Trait.WHEN_FLAGGED) || event.sent.has(SentEvent.Trait.FLAGGED);
            }
        }
        Promise.REQUESTS_TAKE_EFFECT.require(changed || !repeats, () -> "route " + route.name() + " is not repeated");
        if (changed) {
            known.actions.replaceAll((name, action) -> executor != null
                            && !action.succeededOn.isEmpty()
                            && route.action(name)
                                    .filter(config ->
                                            config.executor().equals(executor) || action.succeededOn.contains(executor))
                                    .isEmpty()
                    ? spared(action)
                    : action.repeated());

            known.version = version;
            plan(route, after, turn);
        }
    }

    private static ActionModel spared(ActionModel action) {
        action.accepted = true;
        return action;
    }

    /** Takes in the route's new deliveries. What it owes beyond them is checked when its chain has ended. */
    void plan(RouteConfig route, EventView stored, @Nullable Long heldTurn) {
        RouteModel known = event.route(route.name());
        known.plan(route, version);
        for (ActionConfig config : route.actions()) {
            ActionModel action = known.action(config.name());
            Delivery row = EventModel.rowOf(stored, route.name(), config.name());
            if (row != null && action.row == null) {
                Promise.CHAINS_KEEP_THEIR_ORDER.require(
                        known.withRows().noneMatch(other -> other.leadsChain),
                        () -> "a chain has two heads: " + stored);
                action.leadsChain = !route.has(RouteConfig.Trait.PARALLEL);
                action.restart(model.now());
                action.notBefore += config.has(ActionConfig.Trait.DELAYED) ? ActionConfig.DELAY_MILLIS : 0;
                enqueue(action, route, row, heldTurn);
                started(action, Optional.of(route), row, stored);
            }
        }
    }

    /** Gives it the turn that it held, or else the last. */
    void enqueue(ActionModel action, RouteConfig route, @Nullable Delivery row, @Nullable Long heldTurn) {
        var queues = new BrokerQueues(config, route);
        enqueue(action, row == null ? null : queues.queue(event.sent, row), heldTurn);
        action.goesAhead = BrokerQueues.includes(action.queue) && !queues.isBroker(action.name);
    }

    private void enqueue(ActionModel action, @Nullable String queue, @Nullable Long heldTurn) {
        action.goesAhead = false;
        action.queue = queue;
        action.turn = queue == null ? null : requireNonNullElse(heldTurn, turn);
        action.overtaken = false;
    }

    /** It must be pending now, unless the route that orders it has no key for it. */
    void started(ActionModel action, Optional<RouteConfig> orderedBy, @Nullable Delivery row, EventView stored) {
        boolean lacksKey =
                orderedBy.filter(route -> route.failsToRenderKey(event.sent)).isPresent();
        Promise.REQUESTS_TAKE_EFFECT.require(
                row != null
                        && (lacksKey ? row.state() == State.DEAD : row.state().isPending()),
                () -> action.name + " should be " + (lacksKey ? "dead: " : "pending: ") + stored);
        action.row = row;
    }
}

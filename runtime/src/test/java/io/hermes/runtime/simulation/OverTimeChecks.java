package io.hermes.runtime.simulation;

import com.google.common.base.Strings;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.State;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The promises of {@code after}, {@code cancelOn} and {@code notBefore}. */
final class OverTimeChecks {
    /** One route of one event. */
    record Part(String event, String route) {}

    private record Canceller(EventModel event, String route, boolean looksBack) {}

    private final Model model;
    private final List<Canceller> cancellers = new ArrayList<>();
    private final Set<Part> due = new HashSet<>();

    OverTimeChecks(Model model) {
        this.model = model;
    }

    void arrived(EventModel event, EventView stored, Config config) {
        event.arrivedAt = model.now();
        planned(event, stored, config);
        hold(event, stored.deliveries(), config, true);
        for (RouteConfig route : config.routes()) {
            if (hasKey(event) && route.cancellingTypes().contains(event.sent.type())) {
                event.cancels = true;
                var canceller = new Canceller(event, route.name(), !route.matches(event.sent));
                cancellers.add(canceller);
                model.events().values().stream()
                        .filter(other -> !other.equals(event))
                        .forEach(other -> reach(canceller, other));
            }
        }
    }

    /** A request has changed the event. */
    void requested(
            Move.Request request,
            EventModel event,
            boolean wasMatched,
            EventView before,
            EventView after,
            Config config) {
        boolean replays = request.kind() == Move.Request.Kind.REPLAY;
        if (request.kind() == Move.Request.Kind.CANCEL || request.kind() == Move.Request.Kind.ERASE) {
            return;
        } else if (!replays || before.deliveries().isEmpty()) {
            planned(event, after, config);
        }
        for (Delivery row : after.deliveries()) {
            if (row.state().isPending() && !(replays && before.deliveries().contains(row))) {
                shareTurn(event, row, config);
            }
        }
        hold(
                event,
                after.deliveries().stream()
                        .filter(row ->
                                !replays || before.deliveries().stream().noneMatch(old -> old.fence() == row.fence()))
                        .toList(),
                config,
                replays ? !wasMatched : request.kind() == Move.Request.Kind.REROUTE);
    }

    /** It does not queue behind a route of its own event that may be waiting for it. */
    private static void shareTurn(EventModel event, Delivery row, Config config) {
        ActionModel action = event.action(row.task());
        if (action.turn != null && !BrokerQueues.includes(action.queue)) {
            action.turn = event.routes.values().stream()
                    .filter(other -> !other.name.equals(row.task().route())
                            && config.route(other.name)
                                    .filter(found -> !found.after().isEmpty())
                                    .isPresent())
                    .flatMap(RouteModel::withRows)
                    .filter(other -> other.turn != null && action.queue.equals(other.queue))
                    .map(other -> other.turn)
                    .reduce(action.turn, Math::min);
        }
    }

    private static void planned(EventModel event, EventView stored, Config config) {
        for (RouteModel route : event.routes.values()) {
            route.awaited = config.route(route.name).stream()
                    .flatMap(found -> found.after().stream())
                    .filter(name -> rowsOf(name, stored).findAny().isPresent())
                    .collect(Collectors.toSet());
        }
    }

    private void hold(EventModel event, List<Delivery> started, Config config, boolean looksBack) {
        for (Delivery row : started) {
            String name = row.task().route();
            if (row.state() != State.CANCELLED
                    && config.route(name)
                            .filter(route -> !route.cancellingTypes().isEmpty())
                            .isPresent()) {
                event.route(name).cancellable = true;
                cancellers.stream()
                        .filter(canceller -> looksBack && canceller.route().equals(name))
                        .forEach(canceller -> reach(canceller, event));
            }
        }
    }

    private void reach(Canceller canceller, EventModel event) {
        EventModel by = canceller.event();
        RouteModel route = event.routes.get(canceller.route());
        boolean inTime = canceller.looksBack()
                ? event.arrivedAt <= by.arrivedAt + RouteConfig.LOOK_BACK_MILLIS
                : event.arrivedAt < by.arrivedAt;
        if (route != null
                && route.cancellable
                && inTime
                && !by.erased
                && model.events().containsValue(by)
                && by.sent.key().equals(event.sent.key())) {
            route.cancellable = false;
            if (route.withRows().anyMatch(action -> !action.is(State.CANCELLED))) {
                due.add(new Part(event.sent.id(), route.name));
            }
        }
    }

    private static boolean hasKey(EventModel event) {
        return !Strings.isNullOrEmpty(event.sent.key());
    }

    void cancelled(Part part) {
        Promise.EVENTS_CANCEL_JUST_THEIR_KEY.require(due.remove(part), () -> "no event cancels " + part);
    }

    /** The transaction of an arrival or a request has ended. */
    void committed() {
        Promise.EVENTS_CANCEL_JUST_THEIR_KEY.require(due.isEmpty(), () -> due + " should have been cancelled");
    }

    void checkCall(Call.Item item, EventModel event, RouteModel route, Config config) {
        Promise.CALLS_FOLLOW_THE_RULES.require(
                !config.route(route.name)
                                .flatMap(found -> found.action(item.action()))
                                .orElseThrow()
                                .has(ActionConfig.Trait.NOT_BEFORE)
                        || model.now() >= event.arrivedAt + ActionConfig.NOT_BEFORE_MILLIS,
                () -> item + " goes before its time");
        boolean holds = config.route(route.name).orElseThrow().has(RouteConfig.Trait.AFTER_OTHERS);
        for (String earlier : route.awaited) {
            Promise.ROUTES_KEEP_THEIR_ORDER.require(
                    !holds
                            || wasEditedAway(route)
                            || event.route(earlier).withRows().findAny().isEmpty(),
                    () -> item + " goes before the route " + earlier);
        }
    }

    /** Once some rules have let it go, it may have started. */
    private boolean wasEditedAway(RouteModel route) {
        return model.versions().stream()
                .anyMatch(config -> config.route(route.name)
                        .filter(found -> found.after().isEmpty())
                        .isPresent());
    }

    /** Whether a route that it comes after may yet succeed, and none has been cancelled. */
    boolean mayWait(EventModel event, Delivery row, EventView stored) {
        List<Delivery> earlier = earlier(event.route(row.task().route()), stored);
        return !model.newest().route(row.task().route()).orElseThrow().after().isEmpty()
                && !earlier.isEmpty()
                && earlier.stream().noneMatch(OverTimeChecks::isGivenUp);
    }

    static boolean followsACancellation(RouteModel route, EventView stored) {
        return earlier(route, stored).stream().anyMatch(OverTimeChecks::isGivenUp);
    }

    private static List<Delivery> earlier(RouteModel route, EventView stored) {
        return route.awaited.stream().flatMap(name -> rowsOf(name, stored)).toList();
    }

    private static boolean isGivenUp(Delivery row) {
        return row.state() == State.CANCELLED && !row.awaitsCall();
    }

    private static Stream<Delivery> rowsOf(String route, EventView stored) {
        return stored.deliveries().stream().filter(row -> row.task().route().equals(route));
    }
}

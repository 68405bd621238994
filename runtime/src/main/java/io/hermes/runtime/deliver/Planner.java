package io.hermes.runtime.deliver;

import static java.util.Objects.requireNonNullElse;

import io.hermes.crds.Durations;
import io.hermes.crds.route.Ordering;
import io.hermes.crds.route.RouteSpec;
import io.hermes.rules.engine.Attempt;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.State;
import io.hermes.rules.engine.Task;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Scope;
import io.hermes.rules.match.Action;
import io.hermes.rules.match.Route;
import io.hermes.rules.template.TemplateException;
import io.hermes.rules.webhook.Footprint;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.store.Flow;
import io.hermes.runtime.store.Refs;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Works out which deliveries the routes start for one event, and which follows a finished action. */
public final class Planner {
    private static final int BYTES_BESIDE_BODY = 2048;
    private static final int LARGEST_UNWEIGHED = 32 << 10;
    private static final int USUAL_GROWTH = 4;

    private final Policy policy;
    private final Event event;
    private final Scope scope;
    private final long now;
    private final List<String> problems = new ArrayList<>();

    public Planner(Policy policy, Event event, long now) {
        this.policy = policy;
        this.event = event;
        this.scope = Scope.of(event);
        this.now = now;
    }

    /** The first deliveries of a new event. */
    public List<Delivery> start(UUID ref, List<Route> routes) {
        List<Delivery> deliveries = new ArrayList<>(routes.size());
        for (Route route : routes) {
            deliveries.addAll(start(ref, route, Steps.NONE, 0));
        }
        if (deliveries.size() > 1) {
            deliveries.replaceAll(Delivery::shared);
        }
        return deliveries;
    }

    /** Why deliveries were dead from the start. */
    public List<String> problems() {
        return problems;
    }

    /** The flow of an event that these routes matched. */
    public static Flow flow(Event event, List<Route> routes) {
        Set<String> names = new TreeSet<>();
        for (Route route : routes) {
            for (Action action : route.actions()) {
                names.add(action.spec().executorRef().name());
                var fallback = action.spec().fallback();
                if (fallback != null) {
                    names.add(fallback.executorRef().name());
                }
            }
        }
        List<String> routeNames = routes.stream().map(Route::name).toList();
        return new Flow(Flow.Outcome.ROUTED, event.collector(), routeNames, List.copyOf(names), event.type());
    }

    /** Starts what is left of one route. */
    List<Delivery> start(UUID ref, Route route, Steps finished, int replay) {
        long size =
                BYTES_BESIDE_BODY + weight(event.body()) + (event.envelope() == null ? 0 : weight(event.envelope()));
        var origin = new Delivery.Origin(
                ref, now, (long) event.priority() + route.spec().priority(), size, policy.revision(), false);
        List<Delivery> deliveries = route.spec().actionOrder() == RouteSpec.ActionOrder.Sequential
                ? next(origin, route, finished, replay).stream().toList()
                : route.actions().stream()
                        .filter(action -> !finished.has(action.name()) && mayApply(action, finished))
                        .map(action -> delivery(origin, route, action, replay, null))
                        .toList();
        return route.spec().ordering() == null
                ? deliveries
                : deliveries.stream().map(delivery -> inLine(delivery, route)).toList();
    }

    /** The first action of a chain that has not finished and whose {@code when} holds. */
    Optional<Delivery> next(Delivery.Origin origin, Route route, Steps finished, int replay) {
        Steps steps = finished;
        for (Action action : route.actions()) {
            if (steps.has(action.name())) {
                continue;
            }
            if (mayApply(action, steps)) {
                return Optional.of(delivery(origin, route, action, replay, steps.bytes()));
            }
            steps = steps.plus(action.name(), Attempt.Outcome.SKIPPED, new byte[0]);
        }
        return Optional.empty();
    }

    /** Gives a delivery the line of its route's ordering key. Without a key that renders, it is dead. */
    Delivery inLine(Delivery delivery, Route route) {
        Ordering ordering = route.spec().ordering();
        try {
            String key = ordering == null ? "" : route.orderingKey(scope);
            if (ordering == null || key.isEmpty()) {
                return delivery;
            }
            long line = Refs.hash(requireNonNullElse(ordering.group(), route.name()), key);
            return delivery.withTurn(new Delivery.Turn(line, null));
        } catch (TemplateException e) {
            Outcome failure = Outcome.failed(e);
            problems.add("route " + route.name() + ", ordering.key: " + failure.message());
            return delivery.in(State.DEAD, failure.reason(), now);
        }
    }

    /** What a body takes once parsed. A small one is not worth a look. */
    private static long weight(Body body) {
        int length = body.bytes().length;
        return length <= LARGEST_UNWEIGHED ? (long) USUAL_GROWTH * length : length + Footprint.of(body.bytes(), false);
    }

    private boolean mayApply(Action action, Steps steps) {
        try {
            return action.spec().when() == null || action.applies(steps.in(scope));
        } catch (TemplateException failsAgainAtTheAttempt) {
            return true; // There it makes a dead letter that says why.
        }
    }

    private Delivery delivery(Delivery.Origin origin, Route route, Action action, int replay, byte @Nullable [] steps) {
        String delay = action.spec().delay();
        var task = new Task(
                route.name(), action.name(), action.spec().executorRef().name(), false);
        var delivery =
                new Delivery(origin, task, State.READY, "", now, Delivery.Tries.none(replay), null, steps, 0, null);
        return policy.put(
                delivery, delay == null ? now : now + Durations.parse(delay).toMillis(), now);
    }
}

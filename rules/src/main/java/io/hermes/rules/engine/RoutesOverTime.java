package io.hermes.rules.engine;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import io.hermes.rules.event.Budget;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Scope;
import io.hermes.rules.match.Cancellation;
import io.hermes.rules.match.Criteria;
import io.hermes.rules.match.Plan;
import io.hermes.rules.match.Route;
import io.hermes.rules.match.Router;
import io.hermes.rules.template.TemplateException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Completes a decision that starts deliveries with what their routes' {@code after} and {@code cancelOn} ask for. */
final class RoutesOverTime {
    private final Subject subject;
    private final Placement placement;
    private final Map<String, Budget> budgets;
    private final Set<CancelKey> keys = new LinkedHashSet<>();
    private final List<Note> notes;
    private final Set<String> problems;

    private RoutesOverTime(Subject subject, Placement placement, Decision decision, Map<String, Budget> budgets) {
        this.subject = subject;
        this.placement = placement;
        this.budgets = new HashMap<>(budgets);
        notes = new ArrayList<>(decision.notes());
        problems = new LinkedHashSet<>(
                decision.routing() == null ? List.of() : decision.routing().problems());
    }

    /** {@code budgets} are the steps that matching has left to each limited namespace. */
    static Decision onArrival(Subject subject, Placement placement, Decision planned, Map<String, Budget> budgets) {
        List<Route> fired = requireNonNull(planned.routing()).routes();
        Router cancelling = placement.rules().cancelling();
        Plan cancels =
                cancelling.isEmpty() ? null : cancelling.route(subject.event().get());
        if ((cancels == null || cancels.routes().isEmpty()) && !Iterables.any(fired, RoutesOverTime::concerns)) {
            return planned;
        }
        var overTime = new RoutesOverTime(subject, placement, planned, budgets);
        List<Route> marks = cancels == null ? List.of() : overTime.cancel(cancels, fired);
        return overTime.complete(planned, CancelKey.Role.HOLDS, marks);
    }

    /** For a replay or a reroute. Its event cancels nothing anew. */
    static Decision onRequest(Subject subject, Placement placement, Decision decision, CancelKey.Role role) {
        boolean concerned = started(decision).findAny().isPresent()
                && Stream.concat(started(decision), subject.deliveries().stream())
                        .flatMap(delivery ->
                                placement.rules().route(delivery.task().route()).stream())
                        .anyMatch(RoutesOverTime::concerns);
        return concerned
                ? new RoutesOverTime(subject, placement, decision, Map.of()).complete(decision, role, List.of())
                : decision;
    }

    private static boolean concerns(Route route) {
        return route.cancellation() != null || !route.after().isEmpty();
    }

    private static Stream<Delivery> started(Decision decision) {
        return Stream.concat(
                decision.changes().stream().flatMap(change -> change.after().stream()), decision.added().stream());
    }

    private Decision complete(Decision decision, CancelKey.Role role, List<Route> marks) {
        List<Delivery> all = new ArrayList<>(subject.deliveries());
        decision.changes()
                .forEach(change -> all.removeIf(
                        delivery -> delivery.task().equals(change.before().task())));
        started(decision).forEach(all::add);
        UnaryOperator<Delivery> resumed =
                delivery -> hold(RouteWaits.besideWaiter(delivery, all, placement.rules()), role);
        UnaryOperator<Delivery> planned = delivery ->
                SetAside.is(delivery) ? delivery : resumed.apply(RouteWaits.behind(delivery, all, placement));
        // What a replay resumes knows what it still waits for.
        UnaryOperator<Delivery> kept = decision.routing() != null ? planned : resumed;
        List<Change> changes = decision.changes().stream()
                .map(change -> new Change(
                        change.before(),
                        change.after().stream().map(kept).toList(),
                        change.attempt(),
                        change.skipped()))
                .toList();
        List<Delivery> added = decision.added().stream().map(planned).toList();
        Decision.Routing routing = decision.routing() == null
                ? null
                : new Decision.Routing(decision.routing().routes(), List.copyOf(problems), marks);
        return new Decision(changes, added, notes, routing, null, false, false, null, List.copyOf(keys));
    }

    /** Without a key that renders, nothing could cancel the delivery, so it is dead. */
    private Delivery hold(Delivery delivery, CancelKey.Role role) {
        Route route = placement.rules().route(delivery.task().route()).orElse(null);
        Cancellation cancellation = route == null ? null : route.cancellation();
        if (route == null || cancellation == null || delivery.state() == State.CANCELLED) {
            return delivery;
        }
        try {
            add(route, render(route, cancellation::key), role, 0);
            return delivery;
        } catch (TemplateException e) {
            String problem = "cancelOn.key: " + e.getMessage();
            problems.add("route " + route.name() + ", " + problem);
            if (!delivery.state().isPending() || delivery.awaitsRun()) {
                return delivery;
            }
            notes.add(new Note(
                    subject.ref(),
                    delivery.task(),
                    delivery.tries().replay(),
                    Attempt.note(Attempt.Outcome.FAILED, placement.now(), CallResult.TEMPLATE_FAILED, problem)));
            return delivery.withOrder(null).in(State.DEAD, CallResult.TEMPLATE_FAILED, placement.now());
        }
    }

    /** Returns those of the plan's routes in which the event does nothing but cancel. */
    private List<Route> cancel(Plan plan, List<Route> fired) {
        plan.budgets().forEach(budgets::putIfAbsent);
        List<Route> marks = new ArrayList<>();
        for (Route mark : plan.routes()) {
            Route route =
                    placement.rules().route(Cancellation.routeOf(mark.name())).orElseThrow();
            Cancellation cancellation = requireNonNull(route.cancellation());
            boolean fires = fired.contains(route);
            long lookBack = fires || isOfOwnType(route)
                    ? 0
                    : Step.duration(cancellation.spec().lookBack()).toMillis();
            try {
                if (add(route, render(route, cancellation::otherKey), CancelKey.Role.CANCELS, lookBack) && !fires) {
                    marks.add(mark);
                }
            } catch (TemplateException e) {
                problems.add("route " + route.name() + ", " + cancellation.otherKeyField() + ": " + e.getMessage());
            }
        }
        return marks;
    }

    /** Whether the route names its type, though a condition has turned it away. */
    private boolean isOfOwnType(Route route) {
        Event event = subject.event().get();
        Criteria own = route.criteria();
        return !own.eventTypes().patterns().isEmpty()
                && own.eventTypes().contains(event.type())
                && own.collectors().contains(event.collector());
    }

    private boolean add(Route route, String key, CancelKey.Role role, long lookBackMillis) {
        if (!key.isEmpty()) {
            keys.add(new CancelKey(route.name(), CancelKey.hash(route.name(), key), role, lookBackMillis));
        }
        return !key.isEmpty();
    }

    private String render(Route route, Function<Scope, String> template) {
        Budget budget = budgets.getOrDefault(route.namespace(), Budget.UNLIMITED);
        try {
            String key = template.apply(Scope.of(subject.event().get(), budget));
            budget.spend(key.length() / Budget.CHARACTERS_A_STEP);
            return key;
        } catch (Budget.ExceededException e) {
            throw new TemplateException("namespaces.limits.stepsPerSharedEvent", String.valueOf(e.getMessage()));
        }
    }
}

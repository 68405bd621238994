package io.hermes.rules.engine;

import io.hermes.rules.event.Body;
import io.hermes.rules.event.Budget;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Scope;
import io.hermes.rules.match.Action;
import io.hermes.rules.match.Plan;
import io.hermes.rules.match.Route;
import io.hermes.rules.template.TemplateException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Plans the deliveries of one event's routes, and collects a record of each action that it passes over. */
final class Planner {
    private static final int BYTES_BESIDE_BODY = 2048;
    private static final int LARGEST_UNWEIGHED = 32 << 10;
    private static final int USUAL_GROWTH = 4;

    private final Subject subject;
    private final Placement placement;
    private final List<Note> notes = new ArrayList<>(0);
    private final List<String> problems = new ArrayList<>(0);
    // A namespace that runs out of steps on arrival has its remaining conditions decided when they are due.
    private Map<String, Budget> budgets = Map.of();

    Planner(Subject subject, Placement placement) {
        this.subject = subject;
        this.placement = placement;
    }

    Decision arrive() {
        Plan plan = placement.rules().router().route(subject.event().get());
        problems.addAll(plan.errors());
        List<Route> routes = new ArrayList<>(plan.routes());
        List<Delivery> deliveries = new ArrayList<>(routes.size());
        budgets = plan.budgets();
        for (Route route : routes) {
            if (route.gathers()) {
                Scope scope =
                        Scope.of(subject.event().get(), budgets.getOrDefault(route.namespace(), Budget.UNLIMITED));
                deliveries.add(Seating.keyed(this, seat(route, 0), route, scope));
                continue;
            }
            for (Delivery delivery : start(route, Progress.START, action -> 0)) {
                deliveries.add(inQueue(delivery, route, null));
            }
        }
        for (Plan.Excess excess : plan.excesses()) {
            routes.add(excess.route());
            deliveries.add(setAside(excess));
        }
        if (deliveries.size() > 1) {
            deliveries.replaceAll(Delivery::shared);
        }
        var planned = new Decision(List.of(), deliveries, notes, new Decision.Routing(routes, problems), null, false);
        return RoutesOverTime.onArrival(subject, placement, planned, budgets);
    }

    private Delivery setAside(Plan.Excess excess) {
        Task task = SetAside.task(excess.route());
        long now = placement.now();
        String message = excess.problem() + ". No route of the namespace has run, and a reroute runs those that match";
        note(task, 0, Attempt.note(Attempt.Outcome.FAILED, now, SetAside.REASON, message));
        return new Delivery(
                origin(excess.route()),
                task,
                State.DEAD,
                SetAside.REASON,
                now,
                Delivery.Tries.none(0),
                null,
                Progress.ALONE,
                0,
                null);
    }

    /** Matches a stored event afresh. */
    List<Route> match() {
        Plan plan = placement.rules().router().routeInFull(subject.event().get(), subject.scope());
        problems.addAll(plan.errors());
        return plan.routes();
    }

    Placement placement() {
        return placement;
    }

    List<Note> notes() {
        return notes;
    }

    List<String> problems() {
        return problems;
    }

    /** Starts what is left of one route. Each action gets the number for its idempotency key from {@code replay}. */
    List<Delivery> start(Route route, Progress finished, ToIntFunction<String> replay) {
        return start(origin(route), route, finished, replay);
    }

    List<Delivery> start(Delivery.Origin origin, Route route, Progress finished, ToIntFunction<String> replay) {
        if (route.isChain()) {
            return next(origin, route, finished, replay).map(List::of).orElse(List.of());
        }
        List<Delivery> deliveries = new ArrayList<>();
        for (Action action : route.actions()) {
            if (!finished.has(action.name()) && !skips(route, action, Progress.ALONE, replay)) {
                deliveries.add(delivery(origin, route, action, Progress.ALONE, replay));
            }
        }
        return deliveries;
    }

    /** What stands for the actions of a route that gathers. */
    Delivery seat(Route route, int replay) {
        return Seat.of(origin(route), route, replay);
    }

    /** The bytes that holding an event takes, apart from its envelope. */
    static long weight(Event event) {
        return BYTES_BESIDE_BODY + weight(event.body());
    }

    Delivery.Origin origin(Route route) {
        Event event = subject.event().get();
        long size = weight(event) + (event.envelope() == null ? 0 : weight(event.envelope()));
        return new Delivery.Origin(
                subject.ref(),
                placement.now(),
                (long) event.priority() + route.spec().priority(),
                size,
                placement.snapshot().revision(),
                false);
    }

    /** The first action of a chain that has not finished and whose {@code when} holds. */
    Optional<Delivery> next(Delivery.Origin origin, Route route, Progress finished, ToIntFunction<String> replay) {
        Progress progress = finished;
        for (Action action : route.actions()) {
            if (progress.has(action.name())) {
                continue;
            }
            if (!skips(route, action, progress, replay)) {
                return Optional.of(delivery(origin, route, action, progress, replay));
            }
            progress = progress.plus(action.name(), FinishedStep.SKIPPED);
        }
        return Optional.empty();
    }

    /**
     * Puts a delivery in the queue of its route's ordering key, at this place or else at the end. Without a key that
     * renders, it is dead. If the route has no {@code ordering}, {@link BrokerOrder} names the queue.
     */
    Delivery inQueue(Delivery delivery, Route route, @Nullable Long place) {
        if (route.spec().ordering() == null) {
            Budget budget = budgets.getOrDefault(route.namespace(), Budget.UNLIMITED);
            Delivery.Order order = new BrokerOrder(placement.rules(), route)
                    .of(delivery, () -> Scope.of(subject.event().get(), budget));
            if (order == null) {
                return delivery.order() == null ? delivery : delivery.withOrder(null);
            }
            return at(delivery, order, place);
        }
        try {
            String key = route.orderingKey(Scope.of(subject.event().get()));
            if (key.isEmpty()) {
                return delivery.withOrder(null);
            }
            return at(delivery, new Delivery.Order(Hashes.of(route.orderingGroup(), key), null), place);
        } catch (TemplateException e) {
            String problem = "ordering.key: " + e.getMessage();
            problems.add("route " + route.name() + ", " + problem);
            note(
                    delivery.task(),
                    delivery.tries().replay(),
                    Attempt.note(Attempt.Outcome.FAILED, placement.now(), CallResult.TEMPLATE_FAILED, problem));
            return delivery.withOrder(null).in(State.DEAD, CallResult.TEMPLATE_FAILED, placement.now());
        }
    }

    private static Delivery at(Delivery delivery, Delivery.Order order, @Nullable Long place) {
        Delivery queued = delivery.withOrder(order.at(place));
        // The store unblocks it if it turns out to be at the head.
        return place == null ? queued : queued.in(State.BLOCKED, "", delivery.dueAt());
    }

    void note(Task task, int replay, Attempt attempt) {
        notes.add(new Note(subject.ref(), task, replay, attempt));
    }

    private boolean skips(Route route, Action action, Progress progress, ToIntFunction<String> replay) {
        try {
            // The other members of a group are loaded only for its turn, and no team may hold up the closing of groups.
            if (action.spec().when() == null
                    || (route.gathers()
                            && (action.whenReadsEvents() || !route.namespace().isEmpty()))) {
                return false;
            }
            Budget budget = budgets.getOrDefault(route.namespace(), Budget.UNLIMITED);
            if (budget.isExceeded()
                    || action.applies(progress.in(Scope.of(subject.event().get(), budget)))
                    || budget.isExceeded()) {
                return false;
            }
        } catch (RuntimeException askedAgainWhenDue) {
            return false; // If it fails then, it makes a dead letter that says why.
        }
        note(task(route, action), replay.applyAsInt(action.name()), Attempt.skip(action, placement.now()));
        return true;
    }

    private Delivery delivery(
            Delivery.Origin origin, Route route, Action action, Progress progress, ToIntFunction<String> replay) {
        long now = placement.now();
        var tries = Delivery.Tries.none(replay.applyAsInt(action.name()));
        var delivery = new Delivery(origin, task(route, action), State.READY, "", now, tries, null, progress, 0, null);
        String delay = action.spec().delay();
        long due = delay == null ? now : now + Step.duration(delay).toMillis();
        return placement.put(
                delivery,
                action.spec().notBefore() == null || route.gathers()
                        ? due
                        : Math.max(due, notBefore(delivery, route, action)));
    }

    /** For a group, it is asked only when its turn comes and its members are loaded. */
    private long notBefore(Delivery delivery, Route route, Action action) {
        Budget budget = budgets.getOrDefault(route.namespace(), Budget.UNLIMITED);
        try {
            long start = Step.startsAt(
                    action,
                    delivery,
                    delivery.progress().in(Scope.of(subject.event().get(), budget)));
            return budget.isExceeded() ? 0 : start;
        } catch (RuntimeException askedAgainWhenDue) {
            return 0;
        }
    }

    static Task task(Route route, Action action) {
        return new Task(route.name(), action.name(), route.executorOf(action), false);
    }

    /** What a body takes once parsed. A small one is not worth a look. */
    private static long weight(Body body) {
        int length = body.bytes().length;
        return length <= LARGEST_UNWEIGHED
                ? (long) USUAL_GROWTH * length
                : length + Math.max(2L * length, body.footprint());
    }
}

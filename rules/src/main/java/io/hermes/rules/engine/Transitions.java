package io.hermes.rules.engine;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import io.hermes.crds.route.Ordering;
import io.hermes.rules.event.Response;
import io.hermes.rules.match.Action;
import io.hermes.rules.match.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The ways in which one delivery moves on. Every success and every death passes through here. */
final class Transitions {
    private final Subject subject;
    private final Placement placement;
    private final Delivery delivery;
    private final @Nullable Route route;

    Transitions(Subject subject, Placement placement) {
        this(subject, placement, null);
    }

    private Transitions(Subject subject, Placement placement, @Nullable Route earlier) {
        this.subject = subject;
        this.placement = placement;
        delivery = requireNonNull(Iterables.getOnlyElement(subject.deliveries()));
        route = placement.snapshot().isBehind(delivery, placement.now())
                ? null
                : placement.rules().route(delivery.task().route()).orElse(earlier);
    }

    /** The same, going by this version of the route if the route has been deleted since. */
    Transitions orBy(Route earlier) {
        return route != null ? this : new Transitions(subject, placement, earlier);
    }

    Subject subject() {
        return subject;
    }

    Placement placement() {
        return placement;
    }

    Delivery delivery() {
        return delivery;
    }

    boolean isBehind() {
        return placement.snapshot().isBehind(delivery, placement.now());
    }

    /** Whether this pod can tell what follows the delivery. */
    boolean knowsRoute() {
        return route != null;
    }

    /** Whether a later action of its chain could read its answer. */
    boolean mayBeRead() {
        return delivery.progress().continues()
                && (route == null || route.actions().size() > 1);
    }

    /** The headers of its answer that the actions of its route ask for by name. */
    Set<String> headersRead() {
        return route == null
                ? Set.of()
                : Lookups.headersRead(route, delivery.task().action(), placement.rules());
    }

    /** Its action has succeeded or is skipped. */
    Change finish(Attempt attempt, Supplier<FinishedStep> step) {
        String action = delivery.task().action();
        if (!delivery.progress().continues() || isLast(action)) {
            return new Change(delivery, List.of(), attempt);
        }
        Progress progress = delivery.progress().plus(action, step.get());
        if (route == null) {
            // Whether more follows is for a pod that has the route.
            Delivery finished = delivery.with(progress).in(State.READY, "", placement.now());
            return new Change(
                    delivery, List.of(isBehind() ? finished : placement.put(finished, placement.now())), attempt);
        }
        return followedBy(List.of(), progress, attempt);
    }

    /** Goes on with the first action of its chain that has not finished. */
    Change resume() {
        return followedBy(List.of(), delivery.progress().continues() ? delivery.progress() : null, null);
    }

    private boolean isLast(String action) {
        if (route == null) {
            return false;
        }
        for (Action other : route.actions()) {
            if (!other.name().equals(action) && !delivery.progress().has(other.name())) {
                return false;
            }
        }
        return true;
    }

    /** Hands it to its fallback, where it starts with all its retries. */
    Change divert(Delivery tried, Task fallback, @Nullable Attempt attempt) {
        Delivery moved = tried.on(fallback).in(State.READY, "", placement.now());
        return new Change(delivery, List.of(placement.put(placement.stamp(moved), placement.now())), attempt);
    }

    Change dieWithoutCall(String reason, String message) {
        return die(delivery, Attempt.note(Attempt.Outcome.FAILED, placement.now(), reason, message), new byte[0]);
    }

    /**
     * Makes a dead letter, and applies the route's {@code onDead} and the action's {@code continueOnFailure}.
     *
     * @param answer for later actions to read, or null if it is not there whole
     */
    Change die(Delivery tried, Attempt attempt, byte @Nullable [] answer) {
        return die(tried, attempt, answer, null);
    }

    Change die(Delivery tried, Attempt attempt, byte @Nullable [] answer, @Nullable Response response) {
        Delivery dead = tried.in(State.DEAD, attempt.reason(), placement.now());
        if (route == null) {
            // Not knowing better, it keeps the place that its route gave it.
            return new Change(delivery, List.of(dead.isOrderedForBroker() ? dead.outOfQueue() : dead), attempt);
        }
        String name = delivery.task().action();
        if (route.action(name)
                .filter(action -> action.spec().continueOnFailure())
                .isEmpty()) {
            return new Change(delivery, List.of(blocksWhenDead(dead, route) ? dead : dead.outOfQueue()), attempt);
        }
        // The chain goes on without it. A replay then runs this action alone, with the steps that it saw.
        Delivery aside = dead.outOfQueue().with(dead.progress().alone());
        Progress rest = delivery.progress().continues()
                ? delivery.progress()
                        .plus(
                                name,
                                FinishedStep.of(Attempt.Outcome.FAILED, answer).with(response))
                : null;
        return followedBy(List.of(aside), rest, attempt);
    }

    static boolean blocksWhenDead(Delivery delivery, Route route) {
        Ordering ordering = route.spec().ordering();
        return ordering != null && ordering.onDead() == Ordering.OnDead.Block && !delivery.isOrderedForBroker();
    }

    private Delivery inItsPlace(Delivery next) {
        Delivery.Order order = delivery.order();
        return order != null && order.isForBroker()
                ? new BrokerOrder(placement.rules(), requireNonNull(route)).handOn(order, next)
                : next.withOrder(order);
    }

    private Change followedBy(List<Delivery> left, @Nullable Progress progress, @Nullable Attempt attempt) {
        var planner = new Planner(subject, placement);
        List<Delivery> after = new ArrayList<>(left);
        if (progress != null) {
            Delivery.Origin origin =
                    delivery.origin().plannedBy(placement.snapshot().revision());
            planner.next(origin, requireNonNull(route), progress, action -> delivery.nextReplay())
                    .map(next -> RouteWaits.waitingFor(delivery.carried().after(), next, placement))
                    .ifPresent(next -> after.add(inItsPlace(next)));
        }
        if (after.size() > 1) {
            after.replaceAll(Delivery::shared);
        }
        return new Change(delivery, after, attempt, planner.notes());
    }
}

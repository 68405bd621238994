package io.hermes.rules.engine;

import io.hermes.rules.event.Budget;
import io.hermes.rules.event.Scope;
import io.hermes.rules.match.Route;
import io.hermes.rules.template.TemplateException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Decides where one event's seat belongs under the rules in force. */
record Seating(Subject subject, Placement placement) {

    /** Gives a seat its key. Without one that renders, it is dead. */
    static Delivery keyed(Planner planner, Delivery seat, Route route, Scope scope) {
        String problem = "gather.key: ";
        try {
            Delivery keyed = Seat.keyed(seat, route, scope);
            if (!scope.budget().isExceeded()) {
                return keyed;
            }
        } catch (TemplateException | Budget.ExceededException e) {
            problem += e.getMessage();
        }
        long now = planner.placement().now();
        String reason = scope.budget().isExceeded() ? SetAside.REASON : CallResult.TEMPLATE_FAILED;
        if (scope.budget().isExceeded()) {
            problem = "gather.key: the namespace has no steps left for this event; a replay gathers it";
        }
        planner.problems().add("route " + route.name() + ", " + problem);
        planner.note(seat.task(), seat.tries().replay(), Attempt.note(Attempt.Outcome.FAILED, now, reason, problem));
        return seat.in(State.DEAD, reason, now);
    }

    /** A seat that belongs to no group gets a key, or its route's actions if that no longer gathers. */
    Decision place(Delivery seat) {
        long now = placement.now();
        String after = RouteWaits.reasonOfSeat(seat.task(), seat.carried().after(), placement.rules());
        if (RouteWaits.waits(seat)
                && (after.equals(seat.reason()) || placement.snapshot().isBehind(seat, now))) {
            return Decision.NONE;
        } else if (!Seat.isJoining(seat)) {
            // The first release parks what it replays, since it knows no such action.
            return Decision.of(Change.of(seat, Seat.waiting(seat, Seat.JOINING)));
        } else if (placement.snapshot().isBehind(seat, now)) {
            return Decision.LATER;
        } else if (!after.isEmpty()) {
            return Decision.of(Change.of(seat, seat.in(State.PARKED, after, now)));
        }
        Route route = placement.rules().route(seat.task().route()).orElse(null);
        if (route == null) {
            return Decision.of(withoutRoute(seat, now));
        }
        var planner = new Planner(subject, placement);
        int replay = seat.tries().replay();
        List<Delivery> next = route.gathers()
                ? List.of(keyed(
                        planner,
                        placement.stamp(Seat.of(seat.origin(), route, replay)).withFence(seat.fence()),
                        route,
                        Scope.of(subject.event().get())))
                : planner.start(route, Progress.START, action -> replay).stream()
                        .map(delivery -> planner.inQueue(delivery, route, null).shared())
                        .toList();
        return Decision.of(new Change(seat, next, null, planner.notes()));
    }

    static Change withoutRoute(Delivery seat, long now) {
        String reason = "RouteMissing";
        return new Change(
                seat,
                List.of(seat.in(State.DEAD, reason, now)),
                Attempt.note(
                        Attempt.Outcome.FAILED,
                        now,
                        reason,
                        "there is no route " + seat.task().route() + " to gather it"));
    }

    /**
     * What a reroute does for a matching route that gathers the event, or has gathered it.
     *
     * @param untaken loses the event's seat
     * @return nothing where the route's actions are planned one by one, as for any other
     */
    Optional<Decision> reroute(
            Planner planner, ActionHistory history, Route route, List<Delivery> untaken, boolean cancelledToo) {
        List<Delivery> own = untaken.stream()
                .filter(delivery -> delivery.task().route().equals(route.name()) && !SetAside.is(delivery))
                .toList();
        Delivery seat = own.stream().filter(Seat::is).findFirst().orElse(null);
        if (seat != null) {
            untaken.remove(seat);
            return Optional.of(
                    stays(seat, route, cancelledToo)
                            ? Decision.NONE
                            : Decision.of(Change.of(
                                    seat, Seat.revived(seat, placement.now()).shared())));
        } else if (!route.gathers() || !own.isEmpty()) {
            return Optional.empty();
        }
        boolean done = route.actions().stream().allMatch(action -> history.hasEnded(route, action));
        return Optional.of(
                done
                        ? Decision.NONE
                        : new Decision(
                                List.of(),
                                List.of(planner.seat(
                                                route, subject.history().get().highestReplay() + 1)
                                        .shared()),
                                List.of(),
                                null,
                                null,
                                false));
    }

    private boolean stays(Delivery seat, Route route, boolean cancelledToo) {
        if (!Seat.is(seat, Seat.GATHERING)) {
            return (seat.state().isPending() && !RouteWaits.waits(seat))
                    || (seat.state() == State.CANCELLED && !cancelledToo);
        }
        try {
            return route.gathers()
                    && Objects.equals(
                            Seat.key(seat),
                            Seat.key(Seat.keyed(
                                    seat, route, Scope.of(subject.event().get()))));
        } catch (TemplateException hasNoKeyNow) {
            return false;
        }
    }
}

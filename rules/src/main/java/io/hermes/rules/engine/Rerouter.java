package io.hermes.rules.engine;

import com.google.common.collect.Lists;
import io.hermes.rules.match.Action;
import io.hermes.rules.match.Route;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Matches a stored event afresh, and shares its deliveries out among the routes that match. Those that no route takes
 * are dropped. {@link RouteReplanner} decides what each route does with its share.
 *
 * <p>An action of a route that is gone counts as the same as a matching route's when their names and executors agree.
 * It keeps its progress, its idempotency key and its place in order.
 */
final class Rerouter {
    private final Subject subject;
    private final Placement placement;
    private final Planner planner;
    private final ActionHistory history;
    private final boolean cancelledToo;

    Rerouter(Subject subject, Placement placement, boolean cancelledToo) {
        this.subject = subject;
        this.placement = placement;
        this.cancelledToo = cancelledToo;
        planner = new Planner(subject, placement);
        history = new ActionHistory(subject, placement.rules());
    }

    /** If nothing matches now, the event stays as it is, so that no dead letter vanishes. */
    Decision reroute(Seen seen) {
        if (!seen.covers(subject)) {
            return Decision.nothing(RequestOutcome.CHANGED_SINCE);
        }
        if (subject.deliveries().stream().anyMatch(delivery -> delivery.state() == State.LEASED)
                && subject.deliveries().stream()
                        .anyMatch(delivery -> delivery.state().isPending() && history.isGone(delivery.task()))) {
            return Decision.LATER; // Leaving it out would strand it, and let the later events of its key overtake it.
        }
        RequestOutcome obstacle = obstacle();
        List<Route> routes = obstacle == null ? withoutCancelled(planner.match()) : List.of();
        if (routes.isEmpty()) {
            return obstacle == null ? owedNothing() : Decision.nothing(obstacle);
        }
        List<Delivery> untaken = new ArrayList<>(subject.deliveries());
        List<Change> changes = new ArrayList<>();
        List<Delivery> added = new ArrayList<>();
        for (Route route : newcomersFirst(routes)) {
            Decision seated = new Seating(subject, placement)
                    .reroute(planner, history, route, untaken, cancelledToo)
                    .orElse(null);
            if (seated != null) {
                changes.addAll(seated.changes());
                added.addAll(seated.added());
                continue;
            }
            var replanner = new RouteReplanner(planner, history, route, take(route, untaken), cancelledToo);
            changes.addAll(replanner.keep());
            added.addAll(replanner.startTheRest());
        }
        // Dropping a cancelled delivery would forget the cancellation.
        untaken.stream()
                .filter(left -> left.state() != State.CANCELLED || cancelledToo)
                .forEach(left -> changes.add(drop(left)));

        List<Note> notes = planner.notes().stream().filter(history::isNews).toList();
        boolean sameRoutes = Lists.transform(routes, Route::name).equals(history.routes());
        return sameRoutes && changes.isEmpty() && added.isEmpty() && notes.isEmpty()
                ? Decision.nothing(RequestOutcome.SAME_ROUTES)
                : new Decision(changes, added, notes, new Decision.Routing(routes, planner.problems()), null, false);
    }

    /** To cancel what was set aside is to cancel all of the namespace's routes. */
    private List<Route> withoutCancelled(List<Route> routes) {
        return routes.stream()
                .filter(route -> cancelledToo
                        || subject.deliveries().stream()
                                .noneMatch(one -> one.state() == State.CANCELLED && SetAside.standsFor(one, route)))
                .toList();
    }

    /** What was set aside was owed only if a route matches. */
    private Decision owedNothing() {
        long now = placement.now();
        List<Change> changes = subject.deliveries().stream()
                .filter(delivery -> SetAside.is(delivery) && delivery.state() == State.DEAD)
                .map(dead -> new Change(dead, List.of(dead.cancelled(now)), note(now, "no route matches")))
                .toList();
        return changes.isEmpty() ? Decision.nothing(RequestOutcome.NO_ROUTE) : Decision.of(changes);
    }

    private @Nullable RequestOutcome obstacle() {
        for (Delivery delivery : subject.deliveries()) {
            if (delivery.state() == State.LEASED || delivery.awaitsCall()) {
                return RequestOutcome.CALL_UNDER_WAY;
            } else if (placement.snapshot().isBehind(delivery, placement.now())) {
                return RequestOutcome.NEWER_RULES;
            }
        }
        EventStatus status = EventStatus.of(Lists.transform(subject.deliveries(), Delivery::state));
        if (subject.erased()) {
            return RequestOutcome.ALREADY_ERASED;
        } else if (status == EventStatus.CANCELLED && !cancelledToo) {
            return RequestOutcome.ALREADY_CANCELLED;
        }
        return subject.history().get().undecodable() ? RequestOutcome.UNDECODABLE : null;
    }

    /** A route that did not match before is the likelier to be a gone route under a new name. */
    private List<Route> newcomersFirst(List<Route> routes) {
        return routes.stream()
                .sorted(Comparator.comparing(route -> history.routes().contains(route.name())))
                .toList();
    }

    /** Takes the deliveries that stand for the route's actions: its own, or else those of a route that is gone. */
    private List<Delivery> take(Route route, List<Delivery> untaken) {
        List<Delivery> taken = new ArrayList<>();
        for (Action action : route.actions()) {
            Optional<Delivery> found = untaken.stream()
                    .filter(delivery -> ActionHistory.isOf(delivery.task(), route, action.name()))
                    .findFirst();
            if (found.isEmpty() && history.ownSuccess(route, action.name()).isEmpty()) {
                found = untaken.stream()
                        // A group is its route's, so its members are gathered anew under another name.
                        .filter(delivery -> !delivery.origin().gathered())
                        .filter(delivery -> history.isPredecessor(delivery.task(), route, action))
                        .findFirst();
            }
            found.ifPresent(taken::add);
            found.ifPresent(untaken::remove);
        }
        return taken;
    }

    /** The record keeps the number in its key, in case the action is owed again. */
    private Change drop(Delivery delivery) {
        Delivery recorded = delivery.with(delivery.tries().withReplay(delivery.highestReplay()));
        String why = SetAside.is(delivery) ? "it has been matched in full" : "its route or action no longer matches";
        return new Change(recorded, List.of(), note(placement.now(), why));
    }

    static Attempt note(long now, String message) {
        return Attempt.note(Attempt.Outcome.CANCELLED, now, "Rerouted", message);
    }
}

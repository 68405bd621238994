package io.hermes.rules.engine;

import static java.util.Objects.requireNonNull;

import io.hermes.rules.admit.Rules;
import io.hermes.rules.match.Route;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Decides about the deliveries of a route with {@code after}. Each carries the names of the routes that it waits for, and
 * is parked with those names as its reason. A route has succeeded once it has no delivery left for the event, so whoever
 * changes an event's deliveries must then give the engine {@link Input.OthersChanged}, if any of them {@link #waits}.
 */
public final class RouteWaits {
    /** The reason on a delivery that was cancelled because a route that it came after was. */
    public static final String EARLIER_CANCELLED = "EarlierRouteCancelled";

    private static final String AFTER = "After:";

    private RouteWaits() {}

    public static boolean waits(Delivery delivery) {
        return isReason(delivery.parkedFor());
    }

    /** The routes that a delivery is parked for. */
    public static List<String> awaited(Delivery delivery) {
        return routesIn(delivery.parkedFor());
    }

    static boolean isReason(String parkedFor) {
        return parkedFor.startsWith(AFTER);
    }

    static List<String> routesIn(String parkedFor) {
        return isReason(parkedFor) ? List.of(parkedFor.substring(AFTER.length()).split(",", -1)) : List.of();
    }

    /** Why these rules park a delivery that waits for these routes, or else empty. A route that is gone may have been renamed. */
    static String reason(Route route, List<String> awaited, Rules rules) {
        List<String> still = awaited.stream()
                .filter(name -> route.after().contains(name)
                        || (!route.after().isEmpty() && rules.route(name).isEmpty()))
                .toList();
        return reason(still);
    }

    /** The same for a seat, which joins a group only once it has nothing to wait for. Without its route it waits on. */
    static String reasonOfSeat(Task seat, List<String> awaited, Rules rules) {
        return rules.route(seat.route())
                .map(route -> reason(route, awaited, rules))
                .orElse(reason(awaited));
    }

    private static String reason(List<String> awaited) {
        return awaited.isEmpty() ? "" : AFTER + String.join(",", awaited);
    }

    /** Makes a delivery that has just been planned wait for those of its event's others that its route comes after. */
    static Delivery behind(Delivery delivery, List<Delivery> all, Placement placement) {
        Route route = placement.rules().route(delivery.task().route()).orElse(null);
        if (route == null || route.after().isEmpty() || delivery.awaitsRun()) {
            return delivery;
        }
        return waitingFor(
                route.after().stream()
                        .filter(name -> of(name, all).findAny().isPresent())
                        .toList(),
                delivery,
                placement);
    }

    static Delivery waitingFor(List<String> routes, Delivery delivery, Placement placement) {
        if (routes.equals(delivery.carried().after())) {
            return delivery;
        }
        Delivery waiting = delivery.with(delivery.carried().withAfter(routes));
        if (Seat.is(waiting)) {
            String reason = reasonOfSeat(waiting.task(), routes, placement.rules());
            return waiting.state().isPending() && !reason.isEmpty()
                    ? waiting.in(State.PARKED, reason, placement.now())
                    : waiting;
        }
        // One that is blocked is parked when its turn comes.
        return waiting.state().isPending() && waiting.state() != State.BLOCKED
                ? placement.put(waiting, waiting.dueAt())
                : waiting;
    }

    /** Behind a delivery of its own event that comes after other routes, one that is started again could wait for ever. */
    static Delivery besideWaiter(Delivery started, List<Delivery> all, Rules rules) {
        Delivery.Order order = started.order();
        if (order == null || order.isForBroker() || !started.state().isPending()) {
            return started;
        }
        return all.stream()
                .filter(other ->
                        other.place() != null && requireNonNull(other.order()).queue() == order.queue())
                .filter(other -> !other.task().route().equals(started.task().route())
                        && rules.route(other.task().route())
                                .filter(route -> !route.after().isEmpty())
                                .isPresent())
                .map(other -> requireNonNull(other.place()))
                .min(Comparator.naturalOrder())
                .filter(place -> order.place() == null || place < order.place())
                .map(place -> started.withOrder(order.at(place)).blocked())
                .orElse(started);
    }

    /** Lets go those whose earlier routes have succeeded, and cancels those whose earlier routes were cancelled. It needs no rules. */
    static Decision othersChanged(Subject subject, long now) {
        List<Delivery> all = new ArrayList<>(subject.deliveries());
        List<Change> changes = new ArrayList<>();
        for (int known = -1; known < changes.size(); ) {
            known = changes.size();
            for (int i = 0; i < all.size(); i++) {
                Optional<Change> change = waits(all.get(i)) ? endOfWait(all.get(i), all, now) : Optional.empty();
                if (change.isPresent()) {
                    changes.add(change.get());
                    all.set(i, change.get().after().get(0));
                }
            }
        }
        return Decision.of(changes);
    }

    private static Optional<Change> endOfWait(Delivery waiter, List<Delivery> all, long now) {
        List<Delivery> earlier =
                awaited(waiter).stream().flatMap(name -> of(name, all)).toList();
        if (earlier.isEmpty()) {
            Delivery free = waiter.with(waiter.carried().withAfter(List.of()));
            return Optional.of(Change.of(
                    waiter,
                    Seat.is(free)
                            ? Seat.waiting(free, Seat.JOINING)
                            : free.in(State.READY, "", now).dueAt(Math.max(now, waiter.dueAt()), now)));
        }
        // One that was cancelled during its call may yet succeed.
        return earlier.stream()
                .filter(other -> other.state() == State.CANCELLED && !other.awaitsCall())
                .findFirst()
                .map(other -> new Change(
                        waiter,
                        List.of(waiter.cancelled(now).in(State.CANCELLED, EARLIER_CANCELLED, now)),
                        Attempt.note(
                                Attempt.Outcome.CANCELLED,
                                now,
                                EARLIER_CANCELLED,
                                "it comes after the route " + other.task().route() + ", which was cancelled")));
    }

    private static Stream<Delivery> of(String route, List<Delivery> all) {
        return all.stream().filter(delivery -> delivery.task().route().equals(route));
    }
}

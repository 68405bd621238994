package io.hermes.runtime.admin;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.Attempt;
import io.hermes.rules.engine.CancelKey;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.RouteWaits;
import io.hermes.rules.engine.Seat;
import io.hermes.rules.engine.State;
import io.hermes.rules.engine.Task;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Scope;
import io.hermes.rules.match.Action;
import io.hermes.rules.match.Cancellation;
import io.hermes.rules.match.Route;
import io.hermes.rules.template.TemplateException;
import io.hermes.runtime.history.History;
import io.hermes.runtime.history.ListedEvent;
import io.hermes.runtime.history.PastAttempt;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * Says what {@code after}, {@code cancelOn} and {@code notBefore} have to do with one event's deliveries.
 *
 * @param event the event as it is, and {@code shown} as the viewer may see it
 * @param redacted whether anything is hidden, which then includes answers and the other members of its group
 * @param attempts oldest first
 */
record WaitsOverTime(
        Rules rules,
        History history,
        ListedEvent listed,
        Event event,
        Event shown,
        boolean redacted,
        List<PastAttempt> attempts) {
    /** What is said of an event that no route delivers, if it cancels. */
    static Optional<String> onlyCancels(ListedEvent event) {
        List<String> routes = event.flow().routes();
        return routes.isEmpty() || !event.flow().firedRoutes().isEmpty()
                ? Optional.empty()
                : Optional.of("It only cancels: what " + routes(Lists.transform(routes, Cancellation::routeOf))
                        + " had not finished for its key is cancelled.");
    }

    /** Replaces or completes what would else be said of the delivery. */
    String why(Delivery delivery, String plain) {
        Task task = delivery.task();
        String subject =
                (Seat.is(task) ? "Its part in route " : "Action " + task.action() + " of route ") + task.route();
        Optional<UUID> canceller = cancelledBy(delivery);
        if (canceller.isPresent()) {
            String by = canceller
                    .flatMap(history::find)
                    .map(found -> found.id() + " of type " + found.flow().type())
                    .orElseGet(() -> canceller.get() + ", which is no longer stored");
            return delivery.awaitsCall()
                    ? plain + " The event " + by + " cancelled it."
                    : subject + " was cancelled by the event " + by + ".";
        } else if (delivery.reason().equals(RouteWaits.EARLIER_CANCELLED)) {
            return subject + " was cancelled, because a route that it comes after was.";
        } else if (isCancelledWithGroup(delivery)) {
            return subject + " was cancelled with its group, because another member was.";
        }
        String why = RouteWaits.waits(delivery)
                ? subject + after(RouteWaits.awaited(delivery))
                : hidesTime(delivery) ? subject + " is delayed until a time that is redacted." : plain;
        return delivery.state().isPending() ? why + cancellable(task) : why;
    }

    private String after(List<String> awaited) {
        StringBuilder why = new StringBuilder(" waits until " + routes(awaited)
                + (awaited.size() == 1 ? " has" : " have") + " succeeded for this event.");
        awaited.stream()
                .filter(name -> rules.route(name).isEmpty())
                .forEach(name -> why.append(" Route ")
                        .append(name)
                        .append(" no longer exists. Restore it, or reroute the event."));
        return why.toString();
    }

    private String cancellable(Task task) {
        return rules.route(task.route())
                .map(Route::cancellation)
                .filter(cancellation -> holdsKey(task.route(), cancellation))
                .map(cancellation -> " An event of type "
                        + String.join(" or ", cancellation.spec().eventTypes()) + " with its key cancels it.")
                .orElse("");
    }

    /** One that arrived before its route had this key has another, or none. */
    private boolean holdsKey(String route, Cancellation cancellation) {
        try {
            return history.cancelKeysOf(listed.ref())
                    .contains(CancelKey.hash(route, cancellation.key(Scope.of(event))));
        } catch (TemplateException noKey) {
            return false;
        }
    }

    /** The event that has cancelled it, if the route's last cancellation was an event's. */
    Optional<UUID> cancelledBy(Delivery delivery) {
        return cancellation(delivery)
                .filter(past -> past.reason().equals(CancelKey.REASON))
                .flatMap(past -> CancelKey.cancellerIn(past.message()));
    }

    private boolean isCancelledWithGroup(Delivery delivery) {
        return !delivery.awaitsCall()
                && cancellation(delivery)
                        .map(PastAttempt::message)
                        .filter(note -> note.endsWith(Seat.FOR_A_MEMBER) || note.startsWith(Seat.WITH_ITS_GROUP))
                        .isPresent();
    }

    private Optional<PastAttempt> cancellation(Delivery delivery) {
        return delivery.state() != State.CANCELLED
                ? Optional.empty()
                : Streams.findLast(attempts.stream()
                        .filter(past -> past.route().equals(delivery.task().route())
                                && past.outcome().equals(Attempt.Outcome.CANCELLED.stored())));
    }

    /** Whether its time may have been made from a hidden value. Under rules that have lost its action, nobody can tell. */
    boolean hidesTime(Delivery delivery) {
        if (!redacted || delivery.state() != State.SCHEDULED || !delivery.isUntried()) {
            return false;
        }
        Action action = rules.route(delivery.task().route())
                .flatMap(route -> route.action(delivery.task().action()))
                .orElse(null);
        if (action == null) {
            return true;
        }
        try {
            Optional<Instant> time = action.notBefore(Scope.of(shown));
            return action.spec().notBefore() == null
                    ? action.spec().delay() == null
                    : !time.equals(Optional.of(Instant.ofEpochMilli(delivery.dueAt())));
        } catch (TemplateException readsWhatIsHidden) {
            return true;
        }
    }

    private static String routes(List<String> names) {
        return (names.size() == 1 ? "route " : "routes ") + String.join(" and ", names);
    }
}

package io.hermes.rules.engine;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import io.hermes.rules.match.Route;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The next state of an event's deliveries, and the effects for the runtime to carry out.
 *
 * @param added deliveries that replace none
 * @param notes history that belongs to no change
 * @param routing the routes that matched, where the event was matched
 * @param call to be made now; its delivery stays leased until the call has ended
 * @param erases whether the event's content goes, in the same transaction
 * @param later whether the input must come again, before the same one for any later event
 * @param refusal why a person's request changes nothing
 * @param cancelKeys to be stored with it. The store answers them with {@link Input.CancelledByEvent}
 */
public record Decision(
        List<Change> changes,
        List<Delivery> added,
        List<Note> notes,
        @Nullable Routing routing,
        @Nullable PlannedCall call,
        boolean erases,
        boolean later,
        @Nullable RequestOutcome refusal,
        List<CancelKey> cancelKeys) {
    /** Nothing can be decided yet. */
    static final Decision LATER =
            new Decision(List.of(), List.of(), List.of(), null, null, false, true, null, List.of());

    public static final Decision NONE = of(List.of());

    /**
     * How an event was matched.
     *
     * @param problems the expressions that failed on it
     * @param cancelling the routes in which it only cancels, each as its {@link Route#cancelling()}
     */
    public record Routing(List<Route> routes, List<String> problems, List<Route> cancelling) {
        public Routing(List<Route> routes, List<String> problems) {
            this(routes, problems, List.of());
        }

        /** All that the event is of use to. Without any, it is unmatched. */
        public List<Route> takers() {
            return cancelling.isEmpty()
                    ? routes
                    : Stream.concat(routes.stream(), cancelling.stream()).toList();
        }
    }

    public Decision(
            List<Change> changes,
            List<Delivery> added,
            List<Note> notes,
            @Nullable Routing routing,
            @Nullable PlannedCall call,
            boolean erases) {
        this(changes, added, notes, routing, call, erases, false, null, List.of());
    }

    static Decision nothing(RequestOutcome refusal) {
        return new Decision(List.of(), List.of(), List.of(), null, null, false, false, refusal, List.of());
    }

    static Decision of(Change change) {
        return of(List.of(change));
    }

    static Decision of(List<Change> changes) {
        return new Decision(changes, List.of(), List.of(), null, null, false);
    }

    static Decision of(PlannedCall call) {
        return new Decision(List.of(), List.of(), List.of(), null, call, false);
    }

    public boolean changesAnything() {
        return !later && refusal == null && !equals(NONE);
    }

    /** The one change of a decision about one delivery that makes no call. */
    public Change change() {
        return requireNonNull(Iterables.getOnlyElement(changes));
    }
}

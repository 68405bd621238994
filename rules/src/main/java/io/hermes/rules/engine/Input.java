package io.hermes.rules.engine;

import io.hermes.rules.event.Event;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Something that happens to an event or to one of its deliveries. */
public sealed interface Input {
    Input ARRIVED = new Arrived();
    Input DUE = new Due();
    Input REVIEW = new Review();
    Input OTHERS_CHANGED = new OthersChanged();

    /** A seat with a key asks to join the open group of that key. Of its event, this holds only what a {@link Group.Member} does. */
    record Join(Delivery seat, String type, String collector, long bytes, long weight, boolean hides) implements Input {
        public Join(Delivery seat, Event event) {
            this(
                    seat,
                    event.type(),
                    event.collector(),
                    event.body().bytes().length,
                    Planner.weight(event),
                    !event.redact().isEmpty());
        }
    }

    /** A new event has been read. */
    record Arrived() implements Input {}

    /** A pod has leased the delivery, and its executor has room for a call. */
    record Due() implements Input {}

    /**
     * The call for a leased delivery has ended.
     *
     * @param step as the rules had it when the call began; null where another pod began it
     */
    record CallEnded(@Nullable Step step, CallResult result, long startedAt) implements Input {}

    /** The same for a follower, when an earlier delivery of its key in that call {@linkplain Batches#holdsUp holds it up}. */
    record HeldUp(CallEnded call) implements Input {}

    /** The calls that carried these followers have ended, but a person has changed the deliveries meanwhile. */
    record FollowersEnded(List<Delivery> sent) implements Input {}

    /** The attempt of a leased delivery has started its run, or has been told to wait with that. */
    record RunAdmitted(Run run, Run.Admission admission) implements Input {}

    /**
     * A pod has looked at the run of a pending delivery that is not leased.
     *
     * @param run as it was on record before the look
     * @param result how the attempt ends, if it ends on this
     */
    record RunSeen(Run run, Run.Phase phase, CallResult result, long lookedAt) implements Input {}

    /** The rules, a circuit or the time have changed under a delivery that is ready or parked. See {@link Sweep}. */
    record Review() implements Input {}

    /** The pod cannot handle the delivery at all, and trying again would not help. */
    record Unprocessable(String reason, String message) implements Input {}

    /** A person asks for dead, cancelled or succeeded deliveries to run again. */
    record Replay(DeliveryFilter filter) implements Input {}

    /** A person asks for the event to be matched afresh. What was cancelled stays so, unless they asked for that too. */
    record Reroute(boolean cancelledToo) implements Input {}

    /** A person gives deliveries up. */
    record Cancel(DeliveryFilter filter, String by) implements Input {}

    /** The event with this ref cancels what the route has not finished. It needs no rules. See {@link CancelKey}. */
    record CancelledByEvent(String route, UUID by) implements Input {}

    /** Some of the event's deliveries have changed, while others wait for them. It needs no rules. See {@link RouteWaits}. */
    record OthersChanged() implements Input {}

    /** A person asks for the event's content to be removed. */
    record Erase(String by) implements Input {}

    /** A replay, a reroute or a cancellation that applies only to what is still as the person saw it. */
    record Confirmed(Input request, Seen seen) implements Input {}

    /**
     * A person has aborted a replay or a reroute, so what it started and has not sent goes back to how it was.
     *
     * @param unstarted the fences of leases whose owner will start no call for them
     */
    record PutBack(Undo undo, Set<Long> unstarted) implements Input {}

    /** The owners of these leases, given by their fences, are done with deliveries that were cancelled under them. */
    record LeasesEnded(Set<Long> fences) implements Input {}
}

package io.hermes.rules.engine;

import io.hermes.rules.admit.Rules;
import java.util.List;
import java.util.UUID;

/**
 * Decides every step of a delivery's life. It reads no clock, draws no random number and does no I/O, so the runtime,
 * the previews and the simulation get the same answer to the same question.
 */
public final class Engine {
    private Engine() {}

    /**
     * Gives the subject's next state, and what must be done about it. Where an input is about one delivery, the subject
     * holds just that one.
     *
     * @param circuit that of the delivery's executor, in the pod that asks
     */
    public static Decision decide(Subject subject, Snapshot rules, Circuit circuit, Input input, long now) {
        var placement = new Placement(rules, now);
        Seen seen = input instanceof Input.Confirmed confirmed ? confirmed.seen() : Seen.ANY;
        Input request = input instanceof Input.Confirmed confirmed ? confirmed.request() : input;
        if (input instanceof Input.Arrived) {
            return new Planner(subject, placement).arrive();
        } else if (request instanceof Input.Replay replay) {
            Decision replayed = new Replayer(subject, placement, seen).replay(replay.filter());
            return RoutesOverTime.onRequest(
                    subject,
                    placement,
                    replayed,
                    replayed.routing() == null ? CancelKey.Role.HOLDS_AGAIN : CancelKey.Role.HOLDS);
        } else if (request instanceof Input.Reroute reroute) {
            Decision rerouted = new Rerouter(subject, placement, reroute.cancelledToo()).reroute(seen);
            return RoutesOverTime.onRequest(
                    subject,
                    placement,
                    rerouted,
                    reroute.cancelledToo() ? CancelKey.Role.HOLDS_AGAIN : CancelKey.Role.HOLDS);
        } else if (request instanceof Input.Cancel cancel) {
            return new Replayer(subject, placement, seen).cancel(cancel.filter(), cancel.by());
        } else if (input instanceof Input.CancelledByEvent cancel) {
            return new Replayer(subject, placement, Seen.ANY).cancel(cancel);
        } else if (input instanceof Input.OthersChanged) {
            return RouteWaits.othersChanged(subject, now);
        } else if (input instanceof Input.Erase erase) {
            return new Replayer(subject, placement, Seen.ANY).erase(erase.by());
        } else if (input instanceof Input.PutBack putBack) {
            return new Restorer(subject, putBack.unstarted(), now).putBack(putBack.undo());
        } else if (input instanceof Input.LeasesEnded ended) {
            return new CancelledCalls(subject, placement).close(ended.fences());
        } else if (input instanceof Input.FollowersEnded ended) {
            return new CancelledCalls(subject, placement).closeFollowers(ended.sent());
        }
        if (Seat.is(subject.deliveries().get(0))) {
            return new Seating(subject, placement).place(subject.deliveries().get(0));
        }
        var transitions = new Transitions(subject, placement);
        if (input instanceof Input.CallEnded ended) {
            return wasHeldBack(ended)
                    ? Decision.NONE
                    : Decision.of(Batches.inTurn(new CallOutcomes(transitions, circuit).after(ended)));
        } else if (input instanceof Input.HeldUp heldUp) {
            return wasHeldBack(heldUp.call())
                    ? Decision.NONE
                    : Decision.of(new CallOutcomes(transitions, circuit).heldUp(heldUp.call()));
        } else if (input instanceof Input.RunAdmitted start) {
            return Decision.of(new RunOutcomes(transitions).afterAdmission(start.run(), start.admission()));
        } else if (input instanceof Input.RunSeen look) {
            return new RunOutcomes(transitions).afterLook(look);
        } else if (input instanceof Input.Unprocessable failure) {
            return Decision.of(Batches.inTurn(transitions.dieWithoutCall(failure.reason(), failure.message())));
        }
        var waiting = new WaitingDeliveries(transitions, circuit);
        return input instanceof Input.Due ? waiting.due() : waiting.review();
    }

    /** The same for a group: an event joins it, it comes due, or it is reviewed after a change to a member. */
    public static GroupDecision decide(GroupSubject subject, Snapshot rules, Input input, long now) {
        var placement = new Placement(rules, now);
        if (subject.group().phase().hasStarted()) {
            return new StartedGroups(subject, placement).review();
        }
        var waiting = new WaitingGroups(subject, placement);
        return input instanceof Input.Join join ? waiting.join(join) : waiting.review(input instanceof Input.Due);
    }

    private static boolean wasHeldBack(Input.CallEnded call) {
        return call.result().kind() == CallResult.Kind.INTERRUPTED
                && call.result().reason().equals(CallResult.HELD_BACK);
    }

    /** For the inputs that need neither rules nor the event's content, which the store can ask inside a transaction. */
    public static Decision decide(UUID ref, List<Delivery> deliveries, Input input, long now) {
        return decide(Subject.withoutContent(ref, deliveries), Snapshot.of(Rules.NONE, 0), Circuit.CLOSED, input, now);
    }
}

package io.hermes.rules.engine;

import static java.util.Objects.requireNonNull;

import io.hermes.rules.match.Route;
import java.util.List;

/**
 * Decides which deliveries share a call.
 *
 * <p>The head of an ordering queue may take those behind it along, which are its <em>followers</em>. They stay blocked
 * in the store, and the head's lease keeps every other pod away from them. So a pod that dies leaves the queue as it
 * was, and no pod, of any release, can start a follower out of turn.
 */
public final class Batches {
    private Batches() {}

    /** Whether a delivery may join a call that holds {@code size} others. Those of a failed batch keep to themselves. */
    public static boolean mayJoin(Delivery first, int size, Delivery next, int maxSize) {
        return size < Math.min(maxSize, first.batchLimit()) && next.batchLimit() == first.batchLimit();
    }

    /** Whether it is worth looking for the followers of a leased delivery. */
    public static boolean mayLead(Delivery head, Snapshot rules, Circuit circuit) {
        return head.place() != null && head.batchLimit() > 1 && !circuit.isOpen() && mayFollow(head, head, rules);
    }

    /**
     * The followers of a leased delivery, in order.
     *
     * @param others the first of the other deliveries in its queue, by place
     * @param maxSize of the call, with the head
     */
    public static List<Delivery> followers(
            Delivery head, List<Delivery> others, int maxSize, Snapshot rules, long now) {
        Delivery previous = head;
        int count = 0;
        for (Delivery next : others) {
            // Deliveries with one place are actions of one event, which the next event must wait for.
            if (requireNonNull(next.place()) <= requireNonNull(previous.place())
                    || next.state() != State.BLOCKED
                    || next.dueAt() > now
                    || next.progress().isUnread()
                    || !mayJoin(head, count + 1, next, maxSize)
                    || !mayFollow(previous, next, rules)) {
                break;
            }
            previous = next;
            count++;
        }
        return others.subList(0, count);
    }

    /** With {@code ordering}, an event starts only when the one before it has no other action left. */
    private static boolean mayFollow(Delivery previous, Delivery next, Snapshot rules) {
        Route route = rules.rules().route(previous.task().route()).orElse(null);
        if (route == null || !next.executor().equals(previous.executor())) {
            return false;
        } else if (previous.isOrderedForBroker()) {
            var order = new BrokerOrder(rules.rules(), route);
            return route.action(previous.task().action())
                            .filter(order::goesToBroker)
                            .isPresent()
                    && (next.task().equals(previous.task()) || !order.hasBrokerAfter(previous));
        }
        return !previous.progress().continues()
                || route.actions().stream()
                        .allMatch(action -> action.name().equals(previous.task().action())
                                || previous.progress().has(action.name()));
    }

    /** Whether the delivery's followers must wait even if its target refuses it for good. */
    public static boolean holdsUpWhenRefused(Delivery delivery, Step step) {
        return step.fallback().isPresent()
                || (Transitions.blocksWhenDead(delivery, step.route())
                        && !step.action().spec().continueOnFailure());
    }

    /** Whether the change leaves its action in the queue, unfinished, so that no follower may count as delivered. */
    public static boolean holdsUp(Change change) {
        for (Delivery next : change.after()) {
            if (next.place() != null
                    && next.task().action().equals(change.before().task().action())
                    && !next.isFinished()) {
                return true;
            }
        }
        return false;
    }

    /** Whether followers may go on past a delivery that needs no call. Else it is decided when it is the head. */
    public static boolean leavesItsQueue(Change change) {
        return change.after().stream().allMatch(next -> next.place() == null);
    }

    /** Whatever becomes of a follower, only the store knows whether its turn has come. */
    static Change inTurn(Change change) {
        if (change.before().state() != State.BLOCKED || change.after().isEmpty()) {
            return change;
        }
        List<Delivery> after = change.after().stream()
                .map(next -> next.state().isPending()
                                && next.place() != null
                                && requireNonNull(next.order()).waitsItsTurn()
                        ? next.blocked()
                        : next)
                .toList();
        return new Change(change.before(), after, change.attempt(), change.skipped());
    }

    /** Keeps one call from holding both an event with hidden fields and a chain that could show the call's answer. */
    public static final class Privacy {
        private boolean hides;
        private boolean shows;

        /** Counts the delivery in, unless it must wait for the next call. The first is always admitted. */
        public boolean admit(Delivery delivery, boolean hidesFields) {
            boolean showsAnswer = !hidesFields && delivery.progress().continues();
            if ((hidesFields && shows) || (showsAnswer && hides)) {
                return false;
            }
            hides |= hidesFields;
            shows |= showsAnswer;
            return true;
        }
    }
}

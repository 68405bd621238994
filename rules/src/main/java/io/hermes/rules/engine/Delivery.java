package io.hermes.rules.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.google.common.hash.Hashing;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One action that is still owed to one event.
 *
 * @param reason why it last failed, is parked or is dead; else empty
 * @param dueAt when it may start; once leased, when the lease ends
 * @param order its place among the deliveries of its ordering key
 * @param fence changes with the owner, so that a stale owner can change nothing
 * @param bundle what it was stored in when it was leased; it may have been given a row since
 */
public record Delivery(
        Origin origin,
        Task task,
        State state,
        String reason,
        long dueAt,
        Tries tries,
        @Nullable Order order,
        Progress progress,
        long fence,
        @Nullable Bundle bundle) {
    /** The reason on a delivery whose owner never said how its attempt ended. */
    public static final String LEASE_EXPIRED = "LeaseExpired";

    /** The reason on a cancelled delivery whose call may still be under way. Its {@code dueAt} is the lease's end. */
    public static final String CANCELLED_DURING_CALL = "CancelledDuringCall";

    private static final int GROWTH_WHEN_READ = 3;

    /**
     * What the event and its route fix for all the route's actions.
     *
     * @param at when the event arrived, or was replayed
     * @param size the bytes that holding the event takes
     * @param revision of the newest rules that have planned for it
     * @param shared whether the event may have other deliveries
     * @param gathered whether it runs for a whole {@link Group}, whose last member the event is
     */
    public record Origin(
            UUID event, long at, long priority, long size, long revision, boolean shared, boolean gathered) {
        public Origin(UUID event, long at, long priority, long size, long revision, boolean shared) {
            this(event, at, priority, size, revision, shared, false);
        }

        Origin restarted(long now) {
            return new Origin(event, now, priority, size, revision, shared, gathered);
        }

        Origin plannedBy(long rules) {
            return rules <= revision ? this : new Origin(event, at, priority, size, rules, shared, gathered);
        }
    }

    /**
     * How often an action has been tried.
     *
     * @param failures the attempts that count against its retries
     * @param replay part of the idempotency key
     */
    public record Tries(int attempts, int failures, int replay) {
        public static Tries none(int replay) {
            return new Tries(0, 0, replay);
        }

        Tries afterAttempt(boolean counts) {
            return new Tries(attempts + 1, counts ? failures + 1 : failures, replay);
        }

        Tries withFreshRetries() {
            return new Tries(attempts, 0, replay);
        }

        Tries withReplay(int number) {
            return new Tries(attempts, failures, number);
        }
    }

    /**
     * A place in the queue of one ordering key. Only the deliveries with the lowest place are active.
     *
     * @param queue a hash of the ordering group and the key
     * @param place null for one that has left the queue or, if it is pending, joins at the end
     */
    public record Order(long queue, @Nullable Long place, Basis basis) {
        // No column can tell the bases apart, so the places that a broker's order gives are negative.
        private static final long BROKER_PLACES = Long.MIN_VALUE / 2;

        /** Why a delivery is in a queue. */
        public enum Basis {
            /** Its route has {@code ordering}. */
            ROUTE,
            /** It goes to a broker, and has a key. See {@link BrokerOrder}. */
            BROKER,
            /** A later action of its chain does, so it takes a place without waiting. It is stored as {@code BROKER}. */
            BEFORE_BROKER
        }

        /** As it is stored. */
        public Order(long queue, @Nullable Long place) {
            this(queue, place, place != null && place < 0 ? Basis.BROKER : Basis.ROUTE);
        }

        @JsonIgnore // An Undo is stored as JSON.
        public boolean isForBroker() {
            return basis != Basis.ROUTE;
        }

        /** Whether it is blocked while another delivery has a lower place. */
        public boolean waitsItsTurn() {
            return basis != Basis.BEFORE_BROKER;
        }

        /**
         * The place at the end of its queue. Places follow the time, so a reroute can merge two queues, and a new queue is
         * clear of dead index entries.
         *
         * @param tail the highest place in the queue, or null if it is empty
         */
        public Order after(@Nullable Long tail, long now) {
            long byTime = now * 1000 + (isForBroker() ? BROKER_PLACES : 0);
            return new Order(queue, tail == null ? byTime : Math.max(tail + 1, byTime), basis);
        }

        /** At the place that a delivery had in any queue, or else at none. */
        Order at(@Nullable Long other) {
            if (other == null || (other < 0) == isForBroker()) {
                return new Order(queue, other, basis);
            }
            return new Order(queue, isForBroker() ? other + BROKER_PLACES : other - BROKER_PLACES, basis);
        }
    }

    public UUID event() {
        return origin.event();
    }

    public String executor() {
        return task.executor();
    }

    /** The bytes that holding it and its event takes. */
    public long size() {
        return origin.size() + GROWTH_WHEN_READ * progress.size();
    }

    /** Whether it has not failed since it was planned, replayed or moved to its fallback. */
    public boolean isUntried() {
        return reason.isEmpty();
    }

    /** Whether its attempt goes on outside, as a {@link Run}. */
    public boolean awaitsRun() {
        return state == State.SCHEDULED && reason.equals(Run.RUNNING);
    }

    /** The most deliveries that its next call may carry. */
    public int batchLimit() {
        return origin.gathered() ? 1 : carried().batchLimit();
    }

    /** Shaped as a UUID, which some targets insist on. A fallback has its own, since it may be the same service. */
    public String idempotencyKey() {
        String name = event() + "/" + requireNonNullElse(carried().keyRoute(), task.route()) + "/" + task.action() + "/"
                + tries.replay() + (task.fallback() ? "/fallback" : "");
        ByteBuffer hash =
                ByteBuffer.wrap(Hashing.sha256().hashString(name, UTF_8).asBytes());
        return new UUID((hash.getLong() & ~0xf000L) | 0x4000L, (hash.getLong() >>> 2) | Long.MIN_VALUE).toString();
    }

    public @Nullable Long place() {
        return order == null ? null : order.place();
    }

    /** Whether it is in order because of its broker, and not because its route has {@code ordering}. */
    public boolean isOrderedForBroker() {
        return order != null && order.isForBroker();
    }

    /** Waiting for its turn. The store unblocks it if it turns out to be at the head of its queue. */
    Delivery blocked() {
        return in(State.BLOCKED, state == State.PARKED ? "" : reason, dueAt);
    }

    public Delivery in(State newState, String why, long newDueAt) {
        return new Delivery(origin, task, newState, why, newDueAt, tries, order, progress, fence, bundle);
    }

    /** Ready if the time has come, and else scheduled. */
    public Delivery dueAt(long time, long now) {
        return in(time <= now ? State.READY : State.SCHEDULED, reason, time);
    }

    public Delivery with(Origin other) {
        return new Delivery(other, task, state, reason, dueAt, tries, order, progress, fence, bundle);
    }

    public Delivery with(Task other) {
        return new Delivery(origin, other, state, reason, dueAt, tries, order, progress, fence, bundle);
    }

    public Delivery with(Tries other) {
        return new Delivery(origin, task, state, reason, dueAt, other, order, progress, fence, bundle);
    }

    public Delivery with(Progress other) {
        return new Delivery(origin, task, state, reason, dueAt, tries, order, other, fence, bundle);
    }

    public Delivery withOrder(@Nullable Order other) {
        return new Delivery(origin, task, state, reason, dueAt, tries, other, progress, fence, bundle);
    }

    /** The same under a new owner. */
    public Delivery withFence(long other) {
        return new Delivery(origin, task, state, reason, dueAt, tries, order, progress, other, null);
    }

    public Delivery storedIn(Bundle other) {
        return new Delivery(origin, task, state, reason, dueAt, tries, order, progress, fence, other);
    }

    public Delivery shared() {
        return with(new Origin(
                event(), origin.at(), origin.priority(), origin.size(), origin.revision(), true, origin.gathered()));
    }

    /** Whether nothing has happened to it, or to an earlier action of its chain. */
    public boolean isUntouched() {
        return tries.equals(Tries.none(0)) && reason.isEmpty() && progress.size() == 0;
    }

    /** Whether it was cancelled while it was leased, and its owner has yet to say how the call ended. */
    public boolean awaitsCall() {
        return state == State.CANCELLED && reason.equals(CANCELLED_DURING_CALL);
    }

    /**
     * Leads from a lease to what a cancellation left of it, and back. The two have different fences, so that the owner
     * can change nothing, but each follows from the other.
     */
    public Delivery twin() {
        return withFence(twinOf(fence));
    }

    public static long twinOf(long fence) {
        return Long.MAX_VALUE - fence;
    }

    /** Whether a call may be under way for it, given the fences of the leases that are known to have started none. */
    boolean mayBeInCall(Set<Long> unstarted) {
        return awaitsCall() || (state == State.LEASED && !unstarted.contains(fence));
    }

    Delivery cancelled(long now) {
        return in(State.CANCELLED, "Cancelled", now).outOfQueue();
    }

    /** Lets the next event with its key go. Without a place, the store could not tell a broker's queue from a route's. */
    Delivery outOfQueue() {
        return order == null ? this : withOrder(order.isForBroker() ? null : order.at(null));
    }

    /** Whether its own action has ended, and only what follows is undecided. */
    boolean isFinished() {
        return progress.has(task.action());
    }

    /** Why it is parked, or empty if it is not. */
    String parkedFor() {
        return state == State.PARKED ? reason : "";
    }

    Carried carried() {
        return progress.carried(task.action());
    }

    Delivery with(Carried other) {
        return with(progress.carrying(task.action(), other));
    }

    /** Moves it to an executor. The first executor and the fallback each keep their own key, and have their own retries. */
    Delivery on(Task other) {
        if (other.fallback() == task.fallback()) {
            return with(other);
        }
        int resumed = otherReplay();
        return with(carried()
                        .withOtherReplay(resumed == tries.replay() ? null : tries.replay())
                        .withBatchLimit(Carried.ANY))
                .with(other)
                .with(tries.withFreshRetries().withReplay(resumed))
                .in(state, "", dueAt);
    }

    /** The target may have cached its refusal under the key, so the next call to it needs another. */
    Delivery withNewKey() {
        return with(carried().withOtherReplay(otherReplay())).with(tries.withReplay(tries.replay() + 1));
    }

    /** The lower of the numbers in its keys for the first executor and the fallback. */
    int lowestReplay() {
        return Math.min(tries.replay(), otherReplay());
    }

    int highestReplay() {
        return Math.max(tries.replay(), otherReplay());
    }

    /** The number in the key of its chain's next action. */
    int nextReplay() {
        return Math.max(tries.replay(), carried().nextReplay());
    }

    private int otherReplay() {
        return requireNonNullElse(carried().otherReplay(), tries.replay());
    }
}

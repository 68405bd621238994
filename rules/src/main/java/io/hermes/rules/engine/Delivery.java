package io.hermes.rules.engine;

import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * One action that is still owed to one event.
 *
 * @param reason why it last failed, is parked or is dead; else empty
 * @param dueAt when it may start; once leased, when the lease ends
 * @param turn its place among the deliveries of its ordering key
 * @param steps in a chain, the finished actions by name, as JSON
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
        @Nullable Turn turn,
        byte @Nullable [] steps,
        long fence,
        @Nullable Bundle bundle) {

    /** The reason on a delivery whose owner never said how its attempt ended. */
    public static final String LEASE_EXPIRED = "LeaseExpired";

    /**
     * What the event and its route fix for all the route's actions.
     *
     * @param at when the event arrived, or was replayed
     * @param size the bytes that holding the event takes
     * @param revision of the rules that routed it
     * @param shared whether the event may have other deliveries
     */
    public record Origin(UUID event, long at, long priority, long size, long revision, boolean shared) {
        public Origin restarted(long now) {
            return new Origin(event, now, priority, size, revision, shared);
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

        public Tries afterAttempt(boolean counts) {
            return new Tries(attempts + 1, counts ? failures + 1 : failures, replay);
        }

        public Tries withFreshRetries() {
            return new Tries(attempts, 0, replay);
        }

        public Tries withNewKey() {
            return new Tries(attempts, failures, replay + 1);
        }
    }

    /** A place in the line of one ordering key. A pending delivery without a place joins at the end. */
    public record Turn(long line, @Nullable Long place) {}

    public UUID event() {
        return origin.event();
    }

    public String executor() {
        return task.executor();
    }

    public Delivery in(State newState, String why, long newDueAt) {
        return new Delivery(origin, task, newState, why, newDueAt, tries, turn, steps, fence, bundle);
    }

    /** Ready if the time has come, and else scheduled. */
    public Delivery dueAt(long time, long now) {
        return in(time <= now ? State.READY : State.SCHEDULED, reason, time);
    }

    public Delivery with(Origin other) {
        return new Delivery(other, task, state, reason, dueAt, tries, turn, steps, fence, bundle);
    }

    public Delivery with(Task other) {
        return new Delivery(origin, other, state, reason, dueAt, tries, turn, steps, fence, bundle);
    }

    public Delivery with(Tries other) {
        return new Delivery(origin, task, state, reason, dueAt, other, turn, steps, fence, bundle);
    }

    public Delivery withSteps(byte @Nullable [] finished) {
        return new Delivery(origin, task, state, reason, dueAt, tries, turn, finished, fence, bundle);
    }

    public Delivery withTurn(@Nullable Turn other) {
        return new Delivery(origin, task, state, reason, dueAt, tries, other, steps, fence, bundle);
    }

    /** Lets the next event with its key go. */
    public Delivery outOfLine() {
        return turn == null ? this : withTurn(new Turn(turn.line(), null));
    }

    public Delivery shared() {
        return with(new Origin(event(), origin.at(), origin.priority(), origin.size(), origin.revision(), true));
    }

    /** Whether nothing has happened to it, or to an earlier action of its chain. */
    public boolean isUntouched() {
        return tries.equals(Tries.none(0)) && reason.isEmpty() && (steps == null || steps.length == 0);
    }

    public Delivery storedIn(Bundle other) {
        return new Delivery(origin, task, state, reason, dueAt, tries, turn, steps, fence, other);
    }

    public Delivery withNewFence() {
        long random = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
        return new Delivery(origin, task, state, reason, dueAt, tries, turn, steps, random, null);
    }
}

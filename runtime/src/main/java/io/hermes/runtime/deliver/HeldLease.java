package io.hermes.runtime.deliver;

import static java.util.Objects.requireNonNull;

import io.hermes.rules.engine.Batches;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.runtime.execute.AnswerRoom;
import io.hermes.runtime.store.Lease;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A lease that this pod keeps alive, from its claim or handover until it is settled. It belongs to its lane. A
 * {@linkplain Batches follower} is held in the same way, but under the lease of its head.
 */
final class HeldLease {
    /** A call starts this long at most after the store last said that its delivery is wanted as it is. */
    static final Duration TRUSTED_FOR = Duration.ofMillis(500);

    // Work stops this long before its lease ends, so that it never runs beside the next owner's.
    private static final long MARGIN_MILLIS = 1_000;
    private static final long REVOKED = 0;

    private final Delivery delivery;
    private final Memory.Share share;
    private final LargeAnswers.Permit answer;
    private final long heldSinceNanos = System.nanoTime();
    private final @Nullable HeldLease head;
    private @Nullable Lease lease;
    private long bytes;
    private long confirmedNanos = heldSinceNanos;

    // Written by the renewer alone.
    private volatile long until;

    HeldLease(Lease lease, Memory.Share share, LargeAnswers answers) {
        this(lease, share, answers, null);
    }

    HeldLease(Lease lease, Memory.Share share, LargeAnswers answers, @Nullable HeldLease head) {
        this.head = head;
        answer = answers.new Permit(lease.delivery().executor());
        this.lease = lease;
        this.share = share;
        delivery = lease.delivery();
        until = delivery.dueAt();
        bytes = lease.size();
        share.add(bytes);
    }

    Delivery delivery() {
        return delivery;
    }

    Lease lease() {
        return requireNonNull(lease, "it has ended");
    }

    boolean isFollower() {
        return head != null;
    }

    long heldSinceNanos() {
        return heldSinceNanos;
    }

    boolean isTrustedAt(long nanos) {
        return nanos - confirmedNanos < TRUSTED_FOR.toNanos();
    }

    void confirmed(long nanos) {
        confirmedNanos = nanos;
    }

    /** A head is asked about for its followers too. */
    void trustNoLongerThan(HeldLease follower) {
        if (follower.confirmedNanos - confirmedNanos < 0) {
            confirmedNanos = follower.confirmedNanos;
        }
    }

    AnswerRoom answerRoom() {
        return answer;
    }

    long waitedForRoomNanos() {
        return answer.waitedNanos();
    }

    /** Whether other calls may be waiting for its memory. */
    boolean hasLargeAnswer() {
        return answer.wasAsked();
    }

    /** Counts the body of its call, where a template has made one. */
    @SuppressWarnings("ReferenceEquality")
    void sends(Body body) {
        if (body != lease().event().body()) {
            count(body.bytes().length);
        }
    }

    private void count(long more) {
        if (more > 0) {
            bytes += more;
            share.add(more);
        }
    }

    /** Gives the event and lets go of it. What waits to be recorded in its place counts until {@link #free}. */
    Event end(long changeBytes) {
        Event event = lease().event();
        lease = null;
        count(changeBytes);
        return event;
    }

    void free() {
        share.add(-bytes);
        answer.release();
    }

    boolean isSafe(long now) {
        return head != null ? head.isSafe(now) : until - now > MARGIN_MILLIS;
    }

    /** Whether the delivery has gone to another owner, or a person has changed it. */
    boolean isRevoked() {
        return head == null && until == REVOKED;
    }

    boolean endsBefore(long time) {
        return !isRevoked() && until < time;
    }

    void renewed(long newUntil) {
        until = newUntil;
    }

    void revoke() {
        until = REVOKED;
    }
}

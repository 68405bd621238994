package io.hermes.client.test;

import io.hermes.client.listen.Verdict;
import org.jspecify.annotations.Nullable;

/** What a listener has made of one event. With {@code manualAck}, it changes when the listener settles it later. */
public final class Settlement {
    /** What Hermes would do with the event. */
    public enum Status {
        /** It is done. */
        ACKED,
        /** It would come again. */
        NACKED,
        /** It would be a dead letter at once. */
        DEAD,
        /** The listener has not said yet. */
        UNSETTLED
    }

    private volatile @Nullable Verdict verdict;

    Settlement() {}

    void set(Verdict given) {
        verdict = given;
    }

    public Status status() {
        Verdict given = verdict;
        if (given == null) {
            return Status.UNSETTLED;
        }
        return given.equals(Verdict.ACK) ? Status.ACKED : given.dead() ? Status.DEAD : Status.NACKED;
    }

    /** Why it was given back, as {@code hermes trace} would show it, or else empty. */
    public String message() {
        Verdict given = verdict;
        return given == null ? "" : given.message();
    }

    /** Fails the test unless the event was acked. */
    public void assertAcked() {
        if (status() != Status.ACKED) {
            throw new AssertionError("The event was to be acked, but is " + this);
        }
    }

    @Override
    public String toString() {
        return (status() + " " + message()).strip();
    }
}

package io.hermes.runtime.store;

import io.hermes.rules.event.Scope;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What became of one event.
 *
 * @param id the event's id
 * @param ref names the stored event; for a duplicate, the one that was stored first
 * @param detail why the event was refused or is dead, what became of a duplicate with another body, or else empty
 * @param firstUnmatched whether it is a duplicate of an event that no route has taken
 * @param scope the event and its finished steps, if its collector has a {@code respond} to render
 */
public record Receipt(
        String id,
        UUID ref,
        Status status,
        String detail,
        boolean firstUnmatched,
        @Nullable Scope scope) {
    public Receipt(String id, UUID ref, Status status, String detail) {
        this(id, ref, status, detail, false, null);
    }

    /** Each of these means that the event is stored. */
    public enum Status {
        ACCEPTED,
        DUPLICATE,
        UNMATCHED,
        SPOOLED,
        UNDECODABLE,
        /** Unmatched, on a collector with {@code onUnmatched: Reject}. */
        REJECTED,
        /** The last three answer {@code respondAfter: Delivered}. */
        DELIVERED,
        DEAD,
        PENDING
    }

    /** Whether it is a duplicate with another body, which was not delivered whatever became of the first. */
    public boolean isRepeat() {
        return status == Status.DUPLICATE && !detail.isEmpty();
    }

    public Receipt with(Status other, String why) {
        return new Receipt(id, ref, other, why, firstUnmatched, scope);
    }

    public Receipt seeing(Scope other) {
        return new Receipt(id, ref, status, detail, firstUnmatched, other);
    }
}

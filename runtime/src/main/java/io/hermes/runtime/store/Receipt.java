package io.hermes.runtime.store;

import java.util.UUID;

/**
 * What became of one event.
 *
 * @param id the event's id
 * @param ref names the stored event; for a duplicate, the one that was stored first
 * @param detail why the event was refused or is dead, or else empty
 */
public record Receipt(String id, UUID ref, Status status, String detail) {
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

    public Receipt with(Status other, String why) {
        return new Receipt(id, ref, other, why);
    }
}

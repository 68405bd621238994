package io.hermes.rules.engine;

import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * One event's part in one route's {@code cancelOn}, for the store to keep with the event. Whether one event cancels
 * another follows from their keys and refs alone, so it does not matter which of them is committed first.
 *
 * @param hash of the route and the key, which itself is never stored
 * @param lookBackMillis for one that cancels, how much later the others may arrive
 */
public record CancelKey(String route, long hash, Role role, long lookBackMillis) {
    /** The reason on a delivery that an event has cancelled, and on the record of that. */
    public static final String REASON = "CancelledByEvent";

    private static final String BY = "the event ";
    private static final Pattern BY_REF = Pattern.compile(BY + "([0-9a-f-]{36})");
    private static final int BITS_AFTER_TIME = 16;

    /** What the key means for its event. */
    public enum Role {
        /** Its deliveries of the route can be cancelled, also by an event that is stored already. */
        HOLDS,
        /** A person has started them again, so only an event that is stored from now on cancels them. */
        HOLDS_AGAIN,
        CANCELS
    }

    public static long hash(String route, String key) {
        return Hashes.of(route, key);
    }

    /** The event with this ref, a UUIDv7, cancels those with the same hash whose refs are lower than the result. */
    public UUID reach(UUID ref) {
        long time = ref.getMostSignificantBits() >>> BITS_AFTER_TIME;
        return lookBackMillis == 0 ? ref : new UUID((time + lookBackMillis + 1) << BITS_AFTER_TIME, 0);
    }

    static String cancelledBy(UUID event) {
        return BY + event;
    }

    /** The ref of the event that the record of a cancellation names. */
    public static Optional<UUID> cancellerIn(String message) {
        return BY_REF.matcher(message).results().findFirst().map(found -> UUID.fromString(found.group(1)));
    }
}

package io.hermes.rules.engine;

import java.util.Locale;

/** Where a delivery stands. One that has succeeded has no row, and so no state. */
public enum State {
    /** Due, and waiting for its executor to have room. */
    READY,
    /** Waiting for its delay or its next retry. */
    SCHEDULED,
    /** Held by a pod or a consumer. */
    LEASED,
    /** Behind an earlier event with its ordering key. */
    BLOCKED,
    /** Its route is suspended, or its route, action or executor is missing. */
    PARKED,
    DEAD,
    CANCELLED;

    private final String stored = name().toLowerCase(Locale.ROOT);

    public static State parse(String stored) {
        return valueOf(stored.toUpperCase(Locale.ROOT));
    }

    public String stored() {
        return stored;
    }

    public EventStatus status() {
        return switch (this) {
            case DEAD -> EventStatus.DEAD;
            case CANCELLED -> EventStatus.CANCELLED;
            default -> EventStatus.PENDING;
        };
    }

    public boolean isPending() {
        return status() == EventStatus.PENDING;
    }

    /** Whether it moves only when the rules change or a person steps in. */
    public boolean isResting() {
        return this == PARKED || !isPending();
    }
}

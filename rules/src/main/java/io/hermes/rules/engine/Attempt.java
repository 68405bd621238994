package io.hermes.rules.engine;

import java.util.Locale;

/**
 * One line of a delivery's history.
 *
 * @param number counts from 1, and is 0 where no call was made
 */
public record Attempt(
        Outcome outcome,
        int number,
        long startedAt,
        long durationMillis,
        String reason,
        String message,
        byte[] output) {

    /** How it ended. After {@code FAILED} the delivery is dead, or with its fallback. */
    public enum Outcome {
        SUCCEEDED,
        RETRY,
        FAILED,
        SKIPPED,
        CANCELLED;

        private final String stored = name().toLowerCase(Locale.ROOT);

        public String stored() {
            return stored;
        }
    }

    /** Something that was decided without a call. */
    public static Attempt note(Outcome outcome, long now, String reason, String message) {
        return new Attempt(outcome, 0, now, 0, reason, message, new byte[0]);
    }
}

package io.hermes.rules.engine;

import io.hermes.rules.match.Action;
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

    /** The reason on a success whose {@code output} is not the answer as it came: cut, scrubbed, or a batch's. */
    public static final String ANSWER_NOT_WHOLE = "AnswerNotKeptWhole";

    static final int ANSWER_SHOWN = 16 << 10;

    /** How it ended. After {@code FAILED} the delivery is dead, or with its fallback. */
    public enum Outcome {
        SUCCEEDED,
        RETRY,
        FAILED,
        SKIPPED,
        CANCELLED;

        private final String stored = name().toLowerCase(Locale.ROOT);

        public static Outcome parse(String stored) {
            return valueOf(stored.toUpperCase(Locale.ROOT));
        }

        public String stored() {
            return stored;
        }
    }

    /** Something that was decided without a call. */
    public static Attempt note(Outcome outcome, long now, String reason, String message) {
        return new Attempt(outcome, 0, now, 0, reason, message, new byte[0]);
    }

    static Attempt skip(Action action, long now) {
        return note(Outcome.SKIPPED, now, "WhenFalse", "when: " + action.spec().when());
    }

    /** The same without what was said. */
    public Attempt withoutText() {
        String why = outcome == Outcome.SUCCEEDED && output.length > 0 ? ANSWER_NOT_WHOLE : reason;
        return new Attempt(outcome, number, startedAt, durationMillis, why, "", new byte[0]);
    }

    public Attempt because(String otherReason, String otherMessage) {
        return new Attempt(outcome, number, startedAt, durationMillis, otherReason, otherMessage, output);
    }

    /** The record of this success or skip for an action that counts as the same. */
    Attempt carriedOver(long now, String why) {
        return new Attempt(
                outcome, 0, now, 0, reason, ResponseText.read(message) == null ? why : why + "; " + message, output);
    }

    /** Database format 2 did not mark the answers that it cut, so those of just the sizes that it cut at are not trusted. */
    boolean hasWholeAnswer() {
        return !reason.equals(ANSWER_NOT_WHOLE)
                && output.length != ANSWER_SHOWN
                && output.length != CallResult.LARGEST_ANSWER;
    }
}

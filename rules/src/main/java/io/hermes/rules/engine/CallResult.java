package io.hermes.rules.engine;

import io.hermes.rules.event.Response;
import io.hermes.rules.render.AnswerJudge;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a call ended for one delivery.
 *
 * @param output the answer as it came, which later actions of a chain read
 * @param shown the answer as people may see it
 * @param sharedBy how many deliveries of a batch got this one result together
 * @param waitedOut whether the failure is known not to be the event's, so that it uses no retry even if the circuit is closed
 * @param response the status and headers, if an HTTP target answered
 */
public record CallResult(
        Kind kind,
        String reason,
        String message,
        byte[] output,
        byte[] shown,
        Duration retryAfter,
        int sharedBy,
        boolean waitedOut,
        @Nullable Response response) {
    public static final String TEMPLATE_FAILED = "TemplateFailed";

    /** The reason where an executor did not send a follower, since an earlier delivery of its key did not get through. */
    public static final String HELD_BACK = "HeldBack";

    /** The most of an answer that is passed on. An executor gives a byte more, to show that there was more. */
    public static final int LARGEST_ANSWER = AnswerJudge.LARGEST_ANSWER;

    /** From the best sign of a target's health to none at all. */
    public enum Kind {
        SUCCEEDED,
        /** The target refused it for good. */
        REFUSED,
        /** The target answered with an error that may pass, and may be the event's fault. */
        ERROR,
        /** The target asked for fewer calls. */
        THROTTLED,
        /** A timeout, a broken connection or a gateway's error. Most often the target is down, but one event can cause it. */
        NO_ANSWER,
        /** No call gets through, whatever its event. */
        NO_CONNECTION,
        /** The executor could not make a request of it, so the target saw nothing. */
        NOT_SENT,
        /** Hermes stopped the call for its own sake. */
        INTERRUPTED
    }

    public CallResult(
            Kind kind, String reason, String message, byte[] output, byte[] shown, Duration retryAfter, int sharedBy) {
        this(kind, reason, message, output, shown, retryAfter, sharedBy, false);
    }

    public CallResult(
            Kind kind,
            String reason,
            String message,
            byte[] output,
            byte[] shown,
            Duration retryAfter,
            int sharedBy,
            boolean waitedOut) {
        this(kind, reason, message, output, shown, retryAfter, sharedBy, waitedOut, null);
    }

    public CallResult with(@Nullable Response answered) {
        return new CallResult(kind, reason, message, output, shown, retryAfter, sharedBy, waitedOut, answered);
    }

    /** The result of a call for one delivery, with an answer that holds nothing secret. */
    public static CallResult of(Kind kind, String reason, byte[] output) {
        return new CallResult(kind, reason, "", output, output, Duration.ZERO, 1);
    }
}

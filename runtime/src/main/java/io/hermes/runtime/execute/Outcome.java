package io.hermes.runtime.execute;

import io.hermes.rules.engine.CallResult;
import io.hermes.rules.event.Response;
import io.hermes.rules.template.TemplateException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How one call ended.
 *
 * @param reason a short cause that dead letters are grouped by, such as "HTTP 500"; it holds no event data
 * @param message what happened, for a person
 * @param output what the target answered; later actions of a chain read it
 * @param retryAfter how long the target asked to be left alone
 * @param response the status and headers, which later actions of a chain also read
 */
public record Outcome(
        Kind kind,
        String reason,
        String message,
        byte[] output,
        Duration retryAfter,
        @Nullable Response response) {
    public static final String TEMPLATE_FAILED = CallResult.TEMPLATE_FAILED;

    private static final byte[] NOTHING = {};

    /** For a call that was not sent, because an earlier one with its {@link Call.Turn} did not get through. */
    public static final Outcome HELD_BACK = retry(CallResult.HELD_BACK, "");

    /** What should happen next. */
    public enum Kind {
        SUCCEEDED,
        /** The target answered with an error that may pass. */
        RETRY,
        /** The target is down, whatever the event. A few of these in a row open the circuit. */
        UNREACHABLE,
        /** The same, and certainly no fault of the event's, so it uses no retry even before the circuit opens. */
        UNAVAILABLE,
        /** Trying again would not help. */
        FAILED
    }

    public Outcome(Kind kind, String reason, String message, byte[] output, Duration retryAfter) {
        this(kind, reason, message, output, retryAfter, null);
    }

    public static Outcome succeeded() {
        return succeeded(NOTHING);
    }

    public static Outcome succeeded(byte[] output) {
        return new Outcome(Kind.SUCCEEDED, "", "", output, Duration.ZERO);
    }

    public static Outcome retry(String reason, String message) {
        return new Outcome(Kind.RETRY, reason, message, NOTHING, Duration.ZERO);
    }

    public static Outcome unreachable(String reason, String message) {
        return new Outcome(Kind.UNREACHABLE, reason, message, NOTHING, Duration.ZERO);
    }

    public static Outcome unavailable(String reason, String message) {
        return new Outcome(Kind.UNAVAILABLE, reason, message, NOTHING, Duration.ZERO);
    }

    public static Outcome failed(String reason, String message) {
        return new Outcome(Kind.FAILED, reason, message, NOTHING, Duration.ZERO);
    }

    public static Outcome failed(TemplateException cause) {
        return failed(TEMPLATE_FAILED, String.valueOf(cause.getMessage()));
    }

    public Outcome after(Duration wait) {
        return new Outcome(kind, reason, message, output, wait, response);
    }

    public Outcome withOutput(byte[] answer) {
        return new Outcome(kind, reason, message, answer, retryAfter, response);
    }

    public Outcome with(Response answered) {
        return new Outcome(kind, reason, message, output, retryAfter, answered);
    }
}

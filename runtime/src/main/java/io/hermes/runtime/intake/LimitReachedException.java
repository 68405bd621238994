package io.hermes.runtime.intake;

import com.google.common.base.Throwables;
import java.time.Duration;
import java.util.Optional;

/** Nothing was stored, because the events' namespace is at one of the runtime's {@code namespaces.limits}. */
public final class LimitReachedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Which limit. */
    public enum Limit {
        EVENTS_PER_SECOND,
        BACKLOG
    }

    private final Limit limit;
    private final Duration retryAfter;

    /** Keeps no stack trace: a flood makes thousands of these a second. */
    LimitReachedException(Limit limit, String message, Duration retryAfter) {
        super(message, null, false, false);
        this.limit = limit;
        this.retryAfter = retryAfter;
    }

    /** The one that caused this failure, if any did. */
    public static Optional<LimitReachedException> in(Throwable failure) {
        return Throwables.getRootCause(failure) instanceof LimitReachedException reached
                ? Optional.of(reached)
                : Optional.empty();
    }

    public Limit limit() {
        return limit;
    }

    public Duration retryAfter() {
        return retryAfter;
    }
}

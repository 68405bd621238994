package io.hermes.rules.webhook;

import java.util.Locale;

/** Why a request is turned away with nothing stored. The message is for the sender, and holds no secret. */
public final class Refusal extends Exception {
    private static final long serialVersionUID = 1;

    /** The fixed vocabulary of reasons, each with its HTTP status. */
    public enum Reason {
        BAD_REQUEST(400),
        MISSING_CREDENTIALS(401),
        MALFORMED_CREDENTIALS(401),
        WRONG_CREDENTIALS(401),
        STALE_TIMESTAMP(401),
        ADDRESS_NOT_ALLOWED(403),
        UNKNOWN_PATH(404),
        WRONG_METHOD(405),
        SLOW_SENDER(408),
        BODY_TOO_LARGE(413),
        BATCH_TOO_LARGE(413),
        UNSUPPORTED_ENCODING(415),
        HEADERS_TOO_LARGE(431),
        INTERNAL_ERROR(503),
        SECRET_UNAVAILABLE(503),
        KEY_HOST_UNAVAILABLE(503),
        STORE_UNAVAILABLE(503),
        OVERLOADED(503),
        RATE_LIMITED(503),
        BACKLOG_FULL(503),
        TOO_MANY_CONNECTIONS(503),
        SHUTTING_DOWN(503);

        private final int status;

        Reason(int status) {
            this.status = status;
        }

        public int status() {
            return status;
        }

        /** The name in answers and metrics. */
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final Reason reason;

    // Without a stack trace: refusing must stay cheap under a flood.
    public Refusal(Reason reason, String detail) {
        super(detail, null, false, false);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}

package io.hermes.rules.render;

/** An executor will not take a call, although its templates render. Trying again would not help. */
public final class RefusedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String reason;

    public RefusedException(String reason, String message) {
        super(message, null, false, false);
        this.reason = reason;
    }

    /** The short cause that dead letters are grouped by. */
    public String reason() {
        return reason;
    }
}

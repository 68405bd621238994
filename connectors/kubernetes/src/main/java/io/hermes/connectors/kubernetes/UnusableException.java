package io.hermes.connectors.kubernetes;

import io.hermes.crds.report.Trouble;

/** Something that is missing before a request can be made, and that a person has to supply. */
public final class UnusableException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String reason;

    UnusableException(String reason, String message) {
        super(message);
        this.reason = reason;
    }

    public Trouble trouble() {
        return new Trouble(reason, String.valueOf(getMessage()));
    }
}

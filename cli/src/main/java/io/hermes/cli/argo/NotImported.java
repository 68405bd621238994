package io.hermes.cli.argo;

import org.jspecify.annotations.Nullable;

/** Something has no equivalent in Hermes. The message says what, and the nearest way to do it. */
final class NotImported extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient @Nullable Field field;

    /** For code that sees only a text; {@link Field#attempt} adds the place. */
    NotImported(String message) {
        this(null, message);
    }

    NotImported(@Nullable Field field, String message) {
        super(message, null, false, false);
        this.field = field;
    }

    void report(Field around) {
        (field == null ? around : field).error(String.valueOf(getMessage()));
    }
}

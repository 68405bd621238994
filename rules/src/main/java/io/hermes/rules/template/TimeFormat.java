package io.hermes.rules.template;

import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** The operands of a timestamp's {@code format}. Each method throws an IllegalArgumentException that says what would work. */
final class TimeFormat {
    private static final int LONGEST_PATTERN = 200;

    private TimeFormat() {}

    static DateTimeFormatter pattern(String pattern) {
        if (pattern.length() > LONGEST_PATTERN) {
            throw new IllegalArgumentException("a time's pattern may have 200 characters");
        }
        String example = "; write one such as \"yyyy-MM-dd HH:mm:ss\", with other letters in single quotes";
        // These would compile, and print something else than was meant.
        if (pattern.matches("(?s).*%[a-zA-Z].*")) {
            throw new IllegalArgumentException("a time's pattern has no % codes" + example);
        }
        try {
            return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("the time's pattern is not valid (" + e.getMessage() + ")" + example, e);
        }
    }

    static ZoneId zone(String name) {
        try {
            return ZoneId.of(name);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(
                    "there is no such time zone; write one such as \"Europe/Berlin\", \"UTC\" or \"+08:00\"", e);
        }
    }
}

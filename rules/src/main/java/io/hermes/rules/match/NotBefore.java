package io.hermes.rules.match;

import com.google.common.base.Ascii;
import io.hermes.rules.event.Scope;
import io.hermes.rules.template.Template;
import io.hermes.rules.template.TemplateException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** Reads the time that an action's {@code notBefore} gives. */
public final class NotBefore {
    private static final int LAST_YEAR = 9999;
    private static final String REMEDY =
            "write it with a zone, as in 2027-03-01T09:00:00+01:00, or make one of seconds since 1970 with timestamp(...)";

    private NotBefore() {}

    /** Refuses a template without expressions that is no time. */
    public static void check(String source) {
        Template template = Template.compile(source);
        if (template.isConstant() && parse(source).isEmpty()) {
            throw new IllegalArgumentException(
                    "\"" + source + "\" is not a time; " + REMEDY + ". For a duration, use delay");
        }
    }

    static Optional<Instant> of(Template template, Scope scope) {
        String text = template.render(scope).strip();
        return text.isEmpty()
                ? Optional.empty()
                : Optional.of(parse(text)
                        .orElseThrow(() -> new TemplateException(
                                template.toString(),
                                "notBefore gives \"" + Ascii.truncate(text, 40, "...") + "\", which is not a time; "
                                        + REMEDY)));
    }

    /** Rounds up to the milliseconds that the store keeps, so that nothing starts early. */
    private static Optional<Instant> parse(String text) {
        try {
            return Optional.of(OffsetDateTime.parse(text))
                    .filter(time -> time.getYear() >= 0 && time.getYear() <= LAST_YEAR)
                    .map(time -> time.toInstant().plusNanos(999_999).truncatedTo(ChronoUnit.MILLIS));
        } catch (DateTimeException noTime) {
            return Optional.empty();
        }
    }
}

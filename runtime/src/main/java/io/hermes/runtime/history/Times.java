package io.hermes.runtime.history;

import io.hermes.crds.Durations;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the times that people type, in their zone. */
record Times(Instant now, ZoneId zone) {
    // In an address, a plus sign that was not encoded arrives as a space.
    private static final Pattern TIME = Pattern.compile("(?i)(?<date>[+-]?\\d{4,}-\\d\\d-\\d\\d)?(?:(?:^|T| +)"
            + "(?<time>\\d\\d?:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?) ?(?<offset>Z|UTC|[+ -]\\d\\d:?\\d\\d)?)?");

    /** Without a zone's name, times are in UTC. */
    static Times in(String zone, Instant now) {
        try {
            return new Times(now, zone.isEmpty() ? ZoneOffset.UTC : ZoneId.of(zone.replace(' ', '+')));
        } catch (DateTimeException e) {
            throw new BadQuery(
                    "zone is \"" + zone + "\"; write a name such as Europe/Berlin, or an offset such as +01:00");
        }
    }

    /** A time without a date is today's. */
    Instant parse(String name, String typed) {
        String text = typed.strip();
        Matcher parts = TIME.matcher(text);
        try {
            if (text.equals("now")) {
                return now;
            } else if (text.matches(Durations.PATTERN)) {
                return now.minus(Durations.parse(text));
            } else if (!text.isEmpty() && parts.matches()) {
                return instant(parts.group("date"), parts.group("time"), parts.group("offset"));
            }
        } catch (DateTimeException e) {
            throw unreadable(name, typed);
        }
        throw unreadable(name, typed);
    }

    private Instant instant(@Nullable String date, @Nullable String time, @Nullable String offset) {
        ZoneId where = offset == null
                ? zone
                : ZoneId.of(offset.toUpperCase(Locale.ROOT).replace(' ', '+'));
        LocalDate day = date == null ? LocalDate.ofInstant(now, where) : LocalDate.parse(date);
        return day.atTime(
                        time == null ? LocalTime.MIDNIGHT : LocalTime.parse(time.indexOf(':') == 1 ? "0" + time : time))
                .atZone(where)
                .toInstant();
    }

    private static BadQuery unreadable(String name, String typed) {
        return new BadQuery(
                name + " is \"" + typed + "\"; write an age such as 30m, 2h or 7d, today's time such as 09:14,"
                        + " a date such as 2027-01-31, both as 2027-01-31 09:14, or 2027-01-31T09:14Z");
    }
}

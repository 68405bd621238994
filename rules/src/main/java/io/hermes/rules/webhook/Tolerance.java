package io.hermes.rules.webhook;

import com.google.common.primitives.Longs;
import io.hermes.crds.collector.sender.Signature.TimeFormat;
import io.hermes.rules.webhook.Refusal.Reason;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;

/** How far a signed timestamp may be from now, in either direction. */
record Tolerance(Duration limit) {
    // As seconds this is the year 5138, and as milliseconds 1973, so the two cannot be confused.
    private static final long FIRST_IN_MILLISECONDS = 100_000_000_000L;

    void check(Location place, String timestamp, Instant now) throws Refusal {
        long away = Math.abs(now.getEpochSecond() - seconds(place, timestamp));
        if (away > limit.toSeconds()) {
            throw new Refusal(
                    Reason.STALE_TIMESTAMP,
                    "The timestamp in the " + place + " is " + away + " s from now, and may be at most "
                            + limit.toSeconds() + " s. Sign the request afresh, or check the sender's clock.");
        }
    }

    private static long seconds(Location place, String timestamp) throws Refusal {
        Long number = Longs.tryParse(timestamp);
        if (number != null && number >= 0) {
            return number < FIRST_IN_MILLISECONDS ? number : number / 1000;
        }
        try {
            return OffsetDateTime.parse(timestamp).toEpochSecond();
        } catch (DateTimeParseException e) {
            throw new Refusal(
                    Reason.MALFORMED_CREDENTIALS,
                    "The timestamp in the " + place + " must be Unix time, in seconds or milliseconds, or ISO 8601.");
        }
    }

    static String write(TimeFormat format, Instant now) {
        return switch (format) {
            case Seconds -> Long.toString(now.getEpochSecond());
            case Milliseconds -> Long.toString(now.toEpochMilli());
            case Iso -> Instant.ofEpochMilli(now.toEpochMilli()).toString();
        };
    }
}

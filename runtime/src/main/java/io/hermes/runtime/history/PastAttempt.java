package io.hermes.runtime.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.hermes.rules.explain.Redaction;
import io.hermes.rules.explain.SafeText;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;

/**
 * One line of an event's history.
 *
 * @param number counts from 1, and is 0 where no call was made
 * @param replay rises when a replay gives the action a new idempotency key
 */
public record PastAttempt(
        String route,
        String action,
        String executor,
        int number,
        int replay,
        Instant startedAt,
        long durationMs,
        String outcome,
        String reason,
        String message,
        String output) {

    static PastAttempt read(ResultSet row) throws SQLException {
        return new PastAttempt(
                row.getString("route"),
                row.getString("action"),
                row.getString("executor"),
                row.getInt("number"),
                row.getInt("replay"),
                Instant.ofEpochMilli(row.getLong("started_at")),
                row.getLong("duration_ms"),
                row.getString("outcome"),
                row.getString("reason"),
                row.getString("message"),
                new String(requireNonNullElse(row.getBytes("output"), new byte[0]), UTF_8));
    }

    /** Without what the target said, which can echo the event. */
    public PastAttempt redacted() {
        return new PastAttempt(
                route,
                action,
                executor,
                number,
                replay,
                startedAt,
                durationMs,
                outcome,
                reason,
                SafeText.ofAttempt(reason, number > 0, message),
                output.isEmpty() ? "" : Redaction.HIDDEN);
    }
}

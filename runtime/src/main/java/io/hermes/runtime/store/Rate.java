package io.hermes.runtime.store;

import java.time.Duration;

/**
 * A rate limit as evenly spaced starts, so that no window of its period holds more than the limit.
 *
 * @param spacing between starts, in microseconds
 * @param burst how many may start together, which saves a fast executor from asking for each one
 */
public record Rate(long spacing, long burst) {
    private static final long BURST_MILLIS = 25;

    /** What may start now, and when the next one may, in microseconds. */
    public record Grant(int calls, long nextAt) {}

    public static Rate of(int limit, Duration per) {
        long burst = Math.max(1, Math.min(limit / 10, limit * BURST_MILLIS / per.toMillis()));
        long slots = limit - burst + 1;
        return new Rate((per.toMillis() * 1000 + slots - 1) / slots, burst);
    }

    public int callsInASecond() {
        return (int) Math.max(1, 1_000_000 / spacing);
    }

    public Grant grant(int wanted, long nextAt, long now) {
        // The upper bound forgets a wait that an earlier, lower limit imposed.
        long from = Math.max(now - (burst - 1) * spacing, Math.min(nextAt, now + spacing));
        int calls = from > now ? 0 : (int) Math.min(wanted, (now - from) / spacing + 1);
        return new Grant(calls, from + calls * spacing);
    }
}

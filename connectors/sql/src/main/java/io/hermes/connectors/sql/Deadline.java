package io.hermes.connectors.sql;

import java.time.Duration;

/** When some work must have ended. */
record Deadline(long nanos) {
    static Deadline in(Duration time) {
        return new Deadline(System.nanoTime() + time.toNanos());
    }

    boolean hasPassed() {
        return nanos - System.nanoTime() <= 0;
    }

    /** At least 1, because PostgreSQL and its driver take 0 for no limit. */
    int millisLeft() {
        return (int) Math.max(1, Math.min((nanos - System.nanoTime()) / 1_000_000, Integer.MAX_VALUE));
    }
}

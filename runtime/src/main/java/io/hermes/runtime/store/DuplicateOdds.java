package io.hermes.runtime.store;

import io.hermes.runtime.store.sql.Dialect;

/**
 * Picks the cheapest check for duplicates that is likely to pass. None is made after a long streak of new events. A
 * streak that ends makes the next one harder to earn, so a source that repeats itself soon causes no more errors.
 */
final class DuplicateOdds {
    static final int SHORTEST_STREAK = 5_000;
    private static final int LONGEST_STREAK = 1_000_000;
    private static final double EVENTS_REMEMBERED = 1_000;
    // A group that fails is sent twice.
    private static final double MOST_DUPLICATES_EXPECTED = 0.1;

    private final Dialect dialect;
    private long streak;
    private long streakNeeded = SHORTEST_STREAK;
    private double share;

    DuplicateOdds(Dialect dialect) {
        this.dialect = dialect;
    }

    synchronized DuplicateCheck checkFor(int events) {
        if (streak >= streakNeeded) {
            return DuplicateCheck.NONE;
        }
        return dialect == Dialect.POSTGRES && events * share < MOST_DUPLICATES_EXPECTED
                ? DuplicateCheck.ASSUMED
                : DuplicateCheck.AWAITED;
    }

    synchronized void add(int events, int duplicates) {
        if (duplicates > 0 && streak >= streakNeeded) {
            streakNeeded = Math.min(LONGEST_STREAK, 4 * streakNeeded);
        }
        streak = duplicates > 0 ? 0 : streak + events;
        share = (share * EVENTS_REMEMBERED + duplicates) / (EVENTS_REMEMBERED + events);
    }
}

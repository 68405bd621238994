package io.hermes.runtime.deliver;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The deliveries that an executor still owes.
 *
 * @param oldestArrival when the oldest event of its backlog arrived
 * @param oldestDue since when the first in line has been due; a retry or a delay is not due before its time
 */
public record Load(long backlog, long deadLetters, Optional<Instant> oldestArrival, Optional<Instant> oldestDue) {
    public static final Load NONE = new Load(0, 0, Optional.empty(), Optional.empty());

    /** The age of the backlog. */
    public long oldestSeconds(Instant now) {
        return Math.max(0, Duration.between(oldestArrival.orElse(now), now).toSeconds());
    }

    Load plus(Load other) {
        return new Load(
                backlog + other.backlog,
                deadLetters + other.deadLetters,
                earlier(oldestArrival, other.oldestArrival),
                earlier(oldestDue, other.oldestDue));
    }

    private static Optional<Instant> earlier(Optional<Instant> one, Optional<Instant> other) {
        return Stream.concat(one.stream(), other.stream()).min(Comparator.naturalOrder());
    }
}

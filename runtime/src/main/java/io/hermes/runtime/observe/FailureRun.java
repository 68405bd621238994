package io.hermes.runtime.observe;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/**
 * Something that has happened to a resource again and again. Times are milliseconds.
 *
 * @param detail what was said of it the last time
 */
public record FailureRun(long count, long first, long last, String detail) {
    /** What is counted, and what ends its run. */
    public enum Sort {
        /** A collector's refusals for one reason, as they are listed. */
        REFUSED(Duration.ofDays(1), false),
        /** The same, since it last took an event. */
        REFUSED_IN_A_ROW(Duration.ofDays(1), true),
        /** The same, in close succession. */
        REFUSED_LATELY(Duration.ofMinutes(5), false),
        /** An executor's failed attempts since its last success. */
        FAILED_IN_A_ROW(Duration.ofDays(365), true),
        /** Its failed attempts in close succession. */
        FAILED_LATELY(Duration.ofMinutes(1), false),
        /** Trouble that only one pod can see, which that pod repeats while it lasts. */
        SEEN_IN_A_POD(Duration.ofSeconds(15), false),
        /** When a trouble was first found. It goes with the trouble. */
        NOTICED(Duration.ofDays(36_500), false);

        private final Duration pause;
        private final boolean endsWithSuccess;

        Sort(Duration pause, boolean endsWithSuccess) {
            this.pause = pause;
            this.endsWithSuccess = endsWithSuccess;
        }

        /** Whether the pause from a run's last time to this one has ended it. */
        public boolean isOver(FailureRun run, long at) {
            return at - run.last() > pause.toMillis();
        }

        public boolean endsWithSuccess() {
            return endsWithSuccess;
        }
    }

    /** {@code kind} and {@code name} are the resource's. */
    public record Key(Sort sort, String kind, String name, String reason) {}

    public static FailureRun once(long at, String detail) {
        return new FailureRun(1, at, at, detail);
    }

    /** Adds a run to those of its key, or starts afresh if they had ended. */
    public static void add(Map<Key, FailureRun> runs, Key key, FailureRun more) {
        runs.merge(key, more, (known, added) -> key.sort().isOver(known, added.first) ? added : known.plus(added));
    }

    private FailureRun plus(FailureRun other) {
        return new FailureRun(
                count + other.count,
                Math.min(first, other.first),
                Math.max(last, other.last),
                other.last >= last ? other.detail : detail);
    }

    /** What is left of it after a success. Of one that spans the success, only the last time is known to be later. */
    public Optional<FailureRun> after(long success) {
        return last <= success ? Optional.empty() : Optional.of(first <= success ? once(last, detail) : this);
    }
}

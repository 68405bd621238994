package io.hermes.runtime.history;

import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A part of a range that has been looked through.
 *
 * @param refs the events in it that can match, in the range's order
 * @param end the last ref that it covers, or null if it reaches the end of the range
 */
record ScannedRange(List<UUID> refs, @Nullable UUID end) {
    /** The first {@code count} of these. One more than that tells that the range goes on. */
    static ScannedRange first(int count, List<UUID> refs, @Nullable UUID end) {
        return refs.size() > count
                ? new ScannedRange(refs.subList(0, count), refs.get(count - 1))
                : new ScannedRange(refs, end);
    }
}

package io.hermes.runtime.history;

import com.google.common.collect.Comparators;
import io.hermes.runtime.history.Filter.Field;
import io.hermes.runtime.store.Refs;
import java.time.Instant;
import java.util.Comparator;
import java.util.UUID;
import java.util.function.BinaryOperator;

/** The refs between two others, walked from one end. */
public record RefRange(UUID after, UUID before, boolean newestFirst) {
    /** A ref holds 48 bits of milliseconds. */
    private static final Instant LAST_TIME = Instant.ofEpochMilli((1L << 48) - 1);

    /** As the databases sort refs; {@link UUID#compareTo} is signed. */
    private static final Comparator<UUID> BY_TIME = Comparator.comparing(
                    UUID::getMostSignificantBits, Long::compareUnsigned)
            .thenComparing(UUID::getLeastSignificantBits, Long::compareUnsigned);

    /** The times that a filter allows, newest first. */
    public static RefRange of(Filter filter) {
        return new RefRange(
                filter.find(Field.SINCE).map(RefRange::startOf).orElse(Refs.FIRST),
                filter.find(Field.UNTIL).map(RefRange::startOf).orElse(Refs.LAST),
                true);
    }

    private static UUID startOf(String time) {
        return Refs.startOf(Comparators.min(Comparators.max(Instant.parse(time), Instant.EPOCH), LAST_TIME));
    }

    public RefRange oldestFirst() {
        return new RefRange(after, before, false);
    }

    RefRange reversed() {
        return new RefRange(after, before, !newestFirst);
    }

    public RefRange endingBefore(UUID ref) {
        return new RefRange(after, BinaryOperator.minBy(BY_TIME).apply(before, ref), newestFirst);
    }

    /** What is left once the walk has reached this ref. */
    public RefRange beyond(UUID cursor) {
        return newestFirst
                ? endingBefore(cursor)
                : new RefRange(BinaryOperator.maxBy(BY_TIME).apply(after, cursor), before, false);
    }

    /** What the walk passes before it reaches this ref. */
    RefRange shortOf(UUID ref) {
        return newestFirst ? new RefRange(ref, before, true) : endingBefore(ref);
    }

    boolean holds(UUID ref) {
        return BY_TIME.compare(after, ref) < 0 && BY_TIME.compare(ref, before) < 0;
    }

    Comparator<UUID> order() {
        return newestFirst ? BY_TIME.reversed() : BY_TIME;
    }
}

package io.hermes.runtime.store;

import com.fasterxml.uuid.Generators;
import com.fasterxml.uuid.impl.TimeBasedEpochGenerator;
import io.hermes.rules.engine.Hashes;
import io.hermes.rules.event.Event;
import java.time.Instant;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The UUIDs by which the store finds an event. */
public final class Refs {
    public static final UUID FIRST = new UUID(0, 0);
    public static final UUID LAST = new UUID(-1, -1);

    private static final TimeBasedEpochGenerator GENERATOR = Generators.timeBasedEpochGenerator();
    private static final Pattern UUID_V7 = Pattern.compile("(\\p{XDigit}{8})-(\\p{XDigit}{4})-7");
    private static final int UUID_LENGTH = 36;

    private Refs() {}

    /** A new ref. Refs sort by their time, and within a millisecond by when this process made them. */
    public static UUID next(Instant receivedAt) {
        return GENERATOR.construct(receivedAt.toEpochMilli());
    }

    /** Sorts after the refs of earlier events, and before all others. */
    public static UUID startOf(Instant time) {
        return new UUID(Math.max(0, time.toEpochMilli()) << 16, 0);
    }

    /** The same ref, for an event that arrived this much earlier. */
    public static UUID earlier(UUID ref, long millis) {
        return new UUID(ref.getMostSignificantBits() - (millis << 16), ref.getLeastSignificantBits());
    }

    public static Instant timeOf(UUID ref) {
        return Instant.ofEpochMilli(ref.getMostSignificantBits() >>> 16);
    }

    /** Its first half follows from the id alone, so that one index both deduplicates and finds events by id. */
    static UUID identity(Event event, long rest) {
        return new UUID(place(event.id()), rest);
    }

    /** The lowest identity that an event with this id can have. */
    public static UUID firstIdentity(String id) {
        return new UUID(place(id), 0);
    }

    /** The highest identity that an event with this id can have. */
    public static UUID lastIdentity(String id) {
        return new UUID(place(id), -1);
    }

    /**
     * A UUIDv7 keeps its time, so that such ids fill the index page by page. Hashes land all over it, and once it
     * outgrows memory each costs a read and a whole page of WAL.
     */
    private static long place(String id) {
        long hash = hash(id);
        Matcher time = id.length() == UUID_LENGTH ? UUID_V7.matcher(id) : null;
        return time != null && time.lookingAt()
                ? (Long.parseLong(time.group(1) + time.group(2), 16) << 16) | (hash & 0xffff)
                : hash;
    }

    public static long hash(String... parts) {
        return Hashes.of(parts);
    }
}

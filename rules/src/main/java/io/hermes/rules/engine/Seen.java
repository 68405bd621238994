package io.hermes.rules.engine;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The state in which a person saw an event. Their request applies only to what is still in it. A delivery that was
 * pending may have moved on by itself since, along its chain or to its death, and still counts as seen.
 *
 * @param marks a hash for each delivery, or for an event without any; null stands for any state
 */
public record Seen(@Nullable Set<Long> marks) {
    public static final Seen ANY = new Seen(null);

    private static final long PENDING = Hashes.of("pending");
    private static final long UNMATCHED = Hashes.of("unmatched");
    private static final long UNDECODABLE = Hashes.of("undecodable");

    /** For an event that has succeeded, {@code highestReplay} is the highest number in the keys of its attempts. */
    public static Seen of(EventStatus status, List<Delivery> deliveries, int highestReplay) {
        Set<Long> marks = new HashSet<>();
        for (Delivery delivery : deliveries) {
            marks.addAll(delivery.state().isPending() ? List.of(run(delivery), PENDING) : List.of(delivery.fence()));
        }
        switch (status) {
            case SUCCEEDED -> marks.add(success(highestReplay));
            case UNMATCHED -> marks.add(UNMATCHED);
            case UNDECODABLE -> marks.add(UNDECODABLE);
            case DEAD, PENDING, CANCELLED -> {}
        }
        return new Seen(marks);
    }

    public static Seen parse(byte[] stored) {
        Set<Long> marks = new HashSet<>();
        for (ByteBuffer bytes = ByteBuffer.wrap(stored); bytes.hasRemaining(); ) {
            marks.add(bytes.getLong());
        }
        return new Seen(marks);
    }

    public byte[] stored() {
        ByteBuffer bytes = ByteBuffer.allocate(requireNonNull(marks).size() * Long.BYTES);
        marks.forEach(bytes::putLong);
        return bytes.array();
    }

    public boolean wasUndecodable() {
        return marks != null && marks.contains(UNDECODABLE);
    }

    boolean covers(Delivery delivery) {
        return has(delivery.fence()) || (delivery.state() != State.CANCELLED && has(run(delivery)));
    }

    /** Whether an event that has no deliveries was seen just so. */
    boolean covers(Subject.History history) {
        return has(
                history.undecodable()
                        ? UNDECODABLE
                        : history.routes().isEmpty() ? UNMATCHED : success(history.highestReplay()));
    }

    /** Whether nobody has stepped in since. */
    boolean covers(Subject subject) {
        return subject.deliveries().isEmpty()
                ? has(PENDING) || covers(subject.history().get())
                : subject.deliveries().stream().allMatch(this::covers);
    }

    private boolean has(long mark) {
        return marks == null || marks.contains(mark);
    }

    /** Stays the same from a route's start or replay to its end. */
    private static long run(Delivery delivery) {
        return Hashes.of(
                delivery.task().route(), Long.toString(delivery.origin().at()));
    }

    private static long success(int highestReplay) {
        return Hashes.of("succeeded", Integer.toString(highestReplay));
    }
}

package io.hermes.rules.engine;

import io.hermes.rules.event.Event;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;

/**
 * The event that a decision is about. Its content and history are read only if the decision needs them.
 *
 * @param deliveries all that it has, or the one that the input is about
 */
public record Subject(
        UUID ref, List<Delivery> deliveries, boolean erased, Supplier<Event> event, Supplier<History> history) {
    /**
     * What has been decided about an event so far.
     *
     * @param routes the names of those that matched it last
     */
    public record History(boolean undecodable, List<String> routes, List<Note> attempts) {
        public static final History NONE = new History(false, List.of(), List.of());

        /** The highest number that any of its idempotency keys has had. */
        public int highestReplay() {
            return attempts.stream().mapToInt(Note::replay).max().orElse(0);
        }
    }

    /** An event that is not stored yet. */
    public static Subject arriving(UUID ref, Event event) {
        return new Subject(ref, List.of(), false, () -> event, () -> History.NONE);
    }

    public static Subject of(Delivery delivery, Supplier<Event> event) {
        return new Subject(delivery.event(), List.of(delivery), false, event, () -> History.NONE);
    }
}

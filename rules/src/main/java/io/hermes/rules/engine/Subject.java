package io.hermes.rules.engine;

import com.google.common.base.Suppliers;
import io.hermes.rules.event.Event;
import io.hermes.rules.manifest.NamespaceScope;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;

/**
 * The event that a decision is about. Its content and history are read only if the decision needs them.
 *
 * @param deliveries all that it has, or the one that the input is about
 * @param scope the routes that the decision may match it with
 */
public record Subject(
        UUID ref,
        List<Delivery> deliveries,
        boolean erased,
        Supplier<Event> event,
        Supplier<History> history,
        NamespaceScope scope) {
    public Subject(
            UUID ref, List<Delivery> deliveries, boolean erased, Supplier<Event> event, Supplier<History> history) {
        this(ref, deliveries, erased, event, history, NamespaceScope.ALL);
    }

    /** The event as if there were no routes but those in the scope. */
    public Subject within(NamespaceScope part) {
        return part.isAll()
                ? this
                : new Subject(
                        ref,
                        part.own(deliveries, delivery -> delivery.task().route()),
                        erased,
                        event,
                        Suppliers.memoize(() -> history.get().within(part)),
                        part);
    }

    /**
     * What has been decided about an event so far.
     *
     * @param routes the names of those that matched it last
     */
    public record History(boolean undecodable, List<String> routes, List<Note> attempts) {
        public static final History NONE = new History(false, List.of(), List.of());

        private History within(NamespaceScope scope) {
            return new History(
                    undecodable,
                    scope.own(routes, name -> name),
                    scope.own(attempts, note -> note.task().route()));
        }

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

    static Subject withoutContent(UUID ref, List<Delivery> deliveries) {
        Supplier<Event> unread = () -> {
            throw new IllegalStateException("this input is decided without the event");
        };
        return new Subject(ref, deliveries, false, unread, () -> History.NONE);
    }
}

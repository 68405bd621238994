package io.hermes.runtime.store;

import io.hermes.rules.engine.CancelKey;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Note;
import io.hermes.rules.engine.Reads;
import io.hermes.rules.event.Event;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * An event to store, with the deliveries that it starts.
 *
 * @param claimsId false when the sender is refused, so that it can correct the event and send it again
 * @param offer where it claims no id, what makes two offers of it the same; empty if each is kept
 * @param notes the actions that were decided without a delivery
 * @param reads what its parent read to emit it
 * @param cancelKeys its part in routes' {@code cancelOn}
 */
public record Entry(
        StoredEvent stored,
        boolean claimsId,
        String offer,
        List<Delivery> deliveries,
        List<Note> notes,
        Reads reads,
        List<CancelKey> cancelKeys) {
    public Entry(StoredEvent stored, boolean claimsId, String offer, List<Delivery> deliveries, List<Note> notes) {
        this(stored, claimsId, offer, deliveries, notes, Reads.NONE, List.of());
    }

    public Entry(StoredEvent stored, boolean claimsId, List<Delivery> deliveries) {
        this(stored, claimsId, "", deliveries, List.of());
    }

    public UUID ref() {
        return stored.ref();
    }

    public Event event() {
        return stored.event();
    }

    UUID identity() {
        Event event = event();
        long rest = claimsId
                ? Refs.hash(event.collector(), event.source(), event.id())
                : Refs.hash("", event.collector(), offer.isEmpty() ? ref().toString() : offer);
        return Refs.identity(event, rest);
    }

    /** Its identity where another event has the first one. Events of one type are told apart by the variant. */
    UUID identityAs(String variant) {
        Event event = event();
        return Refs.identity(event, Refs.hash(event.collector(), event.source(), event.id(), event.type(), variant));
    }

    /** The same, marked as not the only event with its collector, source and id. */
    public Entry sharingId() {
        Event e = event();
        Map<String, String> headers = new HashMap<>(e.headers());
        headers.put(Event.SHARED_ID_HEADER, "true");
        Event marked = e.withContent(headers, e.query(), e.body(), e.envelope());
        return new Entry(
                new StoredEvent(ref(), marked, stored.flow(), stored.problems(), stored.parent(), stored.envelope()),
                claimsId,
                offer,
                deliveries,
                notes,
                reads,
                cancelKeys);
    }

    public Entry madeFrom(Reads read) {
        return new Entry(stored, claimsId, offer, deliveries, notes, read, cancelKeys);
    }

    public Entry with(List<CancelKey> keys) {
        return keys.equals(cancelKeys) ? this : new Entry(stored, claimsId, offer, deliveries, notes, reads, keys);
    }
}

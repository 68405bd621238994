package io.hermes.runtime.intake;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.hermes.rules.engine.Attempt;
import io.hermes.rules.engine.CancelKey;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Delivery.Order.Basis;
import io.hermes.rules.engine.Note;
import io.hermes.rules.engine.Progress;
import io.hermes.rules.engine.State;
import io.hermes.rules.engine.Task;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.runtime.store.Entry;
import io.hermes.runtime.store.Flow;
import io.hermes.runtime.store.Refs;
import io.hermes.runtime.store.StoredEvent;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The entries of one request as the spool keeps them: JSON, with their refs and deliveries, so that storing them late
 * or twice changes nothing. These names are a stored format.
 *
 * @param clockGuess marks times that were taken before the database's clock had been read
 */
record SpoolRecord(
        int version,
        List<Item> events,
        Map<UUID, Bytes> envelopes,
        @Nullable Long clockGuess) {
    private static final int VERSION = 3;
    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build());

    record Bytes(@Nullable String contentType, byte[] bytes) {
        static Bytes of(Body body) {
            return new Bytes(body.storedType(), body.bytes());
        }

        Body body() {
            return Body.of(bytes, contentType);
        }
    }

    record Item(
            UUID ref,
            boolean claimsId,
            String id,
            String type,
            String collector,
            String source,
            String key,
            int priority,
            long receivedAt,
            int hops,
            Map<String, String> headers,
            Map<String, String> query,
            Bytes body,
            @Nullable UUID envelope,
            String outcome,
            List<String> routes,
            List<String> executors,
            List<String> problems,
            List<Owed> deliveries,
            @Nullable List<Decided> decided,
            @Nullable List<String> redact,

            @JsonInclude(JsonInclude.Include.NON_EMPTY) @Nullable
            List<CancelKey> cancelKeys) {

        static Item of(Entry entry) {
            Event e = entry.event();
            StoredEvent stored = entry.stored();
            return new Item(
                    entry.ref(),
                    entry.claimsId(),
                    e.id(),
                    e.type(),
                    e.collector(),
                    e.source(),
                    e.key(),
                    e.priority(),
                    e.receivedAt().toEpochMilli(),
                    e.hops(),
                    e.headers(),
                    e.query(),
                    Bytes.of(e.body()),
                    stored.envelope(),
                    stored.flow().outcome().stored(),
                    stored.flow().routes(),
                    stored.flow().executors(),
                    stored.problems(),
                    entry.deliveries().stream().map(Owed::of).toList(),
                    entry.notes().stream().map(Decided::of).toList(),
                    e.redact(),
                    entry.cancelKeys());
        }

        Entry entry(Map<UUID, Body> envelopes, long error) {
            var event = new Event(
                    id,
                    type,
                    collector,
                    source,
                    key,
                    priority,
                    Instant.ofEpochMilli(receivedAt - error),
                    headers,
                    query,
                    body.body(),
                    envelope == null ? null : envelopes.get(envelope),
                    null,
                    hops,
                    requireNonNullElse(redact, List.of()));
            var flow = new Flow(Flow.Outcome.parse(outcome), collector, routes, executors, type);
            var stored = new StoredEvent(
                    Refs.earlier(ref, error),
                    event,
                    flow,
                    problems,
                    null,
                    envelope == null ? null : Refs.earlier(envelope, error));
            return new Entry(
                            stored,
                            claimsId,
                            "",
                            deliveries.stream()
                                    .map(owed -> owed.delivery(stored, deliveries.size() > 1, error))
                                    .toList(),
                            decided == null
                                    ? List.of()
                                    : decided.stream()
                                            .map(each -> each.note(stored))
                                            .toList())
                    .with(requireNonNullElse(cancelKeys, List.of()));
        }
    }

    record Owed(
            String route,
            String action,
            String executor,
            boolean fallback,
            String state,
            String reason,
            long dueAt,
            long priority,
            long size,
            long revision,
            byte @Nullable [] steps,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Queued order) {

        static Owed of(Delivery d) {
            return new Owed(
                    d.task().route(),
                    d.task().action(),
                    d.executor(),
                    d.task().fallback(),
                    d.state().stored(),
                    d.reason(),
                    d.dueAt(),
                    d.origin().priority(),
                    d.origin().size(),
                    d.origin().revision(),
                    d.progress().stored(),
                    d.order() == null
                            ? null
                            : new Queued(d.order().queue(), d.order().waitsItsTurn()));
        }

        Delivery delivery(StoredEvent of, boolean shared, long error) {
            var origin = new Delivery.Origin(
                    of.ref(), of.event().receivedAt().toEpochMilli(), priority, size, revision, shared);
            return new Delivery(
                    origin,
                    new Task(route, action, executor, fallback),
                    State.parse(state),
                    reason,
                    dueAt - error,
                    Delivery.Tries.none(0),
                    order == null ? null : order.joining(),
                    Progress.of(steps),
                    0,
                    null);
        }
    }

    /** The queue that a delivery joins, to keep its key's order into a broker. */
    record Queued(long queue, boolean waits) {
        Delivery.Order joining() {
            return new Delivery.Order(queue, null, waits ? Basis.BROKER : Basis.BEFORE_BROKER);
        }
    }

    /** An action that was decided on arrival. Format 1 has none. */
    record Decided(String route, String action, String executor, String outcome, String reason, String message) {
        static Decided of(Note note) {
            Task task = note.task();
            Attempt attempt = note.attempt();
            return new Decided(
                    task.route(),
                    task.action(),
                    task.executor(),
                    attempt.outcome().stored(),
                    attempt.reason(),
                    attempt.message());
        }

        Note note(StoredEvent of) {
            return new Note(
                    of.ref(),
                    new Task(route, action, executor, false),
                    0,
                    Attempt.note(
                            Attempt.Outcome.parse(outcome),
                            of.event().receivedAt().toEpochMilli(),
                            reason,
                            message));
        }
    }

    static byte[] encode(List<Entry> entries, @Nullable Long clockGuess) throws IOException {
        Map<UUID, Bytes> envelopes = new HashMap<>();
        for (Entry entry : entries) {
            if (entry.stored().envelope() != null) {
                envelopes.put(
                        entry.stored().envelope(),
                        Bytes.of(requireNonNull(entry.event().envelope())));
            }
        }
        return JSON.writeValueAsBytes(
                new SpoolRecord(VERSION, entries.stream().map(Item::of).toList(), envelopes, clockGuess));
    }

    /** Puts guessed times right, given how far ahead they were. */
    static List<Entry> decode(byte[] bytes, LongUnaryOperator errorOfGuess) throws IOException {
        SpoolRecord record = JSON.readValue(bytes, SpoolRecord.class);
        if (record.version() > VERSION) {
            throw new IOException("the spool holds a record of format " + record.version()
                    + ", which a newer Hermes wrote and must drain");
        }
        Map<UUID, Body> envelopes = new HashMap<>();
        record.envelopes().forEach((ref, envelope) -> envelopes.put(ref, envelope.body()));
        long error = record.clockGuess() == null ? 0 : errorOfGuess.applyAsLong(record.clockGuess());
        return record.events().stream()
                .map(item -> item.entry(envelopes, error))
                .toList();
    }
}

package io.hermes.rules.event;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The document that conditions and expressions see: an event's fields, and names such as {@code steps}. */
public final class Scope {
    /** The names that every event has. */
    public static final List<String> EVENT_NAMES = List.of(
            "event_id",
            "event_type",
            "collector",
            "source",
            "key",
            "priority",
            "received_at",
            "method",
            "path",
            "headers",
            "query",
            "payload",
            "envelope",
            "parent_id");

    public static final String IDEMPOTENCY_KEY = "idempotency_key";

    private final Event event;
    private final Map<String, @Nullable Object> added;
    private final Budget budget;
    private final String idempotencyKey;

    private Scope(Event event, Map<String, @Nullable Object> added, Budget budget, String idempotencyKey) {
        this.idempotencyKey = idempotencyKey;
        this.budget = budget;
        this.event = event;
        this.added = added;
    }

    public static Scope of(Event event) {
        return of(event, Budget.UNLIMITED);
    }

    /** A scope that charges all work on it to the budget. It is for one thread. */
    public static Scope of(Event event, Budget budget) {
        return new Scope(event, Map.of(), budget, "");
    }

    /** A message before it is named or stored, for an answer to its sender. */
    public static Scope of(Message message, String collector, Instant now) {
        return of(new Event(
                requireNonNullElse(message.id(), ""),
                requireNonNullElse(message.type(), collector),
                collector,
                requireNonNullElse(message.source(), collector),
                requireNonNullElse(message.key(), ""),
                0,
                now,
                message.headers(),
                message.query(),
                message.body(),
                null,
                null,
                0));
    }

    /** The first scope of a batch, which also sees the documents of all as {@code events}. */
    public static Scope ofBatch(List<Scope> scopes) {
        return scopes.get(0).with("events", Lists.transform(scopes, Scope::document));
    }

    /** Adds or replaces a name. The value is made of plain JSON values. */
    public Scope with(String name, @Nullable Object value) {
        Map<String, @Nullable Object> more = new LinkedHashMap<>(added);
        more.put(name, value);
        return new Scope(event, more, budget, idempotencyKey);
    }

    /** The same for one call. Its key is the delivery's, and so no part of the event's document. */
    public Scope forCall(String key) {
        return new Scope(event, added, budget, key);
    }

    public Budget budget() {
        return budget;
    }

    public Event event() {
        return event;
    }

    /** The value of a top-level name. {@code steps} is empty, and a lone event is a batch of one. */
    public @Nullable Object get(String name) {
        if (!added.isEmpty() && added.containsKey(name)) {
            return added.get(name);
        }
        return switch (name) {
            case "payload" -> event.body().payload();
            case "event_id" -> event.id();
            case "event_type" -> event.type();
            case "collector" -> event.collector();
            case "source" -> event.source();
            case "key" -> event.key();
            case "priority" -> Long.valueOf(event.priority());
            case "received_at" -> event.receivedAt().toString();
            case "method" -> event.headers().getOrDefault(Event.METHOD_HEADER, "");
            case "path" -> event.headers().getOrDefault(Event.PATH_HEADER, "");
            case "headers" -> event.headers();
            case "query" -> event.query();
            case "envelope" ->
                event.envelope() == null ? null : event.envelope().payload();
            case "parent_id" -> event.parentId();
            case IDEMPOTENCY_KEY -> idempotencyKey;
            case "steps" -> Map.of();
            case "events" -> events();
            default -> null;
        };
    }

    private List<Map<String, @Nullable Object>> events() {
        List<Map<String, @Nullable Object>> documents = new ArrayList<>();
        event.earlier().forEach(member -> documents.add(of(member, budget).document()));
        documents.add(document());
        return documents;
    }

    /** A view of all names and their values. */
    @SuppressWarnings("NullAway") // The view may hold nulls, which NullAway cannot see.
    public Map<String, @Nullable Object> document() {
        var names = new LinkedHashSet<>(EVENT_NAMES);
        names.addAll(added.keySet());
        return Maps.asMap(names, this::get);
    }
}

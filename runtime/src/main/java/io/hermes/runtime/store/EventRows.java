package io.hermes.runtime.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.ImmutableMap;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Json;
import io.hermes.runtime.store.sql.Columns;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.Statements;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Events and their envelopes, to rows and back. */
public final class EventRows {
    private static final Statements SQL = new Statements(EventRows.class, "events.sql");
    private static final Statement INSERT = SQL.get("insert");
    private static final Statement INSERT_NEW = SQL.get("insert-new");
    private static final Statement INSERT_ASSUMING_NEW = SQL.get("insert-assuming-new");
    private static final Statement TAKE_BACK = SQL.get("take-back");
    private static final Statement INSERT_ENVELOPES = SQL.get("insert-envelopes");
    private static final Statement INSERT_REDACTIONS = SQL.get("insert-redactions");
    static final Statement BY_REF = SQL.get("by-ref");
    private static final Statement ENVELOPE = SQL.get("envelope");
    private static final Statement STANDING = SQL.get("standing");
    private static final Statement SET_FLOW = SQL.get("set-flow");

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final TypeReference<Map<String, String>> TEXTS = new TypeReference<>() {};
    private static final byte[] NO_TEXTS = "{}".getBytes(UTF_8);

    /** Binds a list of refs as {@code :ref}. */
    public static final Columns<UUID> REFS = new Columns<UUID>().uuid("ref", ref -> ref);

    /** An event with the values that are worked out for its row. */
    record Row(StoredEvent stored, UUID identity, long flow) {
        Event event() {
            return stored.event();
        }
    }

    private static final Columns<Row> COLUMNS = new Columns<Row>()
            .uuid("ref", row -> row.stored().ref())
            .uuid("identity", Row::identity)
            .number("flow", Row::flow)
            .number("received_at", row -> row.event().receivedAt().toEpochMilli())
            .number("priority", row -> row.event().priority())
            .number("hops", row -> row.event().hops())
            .text("outcome", row -> row.stored().flow().outcome().stored())
            .text("collector", row -> row.event().collector())
            .text("source", row -> row.event().source())
            .text("event_id", row -> row.event().id())
            .text("type", row -> row.event().type())
            .text("key", row -> row.event().key())
            .text("routes", row -> String.join(",", row.stored().flow().routes()))
            .text("executors", row -> String.join(",", row.stored().flow().executors()))
            .text("problems", row -> lines(row.stored().problems()))
            .uuid("parent", row -> row.stored().parent())
            .text("parent_id", row -> row.event().parentId())
            .uuid("envelope", row -> row.stored().envelope())
            .text("content_type", row -> row.event().body().storedType())
            .bytes("headers", row -> json(row.event().headers()))
            .bytes("query", row -> json(row.event().query()))
            .bytes("body", row -> row.event().body().bytes());

    private static final Columns<Map.Entry<UUID, Body>> ENVELOPES = new Columns<Map.Entry<UUID, Body>>()
            .uuid("ref", Map.Entry::getKey)
            .text("content_type", envelope -> envelope.getValue().storedType())
            .bytes("body", envelope -> envelope.getValue().bytes());

    private static final Columns<Row> REDACTIONS = new Columns<Row>()
            .uuid("ref", row -> row.stored().ref())
            .bytes("paths", row -> Json.write(row.event().redact()));

    private EventRows() {}

    /** Returns the refs of those whose identity was new. Sorting them keeps two writers from deadlocking. */
    static Set<UUID> insert(Sql sql, Collection<Row> rows, DuplicateCheck check) {
        Params sorted = COLUMNS.of(
                rows.stream().sorted(Comparator.comparing(Row::identity)).toList());
        Set<UUID> inserted = new HashSet<>(2 * rows.size());
        switch (check) {
            case NONE -> sql.write(INSERT_NEW, sorted);
            case ASSUMED -> {
                sql.assume(INSERT_ASSUMING_NEW, sorted.and("count", rows.size()));
                sql.write(TAKE_BACK, Params.none());
            }
            case AWAITED -> inserted.addAll(sql.query(INSERT, sorted, row -> uuid(row, "ref")));
        }
        if (check != DuplicateCheck.AWAITED) {
            rows.forEach(row -> inserted.add(row.stored().ref()));
        }
        Map<UUID, Body> envelopes = new HashMap<>();
        for (Row row : rows) {
            UUID ref = row.stored().envelope();
            if (ref != null && inserted.contains(row.stored().ref())) {
                envelopes.put(ref, requireNonNull(row.event().envelope()));
            }
        }
        sql.write(INSERT_ENVELOPES, ENVELOPES.of(envelopes.entrySet()));
        sql.write(
                INSERT_REDACTIONS,
                REDACTIONS.of(rows.stream()
                        .filter(row -> !row.event().redact().isEmpty()
                                && inserted.contains(row.stored().ref()))
                        .toList()));
        return inserted;
    }

    static void setFlow(Sql sql, UUID ref, Flow flow, List<String> problems) {
        sql.write(SET_FLOW, flowOf(ref, flow).and("problems", lines(problems)));
    }

    static Params flowOf(UUID ref, Flow flow) {
        return Params.of("ref", ref)
                .and("flow", flow.id())
                .and("outcome", flow.outcome().stored())
                .and("routes", String.join(",", flow.routes()))
                .and("executors", String.join(",", flow.executors()));
    }

    /** How an event was judged, and whether it still has its content. */
    public record Standing(Flow flow, boolean erased) {}

    public static Map<UUID, Standing> standings(Sql sql, Collection<UUID> refs) {
        return ImmutableMap.copyOf(sql.query(
                STANDING,
                REFS.of(refs),
                row -> Map.entry(uuid(row, "ref"), new Standing(Flow.read(row), row.getBoolean("erased")))));
    }

    /** Reads whole events, in no set order. */
    public static List<StoredEvent> read(Sql sql, Collection<UUID> refs) {
        Map<UUID, Optional<Body>> envelopes = new HashMap<>();
        return sql.query(BY_REF, REFS.of(refs), EventRows::read).stream()
                .map(stored -> stored.envelope() == null
                        ? stored
                        : inside(stored, envelopes.computeIfAbsent(stored.envelope(), ref -> envelope(sql, ref))))
                .toList();
    }

    /** Reads a row of hermes_events, without its envelope's body. */
    public static StoredEvent read(ResultSet row) throws SQLException {
        Flow flow = Flow.read(row);
        var event = new Event(
                row.getString("event_id"),
                flow.type(),
                flow.collector(),
                row.getString("source"),
                row.getString("key"),
                row.getInt("priority"),
                Instant.ofEpochMilli(row.getLong("received_at")),
                texts(row.getBytes("headers")),
                texts(row.getBytes("query")),
                body(row),
                null,
                row.getString("parent_id"),
                row.getInt("hops"),
                redact(row));
        return new StoredEvent(
                uuid(row, "ref"),
                event,
                flow,
                row.getString("problems").lines().toList(),
                optionalUuid(row, "parent"),
                optionalUuid(row, "envelope"));
    }

    /** The paths that were hidden in an event when it was stored. */
    public static List<String> redact(ResultSet row) throws SQLException {
        byte[] paths = row.getBytes("redact");
        return paths == null
                ? List.of()
                : ((List<?>) requireNonNull(Json.read(paths)))
                        .stream().map(String::valueOf).toList();
    }

    private static Optional<Body> envelope(Sql sql, UUID ref) {
        return sql.first(ENVELOPE, Params.of("ref", ref), EventRows::body);
    }

    private static StoredEvent inside(StoredEvent stored, Optional<Body> envelope) {
        Event e = stored.event();
        Event event = e.withContent(e.headers(), e.query(), e.body(), envelope.orElse(null));
        return new StoredEvent(
                stored.ref(), event, stored.flow(), stored.problems(), stored.parent(), stored.envelope());
    }

    private static Body body(ResultSet row) throws SQLException {
        return Body.of(row.getBytes("body"), row.getString("content_type"));
    }

    public static UUID uuid(ResultSet row, String column) throws SQLException {
        return requireNonNull(optionalUuid(row, column), column);
    }

    public static @Nullable UUID optionalUuid(ResultSet row, String column) throws SQLException {
        Object value = row.getObject(column);
        return value instanceof String text ? UUID.fromString(text) : (UUID) value;
    }

    /** Makes a message fit a text column: PostgreSQL refuses NUL. */
    static String storable(String text) {
        return text.replace('\0', '\uFFFD');
    }

    static String lines(List<String> problems) {
        return problems.isEmpty()
                ? ""
                : problems.stream()
                        .map(line -> storable(line).replaceAll("\\R", " "))
                        .collect(Collectors.joining("\n"));
    }

    private static byte[] json(Map<String, String> texts) {
        return texts.isEmpty() ? NO_TEXTS : Json.write(texts);
    }

    static Map<String, String> texts(byte[] json) {
        try {
            return Arrays.equals(json, NO_TEXTS) ? Map.of() : JSON.readValue(json, TEXTS);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

package io.hermes.runtime.store;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.EventStatus;
import io.hermes.rules.engine.Group;
import io.hermes.rules.event.Json;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.Statements;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ObjLongConsumer;

/** What one transaction adds to the counters. It commits with the rows that it counts, so the sums are exact. */
final class Tally {
    /** Counts events by {@link Flow}. */
    static final String FLOWS = "flows";
    /** Counts deliveries by {@link DeliveryGroup}, and their events by status. */
    static final String OPEN = "open";

    static final Statements SQL = new Statements(Tally.class, "tallies.sql");

    private static final Statement INSERT = SQL.get("insert");
    /** Starts the name under which a route's groups that have not started are counted. */
    static final String GROUPS = "groups:";

    private static final String SEPARATOR = "|";
    // The parser would otherwise keep the names that it has seen.
    private static final JsonFactory JSON = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .build();

    /** Adds up counts. */
    interface Sums {
        void add(String name, long n);

        /** Leaves out what comes to nothing. */
        Map<String, Long> sums();
    }

    /** Keeps every name apart. */
    static final class ByName implements Sums {
        private final Map<String, Long> sums = new HashMap<>();

        @Override
        public void add(String name, long n) {
            sums.merge(name, n, Long::sum);
        }

        @Override
        public Map<String, Long> sums() {
            sums.values().removeIf(n -> n == 0);
            return sums;
        }
    }

    private final Map<Flow, Long> flows = new HashMap<>();
    private final Map<String, Long> groups = new HashMap<>();
    private final Map<DeliveryGroup, Long> deliveries = new HashMap<>();
    private final Map<EventStatus, Long> events = new EnumMap<>(EventStatus.class);

    void add(Group group, long n) {
        if (!group.phase().hasStarted()) {
            groups.merge(GROUPS + group.route(), n, Long::sum);
        }
    }

    void add(Flow flow, long n) {
        flows.merge(flow, n, Long::sum);
    }

    void add(Delivery delivery, long n) {
        deliveries.merge(DeliveryGroup.of(delivery), n, Long::sum);
    }

    /** Succeeded events are never counted: they are the routed ones that are left. */
    void add(EventStatus status, long n) {
        events.merge(status, n, Long::sum);
    }

    void write(Sql sql) {
        Map<String, Long> byFlow = new HashMap<>();
        flows.forEach((flow, n) -> byFlow.put(flow.tallyName(), n));
        write(sql, FLOWS, byFlow);
        Map<String, Long> open = new HashMap<>(groups);
        deliveries.forEach((group, n) -> open.put(group.tallyName(), n));
        events.forEach((status, n) -> open.put(status.name(), n));
        write(sql, OPEN, open);
    }

    static void write(Sql sql, String kind, Map<String, Long> counts) {
        counts.values().removeIf(n -> n == 0);
        if (!counts.isEmpty()) {
            sql.write(INSERT, Params.of("kind", kind).and("counts", Json.write(counts)));
        }
    }

    /** Reads one row: counts by name, however many routes they speak of. */
    static void read(InputStream json, ObjLongConsumer<String> counts) {
        try (JsonParser parser = JSON.createParser(json)) {
            parser.nextToken();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                counts.accept(name, parser.nextLongValue(0));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** For adding up all the rows of a kind. */
    static Sums sumsOf(String kind) {
        return kind.equals(FLOWS) ? new FlowCounts() : new ByName();
    }

    /** Only the last part may hold any text. */
    static String join(String... parts) {
        return String.join(SEPARATOR, parts);
    }

    static String[] split(String name, int parts) {
        return name.split("\\" + SEPARATOR, parts);
    }

    /** Where the last of this many parts starts. */
    static int lastPartOffset(String name, int parts) {
        int offset = 0;
        for (int part = 1; part < parts; part++) {
            offset = name.indexOf(SEPARATOR, offset) + 1;
        }
        return offset;
    }

    static boolean isJoined(String name) {
        return name.contains(SEPARATOR);
    }
}

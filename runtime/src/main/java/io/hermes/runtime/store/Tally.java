package io.hermes.runtime.store;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.EventStatus;
import io.hermes.rules.event.Json;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.Statements;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What one transaction adds to the counters. It commits with the rows that it counts, so the sums are exact. */
final class Tally {
    /** Counts events by {@link Flow}. */
    static final String FLOWS = "flows";
    /** Counts deliveries by {@link DeliveryGroup}, and their events by status. */
    static final String OPEN = "open";

    static final Statements SQL = new Statements(Tally.class, "tallies.sql");

    private static final Statement INSERT = SQL.get("insert");
    private static final String SEPARATOR = "|";
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final TypeReference<Map<String, Long>> COUNTS = new TypeReference<>() {};

    /** Counts by name, in one row however many routes they speak of. */
    record Row(String kind, Map<String, Long> counts) {
        static Row read(ResultSet row) throws SQLException {
            try {
                return new Row(row.getString("kind"), JSON.readValue(row.getBytes("counts"), COUNTS));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private final Map<Flow, Long> flows = new HashMap<>();
    private final Map<DeliveryGroup, Long> deliveries = new HashMap<>();
    private final Map<EventStatus, Long> events = new EnumMap<>(EventStatus.class);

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
        Map<String, Long> open = new HashMap<>();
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

    /** Adds up the rows of one kind, leaving out what comes to nothing. */
    static Map<String, Long> sum(List<Row> rows, String kind) {
        Map<String, Long> sums = new HashMap<>();
        for (Row row : rows) {
            if (row.kind().equals(kind)) {
                row.counts().forEach((name, n) -> sums.merge(name, n, Long::sum));
            }
        }
        sums.values().removeIf(n -> n == 0);
        return sums;
    }

    /** Only the last part may hold any text. */
    static String join(String... parts) {
        return String.join(SEPARATOR, parts);
    }

    static String[] split(String name, int parts) {
        return name.split("\\" + SEPARATOR, parts);
    }

    static boolean isJoined(String name) {
        return name.contains(SEPARATOR);
    }
}

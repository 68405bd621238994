package io.hermes.runtime.observe;

import io.hermes.rules.manifest.NamespaceScope;
import io.hermes.runtime.store.ScopeParams;
import io.hermes.runtime.store.sql.Columns;
import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.Statements;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Measurements over time, kept in the store so that they cover all pods and outlast any of them. */
public final class Samples {
    /** The seconds between two samples. */
    public static final int INTERVAL = 10;

    private static final Statements SQL = new Statements(Samples.class, "samples.sql");
    private static final Statement ADD = SQL.get("add");
    private static final Statement DROP_OLD = SQL.get("drop-old");
    private static final Statement BETWEEN = SQL.get("between");
    private static final Statement OF_SCOPE = SQL.get("of-scope");
    private static final Statement OF_RESOURCE = SQL.get("of-resource");

    /** A resolution and how far back it goes, both in seconds. */
    public record Ring(String name, long step, long span) {
        /** For the whole runtime. */
        public static final List<Ring> WINDOWS = List.of(
                new Ring("15m", INTERVAL, Duration.ofMinutes(15).toSeconds()),
                new Ring("1h", 30, Duration.ofHours(1).toSeconds()),
                new Ring("6h", 180, Duration.ofHours(6).toSeconds()),
                new Ring("24h", 600, Duration.ofDays(1).toSeconds()),
                new Ring("7d", 3600, Duration.ofDays(7).toSeconds()));

        /** For each collector, route and executor, of which there can be thousands. */
        public static final Ring PARTS = new Ring("parts", INTERVAL, 60);

        /** Some of the windows, for each resource that was active. There are few, since each costs a write a sample. */
        public static final List<Ring> RESOURCE_WINDOWS = WINDOWS.stream()
                .filter(window -> List.of("15m", "6h", "7d").contains(window.name()))
                .toList();

        /** The ring that holds this window for single resources. */
        Ring ofResources() {
            return new Ring("parts " + name, step, span);
        }

        /** This window, at the finest step at which single resources have it. */
        Ring forResources() {
            Ring kept = RESOURCE_WINDOWS.stream()
                    .filter(window -> window.span >= span)
                    .findFirst()
                    .orElseThrow();
            return new Ring(kept.name, kept.step, span);
        }

        long floor(long seconds) {
            return seconds - seconds % step;
        }
    }

    /** A counter's growth adds up over pods and time, and of a gauge the highest reading is kept. */
    public record Value(long sum, long peak) {
        static final Value ZERO = new Value(0, 0);

        Value plus(Value other) {
            return new Value(sum + other.sum, Math.max(peak, other.peak));
        }
    }

    private record Row(String ring, long at, String series, Value value) {}

    private static final Columns<Row> COLUMNS = new Columns<Row>()
            .text("ring", Row::ring)
            .number("at", Row::at)
            .text("series", Row::series)
            .number("sum", row -> row.value().sum())
            .number("peak", row -> row.value().peak());

    private final Database database;

    public Samples(Database database) {
        this.database = database;
    }

    /** Adds one pod's values for the interval that began at this second. */
    public void add(long at, Map<String, Value> whole, Map<String, Value> parts) {
        List<Ring> rings = new ArrayList<>(Ring.WINDOWS);
        rings.add(Ring.PARTS);
        Ring.RESOURCE_WINDOWS.forEach(window -> rings.add(window.ofResources()));
        // Sorted, so that pods lock rows in the same order.
        List<Row> rows = new ArrayList<>();
        for (Ring ring : rings) {
            new TreeMap<>(Ring.WINDOWS.contains(ring) ? whole : parts)
                    .forEach((series, value) -> rows.add(new Row(ring.name(), ring.floor(at), series, value)));
        }
        database.write(sql -> {
            sql.write(ADD, COLUMNS.of(rows));
            rings.forEach(ring ->
                    sql.write(DROP_OLD, Params.of("ring", ring.name()).and("at", at - ring.span() - ring.step())));
            return true;
        });
    }

    /** Values by time and series. */
    NavigableMap<Long, Map<String, Value>> between(Ring ring, long from, long to) {
        return read(BETWEEN, ring, Params.of("from", from).and("to", to));
    }

    /** The same, of the series about resources with this name. */
    NavigableMap<Long, Map<String, Value>> between(Ring ring, long from, long to, String resource) {
        return read(OF_RESOURCE, ring, Params.of("from", from).and("to", to).and("ending", Sampler.of("", resource)));
    }

    /** The same, of the series about the resources in a scope. */
    NavigableMap<Long, Map<String, Value>> between(Ring ring, long from, long to, NamespaceScope scope) {
        return read(OF_SCOPE, ring, ScopeParams.add(Params.of("from", from).and("to", to), scope));
    }

    private NavigableMap<Long, Map<String, Value>> read(Statement statement, Ring ring, Params params) {
        NavigableMap<Long, Map<String, Value>> values = new TreeMap<>();
        database.read(sql -> sql.query(
                        statement,
                        params.and("ring", ring.name()),
                        row -> new Row(
                                ring.name(),
                                row.getLong("at"),
                                row.getString("series"),
                                new Value(row.getLong("sum"), row.getLong("peak")))))
                .forEach(row ->
                        values.computeIfAbsent(row.at(), at -> new TreeMap<>()).put(row.series(), row.value()));
        return values;
    }
}

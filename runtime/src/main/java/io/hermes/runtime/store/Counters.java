package io.hermes.runtime.store;

import static com.google.common.collect.Comparators.max;
import static com.google.common.collect.Comparators.min;
import static java.util.Objects.requireNonNull;

import io.hermes.rules.engine.EventStatus;
import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Statement;
import java.io.ByteArrayInputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Counts what is stored, exactly, in time that does not grow with it. */
public final class Counters {
    private static final Statement OF_KINDS = Tally.SQL.get("of-kinds");
    private static final Statement TRY_LOCK = Tally.SQL.get("try-lock");
    private static final Statement LOCK = Tally.SQL.get("lock");
    private static final Statement OLDEST_READY = Tally.SQL.get("oldest-ready");
    private static final int PRIORITIES_SEEN = 16;
    private static final Duration FULL_FOLD_EVERY = Duration.ofSeconds(30);
    private static final int BUSY_ROWS = 20;
    private static final int REST_PER_FOLD = 25;
    private static final Duration BUSY_FOLD_REST = Duration.ofMillis(50);
    private static final Duration FOLD_REST = Duration.ofMillis(500);

    private record Row(String kind, byte @Nullable [] json) {}

    private final Database database;
    private long fullFoldAtNanos = System.nanoTime();

    public Counters(Database database) {
        this.database = database;
    }

    /** Events by status, with every status present. */
    public Map<EventStatus, Long> events() {
        Map<EventStatus, Long> counts = new EnumMap<>(EventStatus.class);
        List<Row> rows = rows(Tally.OPEN, Tally.FLOWS);
        Map<String, Long> open = sum(rows, Tally.OPEN);
        for (EventStatus status : EventStatus.values()) {
            counts.put(status, open.getOrDefault(status.name(), 0L));
        }
        counts.put(
                EventStatus.SUCCEEDED,
                -counts.values().stream().mapToLong(n -> n).sum());
        sum(rows, Tally.FLOWS)
                .forEach((name, n) -> counts.merge(Flow.ofTally(name).outcome().status(), n, Long::sum));
        return counts;
    }

    /** Events by flow. Where types are too many, one flow {@linkplain Flow#hasManyTypes stands for them all}. */
    public Map<Flow, Long> flows() {
        return sums(Tally.FLOWS, Flow::ofTally);
    }

    /** Pending, dead and cancelled deliveries. */
    public Map<DeliveryGroup, Long> deliveries() {
        return sums(Tally.OPEN, DeliveryGroup::ofTally);
    }

    /** The groups that have not started, by route. */
    public Map<String, Long> openGroups() {
        return sum(rows(Tally.OPEN, Tally.OPEN), Tally.OPEN).entrySet().stream()
                .filter(count -> count.getKey().startsWith(Tally.GROUPS))
                .collect(Collectors.toMap(
                        count -> count.getKey().substring(Tally.GROUPS.length()), Map.Entry::getValue));
    }

    private <K> Map<K, Long> sums(String kind, Function<String, K> key) {
        return sum(rows(kind, kind), kind).entrySet().stream()
                .filter(count -> Tally.isJoined(count.getKey()))
                .collect(Collectors.toMap(count -> key.apply(count.getKey()), Map.Entry::getValue));
    }

    private static Map<String, Long> sum(List<Row> rows, String kind) {
        Tally.Sums sums = Tally.sumsOf(kind);
        for (Row row : rows) {
            if (row.kind().equals(kind)) {
                Tally.read(new ByteArrayInputStream(requireNonNull(row.json())), sums::add);
            }
        }
        return sums.sums();
    }

    /** Rows that are too large to fetch are folded first, which leaves no more than the rules can name. */
    private List<Row> rows(String kind, String otherKind) {
        List<Row> rows = rows(kind, otherKind, TallyFolder.BYTES_AT_ONCE);
        if (rows.stream().allMatch(row -> row.json() != null)) {
            return rows;
        }
        database.write(sql -> {
            sql.write(LOCK, Params.none());
            return new TallyFolder(sql).fold(true);
        });
        return rows(kind, otherKind, Long.MAX_VALUE);
    }

    private List<Row> rows(String kind, String otherKind, long mostBytes) {
        Params params = Params.of("kind", kind).and("other_kind", otherKind).and("most", mostBytes);
        return database.read(
                sql -> sql.query(OF_KINDS, params, row -> new Row(row.getString("kind"), row.getBytes("counts"))));
    }

    /** Since when the executor's longest-waiting due delivery has been due. */
    public Optional<Instant> oldestDue(String executor) {
        record Head(long rank, long dueAt) {}
        return database.read(sql -> {
            List<Long> dueTimes = new ArrayList<>();
            long rank = Long.MAX_VALUE;
            // From the lowest priority up, since that is where deliveries starve.
            while (dueTimes.size() < PRIORITIES_SEEN) {
                Optional<Head> head = sql.first(
                        OLDEST_READY,
                        Params.of("executor", executor).and("rank", rank),
                        row -> new Head(row.getLong("rank"), row.getLong("due_at")));
                if (head.isEmpty()) {
                    break;
                }
                dueTimes.add(head.get().dueAt());
                rank = head.get().rank();
            }
            return dueTimes.stream().min(Long::compare).map(Instant::ofEpochMilli);
        });
    }

    /**
     * Folds the rows of each kind into one, and tells how long to rest. A large row, of very many routes or types, is
     * rewritten only now and then.
     */
    public Duration fold() {
        long started = System.nanoTime();
        boolean full = started - fullFoldAtNanos >= 0;
        fullFoldAtNanos = full ? started + FULL_FOLD_EVERY.toNanos() : fullFoldAtNanos;
        int folded = database.write(sql ->
                sql.first(TRY_LOCK, Params.none(), row -> row.getBoolean(1)).orElse(true)
                        ? new TallyFolder(sql).fold(full)
                        : 0);
        return restAfterFold(folded, Duration.ofNanos(System.nanoTime() - started));
    }

    /** Under load folds are frequent and so short: a long one keeps a core from the events. */
    static Duration restAfterFold(int rows, Duration took) {
        return rows < BUSY_ROWS ? FOLD_REST : max(BUSY_FOLD_REST, min(FOLD_REST, took.multipliedBy(REST_PER_FOLD)));
    }
}

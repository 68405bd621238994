package io.hermes.runtime.store;

import static com.google.common.collect.Comparators.max;
import static com.google.common.collect.Comparators.min;

import io.hermes.rules.engine.EventStatus;
import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Counts what is stored, exactly, in time that does not grow with it. */
public final class Counters {
    private static final Statement USE_INDEX = Tally.SQL.get("use-index");
    private static final Statement OF_KIND = Tally.SQL.get("of-kind");
    private static final Statement ALL = Tally.SQL.get("all");
    private static final Statement TRY_LOCK = Tally.SQL.get("try-lock");
    private static final Statement TAKE_SCATTERED = Tally.SQL.get("take-scattered");
    private static final Statement MOVE_HORIZON = Tally.SQL.get("move-horizon");
    private static final Statement OLDEST_READY = Tally.SQL.get("oldest-ready");
    private static final int PRIORITIES_SEEN = 16;
    private static final int SMALL_ROW_BYTES = 128 << 10;
    private static final Duration FULL_FOLD_EVERY = Duration.ofSeconds(30);
    private static final int BUSY_ROWS = 20;
    private static final int REST_PER_FOLD = 25;
    private static final Duration BUSY_FOLD_REST = Duration.ofMillis(50);
    private static final Duration FOLD_REST = Duration.ofMillis(500);

    private final Database database;
    private long fullFoldAtNanos = System.nanoTime();

    public Counters(Database database) {
        this.database = database;
    }

    /** Events by status, with every status present. */
    public Map<EventStatus, Long> events() {
        Map<EventStatus, Long> counts = new EnumMap<>(EventStatus.class);
        List<Tally.Row> rows = rows(ALL, Params.none());
        Map<String, Long> open = Tally.sum(rows, Tally.OPEN);
        for (EventStatus status : EventStatus.values()) {
            counts.put(status, open.getOrDefault(status.name(), 0L));
        }
        counts.put(
                EventStatus.SUCCEEDED,
                -counts.values().stream().mapToLong(n -> n).sum());
        Tally.sum(rows, Tally.FLOWS).forEach((name, n) -> {
            EventStatus status = switch (Flow.ofTally(name).outcome()) {
                case ROUTED -> EventStatus.SUCCEEDED;
                case UNMATCHED -> EventStatus.UNMATCHED;
                case UNDECODABLE -> EventStatus.UNDECODABLE;
            };
            counts.merge(status, n, Long::sum);
        });
        return counts;
    }

    /** Events by flow. */
    public Map<Flow, Long> flows() {
        return sums(Tally.FLOWS, Flow::ofTally);
    }

    /** Pending, dead and cancelled deliveries. */
    public Map<DeliveryGroup, Long> deliveries() {
        return sums(Tally.OPEN, DeliveryGroup::ofTally);
    }

    private <K> Map<K, Long> sums(String kind, Function<String, K> key) {
        List<Tally.Row> rows = rows(OF_KIND, Params.of("kind", kind));
        return Tally.sum(rows, kind).entrySet().stream()
                .filter(count -> Tally.isJoined(count.getKey()))
                .collect(Collectors.toMap(count -> key.apply(count.getKey()), Map.Entry::getValue));
    }

    private List<Tally.Row> rows(Statement statement, Params params) {
        return database.read(sql -> {
            sql.write(USE_INDEX, Params.none());
            return sql.query(statement, params, Tally.Row::read);
        });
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
     * Folds the rows of each kind into one, and tells how long to rest. A large row, of very many event types, is
     * rewritten only now and then.
     */
    public Duration fold() {
        long started = System.nanoTime();
        boolean full = started - fullFoldAtNanos >= 0;
        fullFoldAtNanos = full ? started + FULL_FOLD_EVERY.toNanos() : fullFoldAtNanos;
        int largest = full ? Integer.MAX_VALUE : SMALL_ROW_BYTES;
        int folded = database.write(sql -> {
            int count = 0;
            if (sql.first(TRY_LOCK, Params.none(), row -> row.getBoolean(1)).orElse(true)) {
                for (String kind : List.of(Tally.FLOWS, Tally.OPEN)) {
                    List<Tally.Row> rows =
                            sql.query(TAKE_SCATTERED, Params.of("kind", kind).and("largest", largest), Tally.Row::read);
                    Tally.write(sql, kind, Tally.sum(rows, kind));
                    count += rows.size();
                }
            }
            if (count > 0) {
                sql.write(MOVE_HORIZON, Params.none());
            }
            return count;
        });
        return restAfterFold(folded, Duration.ofNanos(System.nanoTime() - started));
    }

    /** Under load folds are frequent and so short: a long one keeps a core from the events. */
    static Duration restAfterFold(int rows, Duration took) {
        return rows < BUSY_ROWS ? FOLD_REST : max(BUSY_FOLD_REST, min(FOLD_REST, took.multipliedBy(REST_PER_FOLD)));
    }
}

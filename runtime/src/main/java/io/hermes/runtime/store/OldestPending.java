package io.hermes.runtime.store;

import com.google.common.collect.Maps;
import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;

/**
 * Finds when each executor's oldest pending event arrived, whether it waits or is in a call. It is for one thread.
 *
 * <p>No index orders leased deliveries by age, so it looks at a bounded number of them. It also remembers its last
 * answer and checks that one by its key, so that an age never falls while its delivery is pending.
 */
public final class OldestPending {
    private static final Statement WAITING = Tally.SQL.get("oldest-waiting");
    private static final Statement LEASED = Tally.SQL.get("oldest-leased");
    private static final Statement STILL_PENDING = Tally.SQL.get("still-pending");
    private static final int TIMED_ROWS_SEEN = 100;
    private static final Duration EXPIRED_LEASES_SEEN = Duration.ofSeconds(5);

    private final Database database;
    private Map<String, UUID> known = Map.of();

    public OldestPending(Database database) {
        this.database = database;
    }

    /** Leaves out an executor that has nothing pending. */
    public Map<String, Instant> arrivals(Set<String> executors, Instant now) {
        known = executors.isEmpty() ? Map.of() : database.read(sql -> oldest(sql, executors, now));
        return Map.copyOf(Maps.transformValues(known, Refs::timeOf));
    }

    private Map<String, UUID> oldest(Sql sql, Set<String> executors, Instant now) {
        List<Map.Entry<String, UUID>> found = new ArrayList<>(sql.query(
                LEASED,
                Params.of("since", now.minus(EXPIRED_LEASES_SEEN).toEpochMilli())
                        .and("count", TIMED_ROWS_SEEN),
                row -> Map.entry(row.getString(1), UUID.fromString(row.getString(2)))));
        for (String executor : executors) {
            Sql.RowReader<Map.Entry<String, UUID>> event =
                    row -> Map.entry(executor, UUID.fromString(row.getString(1)));
            found.addAll(sql.query(WAITING, Params.of("executor", executor), event));
            if (known.containsKey(executor)) {
                found.addAll(sql.query(
                        STILL_PENDING, Params.of("executor", executor).and("event", known.get(executor)), event));
            }
        }
        return found.stream()
                .filter(each -> executors.contains(each.getKey()))
                .collect(Collectors.toMap(
                        Map.Entry::getKey,
                        Map.Entry::getValue,
                        BinaryOperator.minBy(Comparator.comparing(Refs::timeOf))));
    }
}

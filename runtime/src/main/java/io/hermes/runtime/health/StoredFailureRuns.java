package io.hermes.runtime.health;

import com.google.common.base.Enums;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.hermes.runtime.observe.FailureRun;
import io.hermes.runtime.store.sql.Columns;
import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.Statements;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The runs of all pods, in the store. While nothing is wrong there are none, and nothing is written. */
final class StoredFailureRuns {
    static final Statements SQL = new Statements(StoredFailureRuns.class, "health.sql");

    private static final Statement RUNS = SQL.get("runs");
    private static final Statement LOCK = SQL.get("lock-runs");
    private static final Statement PUT = SQL.get("put-runs");
    private static final Statement DELETE = SQL.get("delete-runs");
    private static final Columns<Map.Entry<FailureRun.Key, FailureRun>> COLUMNS = new Columns<
                    Map.Entry<FailureRun.Key, FailureRun>>()
            .text("sort", row -> row.getKey().sort().name())
            .text("kind", row -> row.getKey().kind())
            .text("name", row -> row.getKey().name())
            .text("reason", row -> row.getKey().reason())
            .number("count", row -> row.getValue().count())
            .number("first_at", row -> row.getValue().first())
            .number("last_at", row -> row.getValue().last())
            .text("detail", row -> row.getValue().detail());

    private final Database database;

    StoredFailureRuns(Database database) {
        this.database = database;
    }

    /** Replaces the runs with what a pure function makes of them, one pod at a time, and gives the result. */
    Map<FailureRun.Key, FailureRun> update(UnaryOperator<Map<FailureRun.Key, FailureRun>> change) {
        Map<FailureRun.Key, FailureRun> seen = database.read(StoredFailureRuns::read);
        if (change.apply(seen).equals(seen)) {
            return seen;
        }
        return database.write(sql -> {
            sql.write(LOCK, Params.none());
            Map<FailureRun.Key, FailureRun> before = read(sql);
            Map<FailureRun.Key, FailureRun> after = change.apply(before);
            sql.write(
                    DELETE,
                    COLUMNS.of(Maps.filterKeys(before, key -> !after.containsKey(key))
                            .entrySet()));
            sql.write(PUT, COLUMNS.of(Sets.difference(after.entrySet(), before.entrySet())));
            return after;
        });
    }

    /** Passes over the sorts that only a newer pod knows. */
    private static Map<FailureRun.Key, FailureRun> read(Sql sql) {
        return sql.query(RUNS, Params.none(), StoredFailureRuns::row).stream()
                .flatMap(Optional::stream)
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private static Optional<Map.Entry<FailureRun.Key, FailureRun>> row(ResultSet row) throws SQLException {
        FailureRun.Sort sort =
                Enums.getIfPresent(FailureRun.Sort.class, row.getString("sort")).orNull();
        return sort == null
                ? Optional.empty()
                : Optional.of(Map.entry(
                        new FailureRun.Key(sort, row.getString("kind"), row.getString("name"), row.getString("reason")),
                        new FailureRun(
                                row.getLong("count"),
                                row.getLong("first_at"),
                                row.getLong("last_at"),
                                row.getString("detail"))));
    }
}

package io.hermes.runtime.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hermes.rules.engine.RequestOutcome;
import io.hermes.rules.event.Json;
import io.hermes.runtime.history.Names;
import io.hermes.runtime.store.EventRows;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.Statements;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;

/** Jobs, to rows and back. */
final class JobRows {
    static final Statements SQL = new Statements(JobRows.class, "jobs.sql");

    /** A due time that keeps the pods of release 0.1.0 from running a job by its filter. */
    static final long NEVER = Instant.parse("9999-01-01T00:00:00Z").toEpochMilli();

    private static final Statement BY_ID = SQL.get("by-id");
    private static final Statement INSERT_RUN = SQL.get("insert-run");
    private static final Statement LOCK_RUN = SQL.get("lock-run");

    /**
     * A job's work.
     *
     * @param hasSteps whether some events are yet to be counted or reached
     */
    record Run(
            UUID job, UUID selection, boolean open, boolean hasSteps, long turn, Map<RequestOutcome, Long> outcomes) {
        static Run read(ResultSet row) throws SQLException {
            return new Run(
                    EventRows.uuid(row, "job"),
                    EventRows.uuid(row, "selection"),
                    row.getBoolean("open"),
                    row.getObject("due_at") != null,
                    row.getLong("turn"),
                    JobRows.outcomes(row));
        }
    }

    private JobRows() {}

    static Optional<Job> find(Sql sql, UUID id) {
        return sql.first(BY_ID, Params.of("id", id), JobRows::read);
    }

    static void insertRun(Sql sql, UUID job, UUID selection, long now) {
        sql.write(INSERT_RUN, Params.of("id", job).and("selection", selection).and("now", now));
    }

    static Optional<Run> lockRun(Sql sql, UUID job) {
        return sql.first(LOCK_RUN, Params.of("id", job), Run::read);
    }

    static Job read(ResultSet row) throws SQLException {
        Map<RequestOutcome, Long> outcomes = outcomes(row);
        var filter = StoredFilter.parse(row.getString("filter"));
        return new Job(
                EventRows.uuid(row, "id"),
                Names.parse("kind", row.getString("kind"), Job.Kind.class),
                filter.fields(),
                filter.scope().namespace(),
                row.getInt("rate"),
                row.getString("requested_by"),
                Instant.ofEpochMilli(row.getLong("requested_at")),
                row.getString("state"),
                row.getBoolean("counting") ? null : row.getLong("total"),
                row.getLong("processed"),
                row.getLong("changed"),
                outcomes.getOrDefault(RequestOutcome.WAITING, 0L),
                outcomes.entrySet().stream()
                        .map(each -> Job.Count.of(each.getKey(), each.getValue()))
                        .toList(),
                row.getObject("finished_at") == null ? null : Instant.ofEpochMilli(row.getLong("finished_at")),
                row.getString("aborted_by"),
                row.getString("error"));
    }

    private static Map<RequestOutcome, Long> outcomes(ResultSet row) throws SQLException {
        Map<RequestOutcome, Long> outcomes = new EnumMap<>(RequestOutcome.class);
        texts(requireNonNullElse(row.getString("outcomes"), "{}"))
                .forEach((name, count) ->
                        outcomes.put(Names.parse("outcome", name, RequestOutcome.class), Long.parseLong(count)));
        return outcomes;
    }

    static String stored(Map<RequestOutcome, Long> outcomes) {
        return Json.text(outcomes.entrySet().stream()
                .filter(each -> each.getValue() > 0)
                .collect(Collectors.toMap(each -> Names.of(each.getKey()), Map.Entry::getValue)));
    }

    static Map<String, String> texts(String json) {
        Map<String, String> texts = new LinkedHashMap<>();
        ((Map<?, ?>) requireNonNull(Json.read(json.getBytes(UTF_8))))
                .forEach((name, value) -> texts.put(name.toString(), value.toString()));
        return texts;
    }
}

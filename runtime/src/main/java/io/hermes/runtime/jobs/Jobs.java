package io.hermes.runtime.jobs;

import io.hermes.rules.engine.RequestOutcome;
import io.hermes.rules.manifest.NamespaceScope;
import io.hermes.runtime.history.Filter;
import io.hermes.runtime.history.Page;
import io.hermes.runtime.history.RefRange;
import io.hermes.runtime.store.Refs;
import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import java.time.Clock;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;

/** Jobs live in the store, so any pod can show, abort or carry on one that another began. */
public final class Jobs {
    private static final Statement INSERT = JobRows.SQL.get("insert");
    private static final Statement NEWEST = JobRows.SQL.get("newest");
    private static final Statement RUN_OF_JOB = JobRows.SQL.get("run-of-job");
    private static final Statement RUN_OF_SELECTION = JobRows.SQL.get("run-of-selection");
    private static final Statement ABORT = JobRows.SQL.get("abort");

    private final Database database;
    private final Clock clock;
    private final NamespaceScope scope;

    /** It starts jobs that are confined to the scope, and knows only those, unless the scope is all. */
    public Jobs(Database database, Clock clock, NamespaceScope scope) {
        this.scope = scope;
        this.database = database;
        this.clock = clock;
    }

    /** Starts a job that first counts what the filter finds. */
    public Job submit(Job.Kind kind, Filter filter, int rate, String requestedBy) {
        var selection = Selection.begin(kind, scope, filter.named(), clock.instant());
        return database.write(sql -> {
            SelectionRows.insert(sql, selection, null);
            return start(sql, selection, rate, requestedBy);
        });
    }

    /** Starts a job for what has been counted, or gives the one that it has already. It gives none once that has expired. */
    public Optional<Job> confirm(Selection selection, int rate, String requestedBy) {
        return database.write(sql -> {
            if (!SelectionRows.lock(sql, selection.id(), clock.millis())) {
                return Optional.empty();
            }
            return sql.first(RUN_OF_SELECTION, Params.of("selection", selection.id()), JobRows.Run::read)
                    .flatMap(run -> JobRows.find(sql, run.job()))
                    .or(() -> {
                        SelectionRows.keep(sql, selection.id());
                        return Optional.of(start(sql, selection, rate, requestedBy));
                    });
        });
    }

    private Job start(Sql sql, Selection selection, int rate, String requestedBy) {
        UUID id = Refs.next(clock.instant());
        sql.write(
                INSERT,
                row(
                                id,
                                selection.kind(),
                                new StoredFilter(selection.scope(), selection.recordedFilter()),
                                rate,
                                requestedBy)
                        .and("state", "running")
                        .and("counting", !selection.complete())
                        .and("total", selection.total())
                        .and("done", 0)
                        .and("finished_at", null));
        JobRows.insertRun(sql, id, selection.id(), clock.millis());
        return JobRows.find(sql, id).orElseThrow();
    }

    /** Adds to the record something that has been done already. */
    public Job record(Job.Kind kind, Filter filter, String requestedBy) {
        UUID id = Refs.next(clock.instant());
        Params row = row(id, kind, new StoredFilter(scope, filter.named()), kind.defaultRate(), requestedBy)
                .and("state", "done")
                .and("counting", false)
                .and("total", 1)
                .and("done", 1)
                .and("finished_at", clock.millis());
        return database.write(sql -> {
            sql.write(INSERT, row);
            return JobRows.find(sql, id).orElseThrow();
        });
    }

    private Params row(UUID id, Job.Kind kind, StoredFilter filter, int rate, String requestedBy) {
        return Params.of("id", id)
                .and("kind", kind.spelling())
                .and("filter", filter.json())
                .and("rate", rate)
                .and("requested_by", requestedBy)
                .and("now", clock.millis())
                .and("never", JobRows.NEVER);
    }

    public Optional<Job> find(UUID id) {
        return database.read(sql -> JobRows.find(sql, id))
                .filter(job -> scope.isAll() || job.scope().equals(scope));
    }

    public Page<Job> newest(Optional<UUID> before, int limit) {
        Params page = Params.of("before", before.orElse(Refs.LAST))
                .and("count", limit + 1)
                .and("pattern", StoredFilter.pattern(scope));
        return firstOf(database.read(sql -> sql.query(NEWEST, page, JobRows::read)), limit, Job::id);
    }

    /** The events that a job has reached and that have one of these outcomes, oldest first. */
    public Page<SelectedEvent> events(Job job, Predicate<RequestOutcome> outcomes, Optional<UUID> after, int limit) {
        var range = new RefRange(after.orElse(Refs.FIRST), Refs.LAST, false);
        List<SelectedEvent> events =
                database.read(sql -> sql.first(RUN_OF_JOB, Params.of("id", job.id()), JobRows.Run::read).stream()
                        .flatMap(run -> run.outcomes().keySet().stream()
                                .filter(outcomes)
                                .flatMap(outcome ->
                                        SelectedEvent.first(sql, run.selection(), outcome, range, limit + 1).stream()))
                        .sorted(Comparator.comparing(event -> event.ref().toString()))
                        .toList());
        return firstOf(events, limit, SelectedEvent::ref);
    }

    private static <T> Page<T> firstOf(List<T> items, int limit, Function<T, UUID> cursor) {
        return items.size() > limit
                ? new Page<>(items.subList(0, limit), cursor.apply(items.get(limit - 1)))
                : new Page<>(items, null);
    }

    /** Stops a job, also in the middle of a step. {@link JobFollower} then puts back what waits. One that has ended stays as it is. */
    public Optional<Job> abort(UUID id, String abortedBy) {
        if (find(id).isEmpty()) {
            return Optional.empty();
        }
        return database.write(sql -> {
            var unused = JobRows.lockRun(sql, id);
            sql.write(ABORT, Params.of("id", id).and("aborted_by", abortedBy).and("now", clock.millis()));
            return JobRows.find(sql, id);
        });
    }
}

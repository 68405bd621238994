package io.hermes.runtime.jobs;

import static java.util.Objects.requireNonNullElse;

import io.hermes.runtime.store.EventRows;
import io.hermes.runtime.store.Refs;
import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Hands out jobs' steps, each to one pod, and records when the next is due. */
final class JobSteps {
    /** How long a job waits for a pod that died during a step. */
    static final Duration LEASE = Duration.ofSeconds(30);

    private static final Statement NEXT_DUE = JobRows.SQL.get("next-due");
    private static final Statement CLAIM = JobRows.SQL.get("claim");
    private static final Statement DUE_WITHOUT_RUN = JobRows.SQL.get("due-without-run");
    private static final Statement ADOPT = JobRows.SQL.get("adopt");
    private static final Statement COUNT_AGAIN = JobRows.SQL.get("count-again");
    private static final Statement COUNTED = JobRows.SQL.get("counted");
    private static final Statement REACH = JobRows.SQL.get("reach");
    private static final Statement REACHED = JobRows.SQL.get("reached");
    private static final Statement SCHEDULE = JobRows.SQL.get("schedule");

    /**
     * The right to take a job's next step.
     *
     * @param reached the last event that a step has dealt with
     */
    record Claim(Job job, Selection selection, UUID reached, long turn, long at) {}

    /** The job has been aborted, or another pod has taken it over. It undoes the transaction that finds this out. */
    static final class Superseded extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final Database database;
    private final Clock clock;

    JobSteps(Database database, Clock clock) {
        this.database = database;
        this.clock = clock;
    }

    /** How long until some job's next step is due. */
    Optional<Duration> untilDue() {
        return database.read(sql -> sql.first(NEXT_DUE, Params.none(), row -> row.getLong(1)))
                .map(dueAt -> Duration.ofMillis(Math.max(0, dueAt - clock.millis())));
    }

    Optional<Claim> claim() {
        long now = clock.millis();
        return database.write(sql -> sql.first(
                        CLAIM, Params.of("now", now).and("lease_end", now + LEASE.toMillis()), JobRows.Run::read)
                .map(run -> new Claim(
                        JobRows.find(sql, run.job()).orElseThrow(),
                        SelectionRows.find(sql, run.selection()).orElseThrow(),
                        sql.first(REACHED, Params.of("id", run.job()), JobSteps::reached)
                                .orElseThrow(),
                        run.turn(),
                        now)));
    }

    /** Takes over a job of release 0.1.0 whose step is due, and counts what is left of it. */
    void adopt() {
        long now = clock.millis();
        database.read(sql -> sql.first(DUE_WITHOUT_RUN, Params.of("now", now), row -> EventRows.uuid(row, "id")))
                .ifPresent(id -> database.write(sql -> {
                    Params params = Params.of("id", id).and("now", now).and("never", JobRows.NEVER);
                    sql.first(ADOPT, params, JobSteps::reached).ifPresent(reached -> {
                        Job job = JobRows.find(sql, id).orElseThrow();
                        Selection rest = Selection.begin(job.kind(), job.scope(), job.filter(), job.requestedAt())
                                .from(reached);
                        SelectionRows.insert(sql, rest, null);
                        JobRows.insertRun(sql, id, rest.id(), now);
                        sql.write(COUNT_AGAIN, params);
                    });
                    return true;
                }));
    }

    private static UUID reached(ResultSet row) throws SQLException {
        return requireNonNullElse(EventRows.optionalUuid(row, "reached"), Refs.FIRST);
    }

    /** Locks the job, and undoes the transaction unless the claim still holds. */
    static void check(Sql sql, Claim claim) {
        UUID id = claim.job().id();
        if (JobRows.lockRun(sql, id).orElseThrow().turn() != claim.turn()
                || !JobRows.find(sql, id).orElseThrow().isRunning()) {
            throw new Superseded();
        }
    }

    /** Ends a step that has counted. */
    void counted(Claim claim) {
        end(
                claim,
                claim.reached(),
                claim.at(),
                null,
                sql -> SelectionRows.find(sql, claim.selection().id())
                        .filter(Selection::complete)
                        .ifPresent(all -> sql.write(
                                COUNTED, Params.of("id", claim.job().id()).and("counted", all.total()))));
    }

    /** Ends a step, and makes the next one wait for as long as the rate demands. */
    void processed(Claim claim, int events, UUID reached) {
        end(claim, reached, claim.at() + events * 1000L / claim.job().rate(), null, sql -> {});
    }

    /** Ends the last step. What else belongs to it commits with it. */
    void processedAll(Claim claim, Consumer<Sql> rest) {
        end(claim, Refs.LAST, null, null, rest);
    }

    void postpone(Claim claim, Duration by, String error) {
        end(claim, claim.reached(), clock.millis() + by.toMillis(), error, sql -> {});
    }

    private void end(Claim claim, UUID reached, @Nullable Long dueAt, @Nullable String error, Consumer<Sql> rest) {
        database.write(sql -> {
            check(sql, claim);
            sql.write(
                    REACH,
                    Params.of("id", claim.job().id()).and("reached", reached).and("error", error));
            sql.write(SCHEDULE, Params.of("id", claim.job().id()).and("due_at", dueAt));
            rest.accept(sql);
            return true;
        });
    }
}

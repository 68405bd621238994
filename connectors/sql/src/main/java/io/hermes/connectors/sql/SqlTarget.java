package io.hermes.connectors.sql;

import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.hermes.connectors.sql.BatchRun.Row;
import io.hermes.crds.executor.SqlExecutor;
import io.hermes.crds.report.Trouble;
import io.hermes.runtime.chore.Threads;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.ExecutorContext;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.Rounds;
import io.hermes.runtime.execute.Workers;
import io.hermes.runtime.net.HostGuard;
import io.hermes.runtime.store.sql.OwnStore;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** Runs batches on threads of its own, and has the server check the statement between them. */
final class SqlTarget implements Executor {
    private static final Duration PROBE = Duration.ofSeconds(5);

    private final SqlTemplates templates;
    private final SqlFailures failures;
    private final Connections connections;
    private final OwnStore store;
    private final Workers workers;
    private final ScheduledThreadPoolExecutor timers;
    private volatile Optional<Trouble> trouble = Optional.empty();

    SqlTarget(SqlExecutor settings, ExecutorContext context) {
        DatabaseUrl url = DatabaseUrl.parse(settings.url());
        templates = SqlTemplates.of(settings);
        failures = new SqlFailures(url);
        connections = new Connections(url, settings, context.secrets(), context.guard());
        store = context.store();
        workers = new Workers("sql-" + context.name());
        // The probe and a cancellation each wait for the server.
        timers = new ScheduledThreadPoolExecutor(4, Threads.named("sql-timer-" + context.name()));
        timers.setRemoveOnCancelPolicy(true);
        timers.setKeepAliveTime(1, MINUTES);
        timers.allowCoreThreadTimeOut(true);
        var unused = timers.scheduleWithFixedDelay(this::probe, 0, PROBE.toSeconds(), SECONDS);
    }

    @Override
    public CompletableFuture<List<Outcome>> execute(List<Call> calls) {
        return Rounds.run(
                calls,
                call -> new Row(templates.render(call.scope(), call.params()), call.turn(), new CompletableFuture<>()),
                (first, second) -> true,
                rows -> start(rows, Call.longestTimeout(calls)));
    }

    private List<CompletableFuture<Outcome>> start(List<Row> rows, Duration timeout) {
        // It gives up before the attempt does, because it knows the cause and what has been committed.
        Session session = session(timeout.multipliedBy(9).dividedBy(10));
        var batch = new BatchRun(session, failures, rows, timeout);
        List<CompletableFuture<Outcome>> outcomes =
                rows.stream().map(Row::outcome).toList();
        var unused = workers.run(() -> {
                    try (session) {
                        batch.run();
                    }
                    return true;
                })
                .exceptionally(failure -> {
                    outcomes.forEach(outcome -> outcome.complete(failures.outcome(failure)));
                    return false;
                });
        var unusedToo = CompletableFuture.allOf(outcomes.toArray(CompletableFuture[]::new))
                .exceptionally(cancelled -> {
                    // Not on the executor's threads, which end with it.
                    Threads.start("sql-abort", session::abort);
                    return null;
                });
        return outcomes;
    }

    private Session session(Duration time) {
        return new Session(connections, store, templates.statement(), timers, Deadline.in(time));
    }

    private void probe() {
        connections.closeUnused();
        try (Session session = session(PROBE)) {
            session.begin(Deadline.in(PROBE.dividedBy(2)));
            trouble = Optional.empty();
        } catch (SQLException | HostGuard.RefusedException | RuntimeException e) {
            Outcome outcome = failures.outcome(e);
            trouble = Optional.of(new Trouble(outcome.reason(), outcome.message()));
        }
    }

    @Override
    public boolean batchesByDefault() {
        return true;
    }

    @Override
    public Optional<Trouble> trouble() {
        return trouble;
    }

    @Override
    public void close() {
        timers.shutdownNow();
        workers.close();
        connections.close();
    }
}

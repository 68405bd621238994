package io.hermes.runtime.jobs;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.hermes.rules.engine.RequestOutcome;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import java.time.Clock;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Records events' outcomes in the transaction that brings them about, so each counts once whichever pods die. It ends a
 * job when nothing is left to reach and nothing waits.
 *
 * @param retention for how long the list of an ended job's events is kept
 */
record JobProgress(Clock clock, Supplier<Duration> retention) {
    private static final Statement ADVANCE = JobRows.SQL.get("advance");
    private static final Statement SET_OUTCOMES = JobRows.SQL.get("set-outcomes");
    private static final Statement FINISH = JobRows.SQL.get("finish");
    private static final Statement CLOSE = JobRows.SQL.get("close");

    /** Records outcomes of events that still have the outcome {@code from}, and returns those events. */
    List<SelectedEvent> record(Sql sql, UUID job, @Nullable RequestOutcome from, List<SelectedEvent> events) {
        JobRows.Run run = JobRows.lockRun(sql, job).orElseThrow();
        List<SelectedEvent> moved = SelectedEvent.move(sql, run.selection(), from, events);
        Map<RequestOutcome, Long> more = new EnumMap<>(RequestOutcome.class);
        moved.forEach(event -> more.merge(requireNonNull(event.outcome()), 1L, Long::sum));
        if (from != null) {
            more.merge(from, (long) -moved.size(), Long::sum);
        }
        add(sql, run, more);
        return moved;
    }

    /** Records that what was made from these erased events is gone too. */
    int recordErased(Sql sql, UUID job, List<UUID> events) {
        List<SelectedEvent> erased = Lists.transform(events, ref -> SelectedEvent.with(ref, RequestOutcome.ERASED));
        return record(sql, job, RequestOutcome.WAITING, erased).size();
    }

    /** Records repeats that were erased by their own key. They are no events, and are not listed. */
    void recordRepeats(Sql sql, UUID job, long erased) {
        add(sql, JobRows.lockRun(sql, job).orElseThrow(), Map.of(RequestOutcome.ERASED, erased));
    }

    private void add(Sql sql, JobRows.Run run, Map<RequestOutcome, Long> more) {
        Map<RequestOutcome, Long> sums = new HashMap<>(run.outcomes());
        more.forEach((outcome, count) -> sums.merge(outcome, count, Long::sum));
        long changed = count(more, RequestOutcome.Effect.CHANGED);
        Params params = Params.of("id", run.job())
                .and("outcomes", JobRows.stored(sums))
                .and("processed", changed + count(more, RequestOutcome.Effect.LEFT_ALONE))
                .and("changed", changed)
                .and("now", clock.millis());
        sql.write(SET_OUTCOMES, params);
        sql.write(ADVANCE, params);
        if (run.open()
                && sums.getOrDefault(RequestOutcome.WAITING, 0L) == 0
                && !(run.hasSteps()
                        && JobRows.find(sql, run.job()).orElseThrow().isRunning())) {
            sql.write(FINISH, params);
            sql.write(CLOSE, params);
            SelectionRows.expire(
                    sql,
                    run.selection(),
                    JobRows.find(sql, run.job()).orElseThrow().scope(),
                    clock.millis() + retention.get().toMillis());
        }
    }

    private static long count(Map<RequestOutcome, Long> outcomes, RequestOutcome.Effect effect) {
        return outcomes.entrySet().stream()
                .filter(each -> each.getKey().effect() == effect)
                .mapToLong(Map.Entry::getValue)
                .sum();
    }
}

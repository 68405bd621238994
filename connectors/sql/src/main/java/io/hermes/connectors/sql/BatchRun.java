package io.hermes.connectors.sql;

import com.google.common.collect.Lists;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.net.HostGuard;
import io.hermes.runtime.store.sql.StoreException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Runs a batch in order, in as few transactions as it can. One that fails is halved until the row at fault is alone, so a
 * row fails only by an error of its own.
 */
final class BatchRun {
    /** A delivery's values, and where its outcome goes. */
    record Row(Map<String, @Nullable Object> values, Call.@Nullable Turn turn, CompletableFuture<Outcome> outcome) {}

    private final Session session;
    private final SqlFailures failures;
    private final List<Row> waiting;
    private final Duration sharedTime;
    private final Deadline fairStart;
    private final Deadline lastStart;
    private final Deadline end;
    private int size;
    private boolean singly;
    private boolean anyEnded;
    private long outputBytes;

    /** The shares of the timeout leave a slow row most of it, and time to report the rows that were committed. */
    BatchRun(Session session, SqlFailures failures, List<Row> rows, Duration timeout) {
        this.session = session;
        this.failures = failures;
        waiting = new ArrayList<>(rows);
        size = rows.size();
        sharedTime = timeout.dividedBy(5);
        fairStart = Deadline.in(timeout.multipliedBy(3).dividedBy(10));
        lastStart = Deadline.in(timeout.dividedBy(2));
        end = Deadline.in(timeout.multipliedBy(4).dividedBy(5));
    }

    /** Gives every row its outcome. Those that there was no time or room for are held back, which uses no retry. */
    void run() {
        try {
            while (!waiting.isEmpty()
                    && !(anyEnded && (lastStart.hasPassed() || outputBytes > ResultRows.MOST_BYTES))) {
                transact(waiting.subList(0, singly || lastStart.hasPassed() ? 1 : Math.min(size, waiting.size())));
            }
            waiting.forEach(row -> row.outcome().complete(Outcome.HELD_BACK));
        } catch (SQLException | HostGuard.RefusedException | StoreException e) {
            session.disconnect();
            // An outcome of its own for each, or the engine would search the batch for the row at fault.
            waiting.forEach(row -> row.outcome().complete(failures.outcome(e)));
        }
    }

    private void transact(List<Row> rows) throws SQLException, HostGuard.RefusedException {
        boolean late = anyEnded && fairStart.hasPassed();
        Connection open = session.begin(end);
        try {
            Deadline deadline = rows.size() == 1 ? end : Deadline.in(sharedTime);
            List<byte[]> outputs = session.commit(open, Lists.transform(rows, Row::values), deadline);
            outputs.forEach(output -> outputBytes += output.length);
            end(Lists.transform(outputs, Outcome::succeeded));
            size = 2 * outputs.size();
        } catch (SQLException e) {
            Outcome outcome = failures.outcome(e);
            if (outcome.kind() == Outcome.Kind.UNREACHABLE) {
                throw e;
            } else if (outcome.reason().equals(SqlFailures.TOO_LARGE)) {
                session.disconnect(); // The driver may have stopped in the middle of a row.
            }
            session.rollBack();
            size = Math.max(1, rows.size() / 2);
            if (rows.size() == 1) {
                // Others have used its time.
                end(List.of(late && outcome.reason().equals(SqlFailures.TIMEOUT) ? Outcome.HELD_BACK : outcome));
            }
            // Halving would pay for these again at each step.
            singly |= outcome.reason().equals(SqlFailures.TIMEOUT)
                    || outcome.reason().equals(SqlFailures.TOO_LARGE);
        }
    }

    /** Ends the first rows, and holds back the later ones of a key that one of them holds up. */
    private void end(List<Outcome> outcomes) {
        anyEnded = true;
        Set<Long> heldUp = new HashSet<>();
        for (int i = 0; i < outcomes.size(); i++) {
            Row row = waiting.get(i);
            Outcome outcome = outcomes.get(i);
            row.outcome().complete(outcome);
            if (row.turn() != null && row.turn().isHeldUpBy(outcome)) {
                heldUp.add(row.turn().queue());
            }
        }
        waiting.subList(0, outcomes.size()).clear();
        waiting.removeIf(row -> {
            boolean held = row.turn() != null && heldUp.contains(row.turn().queue());
            if (held) {
                row.outcome().complete(Outcome.HELD_BACK);
            }
            return held;
        });
    }
}

package io.hermes.runtime.jobs;

import com.google.common.util.concurrent.Uninterruptibles;
import io.hermes.runtime.history.RefRange;
import io.hermes.runtime.store.Refs;
import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.StoreException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Takes jobs forward in small steps: it counts their events, and then changes them, oldest first. A step is claimed
 * like a delivery, and commits with its record, so a pod that takes a job over repeats nothing.
 */
public final class JobRunner {
    /** How often to call {@link #step} while there is nothing to do. */
    public static final Duration IDLE = Duration.ofSeconds(1);

    private static final int STEPS_A_SECOND = 10;
    private static final int LARGEST_STEP = 200;
    private static final Duration NAP = Duration.ofMillis(100);
    private static final Duration AFTER_A_CALL = Duration.ofMillis(200);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(5);

    private final Database database;
    private final JobSteps steps;
    private final Selections selections;
    private final JobWork work;

    public JobRunner(Database database, Clock clock, Selections selections, JobWork work) {
        this.database = database;
        this.steps = new JobSteps(database, clock);
        this.selections = selections;
        this.work = work;
    }

    /** Takes a step if one is due or soon will be, and tells whether to call again at once. */
    public boolean step() {
        steps.adopt();
        Optional<Duration> wait = steps.untilDue().filter(time -> time.compareTo(IDLE) <= 0);
        if (wait.isEmpty()) {
            return false;
        }
        if (wait.get().compareTo(NAP) > 0) {
            // In short naps, so that a slow job does not keep a new one waiting.
            Uninterruptibles.sleepUninterruptibly(NAP);
            return true;
        }
        Uninterruptibles.sleepUninterruptibly(wait.get());
        try {
            steps.claim().filter(claim -> claim.job().isRunning()).ifPresent(this::take);
        } catch (JobSteps.Superseded stepWasUndone) {
            // Whoever took the job over, or aborted it, sees to the rest.
        }
        return true;
    }

    private void take(JobSteps.Claim claim) {
        try {
            if (claim.job().total() == null) {
                var unused = selections.extend(claim.selection());
                steps.counted(claim);
            } else {
                process(claim);
            }
        } catch (RuntimeException e) {
            steps.postpone(
                    claim,
                    AFTER_FAILURE,
                    e instanceof StoreException
                            ? String.valueOf(e.getMessage())
                            : "a step failed; the log has the cause");
            throw e;
        }
    }

    private void process(JobSteps.Claim claim) {
        int size = Math.max(1, Math.min(claim.job().rate() / STEPS_A_SECOND, LARGEST_STEP));
        var rest = new RefRange(claim.reached(), Refs.LAST, false);
        // One more than is taken tells whether this is the last step.
        List<SelectedEvent> next =
                database.read(sql -> SelectedEvent.first(sql, claim.selection().id(), null, rest, size + 1));
        int processed = work.apply(claim, next.subList(0, Math.min(size, next.size())));
        if (processed == next.size()) {
            steps.processedAll(claim, work.finish(claim));
        } else if (processed > 0) {
            steps.processed(claim, processed, next.get(processed - 1).ref());
        } else {
            steps.postpone(
                    claim,
                    AFTER_A_CALL,
                    "it waits for a call to end for the event " + next.get(0).ref());
        }
    }
}

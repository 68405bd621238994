package io.hermes.runtime.jobs;

import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import io.hermes.runtime.history.EventCounts;
import io.hermes.runtime.history.Filter;
import io.hermes.runtime.history.Filter.Field;
import io.hermes.runtime.history.History;
import io.hermes.runtime.history.ListedEvent;
import io.hermes.runtime.history.Page;
import io.hermes.runtime.history.RefRange;
import io.hermes.runtime.store.Corrections;
import io.hermes.runtime.store.Refs;
import io.hermes.runtime.store.RepeatRows;
import io.hermes.runtime.store.sql.StoreException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * Takes jobs forward in small steps, oldest event first. A step is claimed like a delivery, so when a pod dies another
 * repeats at most that step.
 */
public final class JobRunner {
    /** How often to call {@link #step} while there is nothing to do. */
    public static final Duration IDLE = Duration.ofSeconds(1);

    private static final int STEPS_A_SECOND = 10;
    private static final int LARGEST_STEP = 200;
    private static final Duration NAP = Duration.ofMillis(100);
    private static final Duration AFTER_A_CALL = Duration.ofMillis(200);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(5);

    /** Does a job's work on some events. */
    public interface Work {
        Corrections.Result apply(Job job, Filter filter, List<UUID> events);

        /** Erases repeats, and leaves the events that they repeat. */
        void eraseRepeats(List<RepeatRows.Listed> repeats);

        /** Runs before a job that has changed something is shown as done. */
        default void finish(Job job) {}
    }

    private final Jobs jobs;
    private final History history;
    private final EventCounts groups;
    private final Work work;

    public JobRunner(Jobs jobs, History history, EventCounts groups, Work work) {
        this.jobs = jobs;
        this.history = history;
        this.groups = groups;
        this.work = work;
    }

    /** Takes a step if one is due or soon will be, and tells whether to call again at once. */
    public boolean step() {
        Optional<Duration> wait = jobs.untilDue().filter(time -> time.compareTo(IDLE) <= 0);
        if (wait.isEmpty()) {
            return false;
        }
        if (wait.get().compareTo(NAP) > 0) {
            // In short naps, so that a slow job does not keep a new one waiting.
            Uninterruptibles.sleepUninterruptibly(NAP);
        } else {
            Uninterruptibles.sleepUninterruptibly(wait.get());
            jobs.claim().ifPresent(this::take);
        }
        return true;
    }

    private void take(Jobs.Claim claim) {
        Job job = claim.job();
        try {
            Filter filter = Filter.parse(job.filter(), job.requestedAt());
            if (job.total() == null) {
                EventCounts.Count part = job.kind().count(groups, filter, claim.reached());
                jobs.counted(claim, part.count(), part.next());
            } else {
                process(claim, filter);
            }
        } catch (RuntimeException e) {
            jobs.postpone(
                    claim,
                    AFTER_FAILURE,
                    e instanceof StoreException
                            ? String.valueOf(e.getMessage())
                            : "a step failed; the log has the cause");
            throw e;
        }
    }

    private void process(Jobs.Claim claim, Filter filter) {
        Job job = claim.job();
        RefRange all = RefRange.of(filter).oldestFirst();
        // What arrives after the request is not part of it, or a job could chase intake for ever.
        RefRange asked = filter.has(Field.REF)
                ? all
                : all.endingBefore(Refs.startOf(job.requestedAt().plusMillis(1)));
        int size = Math.max(1, Math.min(job.rate() / STEPS_A_SECOND, LARGEST_STEP));
        Page<ListedEvent> page =
                history.search(filter, claim.reached().map(asked::beyond).orElse(asked), size);
        List<UUID> events = Lists.transform(page.items(), ListedEvent::ref);
        Corrections.Result result = work.apply(job, filter, events);
        if (result.processed() == events.size()) {
            int repeats = page.next() == null && job.kind() == Job.Kind.ERASE
                    ? history.forRepeatsWithKey(filter, asked, work::eraseRepeats)
                    : 0;
            if (page.next() == null && job.changed() + result.changed() + repeats > 0) {
                work.finish(job);
            }
            jobs.processed(claim, events.size() + repeats, result.changed() + repeats, page.next());
        } else if (result.processed() > 0) {
            jobs.processed(claim, result.processed(), result.changed(), events.get(result.processed() - 1));
        } else {
            jobs.postpone(claim, AFTER_A_CALL, "it waits for a call to end for the event " + events.get(0));
        }
    }
}

package io.hermes.rules.engine;

import io.hermes.rules.admit.Rules;
import java.time.Duration;

/**
 * The rules in force in one pod, and how they stand to those of the other pods. It never changes.
 *
 * @param revision rises with each version of the rules
 * @param sameUpTo the highest revision that is known to have these very routes and executors
 * @param newestRunning the highest revision that any pod is running
 */
public record Snapshot(Rules rules, long revision, long sameUpTo, long newestRunning) {
    /** How long a pod puts off a delivery that it must leave to newer rules. */
    static final long LOOK_AGAIN_MILLIS = 1_000;

    // Covers a pod that has yet to announce itself. It is bounded, so that a revision that is gone strands nothing.
    private static final long WAIT_FOR_UNSEEN_MILLIS = Duration.ofMinutes(5).toMillis();

    /** Rules that know of no others. */
    public static Snapshot of(Rules rules, long revision) {
        return new Snapshot(rules, revision, revision, revision);
    }

    /** Why these rules cannot run a task, or else empty. */
    public String parkedFor(Task task) {
        return new Placement(this, 0).find(task).parkedFor();
    }

    /** The task with the executor that these rules give it. */
    public Task current(Task task) {
        return new Placement(this, 0).find(task).task();
    }

    /** Whether newer rules planned the delivery, so that this pod must leave it to a pod that has them. */
    public boolean isBehind(Delivery delivery, long now) {
        long planned = delivery.origin().revision();
        return planned > sameUpTo
                && (newestRunning >= planned || now - delivery.origin().at() < WAIT_FOR_UNSEEN_MILLIS);
    }
}

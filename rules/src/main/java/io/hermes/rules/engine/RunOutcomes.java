package io.hermes.rules.engine;

import java.time.Duration;

/** Decides about a delivery whose attempt is a {@link Run}: it waits, or its attempt ends as a call's would. */
final class RunOutcomes {
    private static final long BEHIND_MILLIS = 500;
    // Nothing needs the delivery to come due. If it does, it finds its run again.
    private static final long DUE_AFTER_DEADLINE_MILLIS = Duration.ofHours(1).toMillis();

    private final Transitions transitions;
    private final Delivery delivery;
    private final Snapshot rules;
    private final long now;

    RunOutcomes(Transitions transitions) {
        this.transitions = transitions;
        delivery = transitions.delivery();
        rules = transitions.placement().snapshot();
        now = transitions.placement().now();
    }

    /** The leased delivery has made no attempt yet, or none that has ended. */
    Change afterAdmission(Run run, Run.Admission admission) {
        return switch (admission) {
            case FULL -> Change.release(delivery);
            case BEHIND -> Change.of(delivery, delivery.dueAt(now + BEHIND_MILLIS, now));
            case NEW, IN_DOUBT, ALREADY_RUNNING -> await(run);
        };
    }

    Decision afterLook(Input.RunSeen seen) {
        Run run = seen.run();
        CallResult result = seen.result();
        return switch (seen.phase()) {
            case SUCCEEDED -> Decision.of(end(transitions, run, result));
            case FAILED -> fail(run, result);
            // One that never started is for the delivery's next attempt to start.
            case ABSENT -> run.confirmed() ? fail(run, result) : Decision.NONE;
            case RUNNING -> whileRunning(run, result, seen.lookedAt());
            // It may have succeeded, so no deadline counts until it can be seen.
            case UNKNOWN -> seen.lookedAt() >= run.lostAt(rules) ? fail(run, result) : Decision.NONE;
        };
    }

    private Decision whileRunning(Run run, CallResult soFar, long lookedAt) {
        long endBy = run.endBy(delivery, rules, now);
        if (lookedAt < endBy) {
            boolean wouldBeTried = delivery.state() == State.READY || delivery.state() == State.SCHEDULED;
            return wouldBeTried && !delivery.awaitsRun() ? Decision.of(await(run)) : Decision.NONE;
        } else if (endBy < run.deadline()) {
            var last = new Attempt(
                    Attempt.Outcome.FAILED,
                    delivery.tries().attempts() + 1,
                    run.startedAt(),
                    Math.max(0, now - run.startedAt()),
                    "Expired",
                    "it did not end within expireAfter: " + soFar.message(),
                    soFar.shown());
            return Decision.of(
                    transitions.die(delivery.with(delivery.tries().afterAttempt(true)), last, soFar.output()));
        }
        String message = "it did not end within " + (run.deadline() - run.startedAt()) + "ms: " + soFar.message();
        return fail(
                run,
                new CallResult(
                        CallResult.Kind.ERROR, "Timeout", message, soFar.output(), soFar.shown(), Duration.ZERO, 1));
    }

    private Change await(Run run) {
        long dueAt = Math.max(run.deadline(), now) + DUE_AFTER_DEADLINE_MILLIS;
        return Change.of(delivery, delivery.in(State.SCHEDULED, Run.RUNNING, dueAt));
    }

    /** The key that it had names this run for good, so a retry takes a new one. */
    private Decision fail(Run run, CallResult result) {
        Subject retried =
                Subject.of(delivery.withNewKey(), transitions.subject().event());
        Change change = end(new Transitions(retried, transitions.placement()), run, result);
        return Decision.of(new Change(delivery, change.after(), change.attempt(), change.skipped()));
    }

    /** A run's failure says nothing of its target's health, so it counts whatever the circuit does. */
    private static Change end(Transitions of, Run run, CallResult result) {
        return new CallOutcomes(of, Circuit.CLOSED).after(new Input.CallEnded(null, result, run.startedAt()));
    }
}

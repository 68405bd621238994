package io.hermes.cli.operate;

import static io.hermes.cli.operate.Cells.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Stopwatch;
import io.hermes.cli.admin.AdminClient;
import io.hermes.cli.terminal.CommandException;
import io.hermes.cli.terminal.Output;
import io.hermes.cli.terminal.Progress;
import java.time.Duration;
import java.util.function.Predicate;

/** Shows a job's progress. The job does not depend on this, so a lost request is only asked again. */
record JobWatcher(AdminClient hermes, Output output) {
    private static final long PAUSE_MILLIS = 150;
    private static final Duration WITHOUT_AN_ANSWER = Duration.ofMinutes(1);
    // Deliveries may wait for hours, for a retry or a consumer.
    private static final Duration WITHOUT_AN_OUTCOME = Duration.ofSeconds(15);

    /** Waits until the job has reached all its events, or is aborted. */
    JsonNode untilAllReached(JsonNode job) throws InterruptedException {
        return follow(job, JobWatcher::hasReachedAll);
    }

    /** Waits until the job has ended and nothing waits, or until what waits has not moved for a while. */
    JsonNode untilAtRest(JsonNode job) throws InterruptedException {
        return follow(job, now -> !JobText.isRunning(now) && now.path("waiting").asLong() == 0);
    }

    private static boolean hasReachedAll(JsonNode job) {
        return !JobText.isRunning(job) || (job.hasNonNull("total") && JobText.notReached(job) <= 0);
    }

    private JsonNode follow(JsonNode started, Predicate<JsonNode> enough) throws InterruptedException {
        JsonNode job = started;
        Stopwatch unchanged = Stopwatch.createStarted();
        try (Progress progress = output.progress()) {
            while (!enough.test(job)
                    && !(hasReachedAll(job)
                            && job.path("waiting").asLong() > 0
                            && unchanged.elapsed().compareTo(WITHOUT_AN_OUTCOME) > 0)) {
                progress.show(JobText.progress(job) + (job.hasNonNull("error") ? "; " + text(job, "error") : ""));
                JsonNode next = ask(text(job, "id"), progress);
                if (!next.equals(job)) {
                    unchanged.reset().start();
                }
                job = next;
            }
        }
        return job;
    }

    private JsonNode ask(String id, Progress progress) throws InterruptedException {
        for (Stopwatch asking = Stopwatch.createStarted(); ; ) {
            Thread.sleep(PAUSE_MILLIS);
            try {
                return hermes.get("/jobs/" + id);
            } catch (CommandException e) {
                if (e.getExitCode() != 1 || asking.elapsed().compareTo(WITHOUT_AN_ANSWER) > 0) {
                    throw CommandException.failure("the job goes on, but its progress cannot be read: " + e.getMessage()
                            + "\nSee it later with: hermes jobs " + id);
                }
                progress.show("The job goes on, but Hermes does not answer just now");
            }
        }
    }
}

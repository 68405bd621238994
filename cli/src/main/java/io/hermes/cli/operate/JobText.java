package io.hermes.cli.operate;

import static io.hermes.cli.operate.Cells.text;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.cli.terminal.Plural;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A job's progress and outcomes as people read them. */
final class JobText {
    private static final Map<String, String> DONE =
            Map.of("replay", "replayed", "reroute", "rerouted", "cancel", "cancelled", "erase", "erased");

    private JobText() {}

    /** The past participle of a kind of job. */
    static String done(String kind) {
        return DONE.getOrDefault(kind, "concerned");
    }

    static String progress(JsonNode job) {
        if (!job.hasNonNull("total")) {
            return "counting";
        }
        long waiting = job.path("waiting").asLong();
        return Cells.count(job.path("processed").asLong()) + " of "
                + Cells.count(job.path("total").asLong())
                + (waiting > 0 ? ", " + Cells.count(waiting) + " waiting" : "");
    }

    /** What has come of it so far. {@code afterword} follows the first sentence if anything was changed. */
    static List<String> outcome(JsonNode job, String afterword) {
        String done = done(text(job, "kind"));
        long changed = job.path("changed").asLong();
        long rest = job.path("processed").asLong() - changed;
        List<String> lines = new ArrayList<>();
        lines.add((job.hasNonNull("abortedBy") ? "Aborted by " + text(job, "abortedBy") + ". " : "")
                + Plural.of(changed, "event") + " " + done + (isRunning(job) ? " so far." : ".")
                + (changed > 0 ? afterword : ""));
        counts(job)
                .filter(count -> !count.path("leftAlone").asBoolean()
                        && !text(count, "text").equals(done))
                .forEach(count -> lines.add(line(count)));
        if (notReached(job) > 0) {
            lines.add("  " + Cells.count(notReached(job)) + " not reached");
        }
        if (rest > 0) {
            lines.add("Nothing applied to " + Cells.count(rest) + ":");
            counts(job).filter(count -> count.path("leftAlone").asBoolean()).forEach(count -> lines.add(line(count)));
        }
        return lines;
    }

    static boolean isRunning(JsonNode job) {
        return text(job, "state").equals("running");
    }

    static long count(JsonNode job, String outcome) {
        return counts(job)
                .filter(count -> text(count, "outcome").equals(outcome))
                .mapToLong(count -> count.path("count").asLong())
                .sum();
    }

    static long notReached(JsonNode job) {
        return job.path("total").asLong()
                - job.path("processed").asLong()
                - job.path("waiting").asLong()
                - count(job, "put_back");
    }

    private static Stream<JsonNode> counts(JsonNode job) {
        return job.path("outcomes").valueStream();
    }

    private static String line(JsonNode count) {
        return "  " + Cells.count(count.path("count").asLong()) + " " + text(count, "text");
    }
}

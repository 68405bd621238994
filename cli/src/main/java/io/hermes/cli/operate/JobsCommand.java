package io.hermes.cli.operate;

import static io.hermes.cli.operate.Cells.text;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.cli.admin.AdminClient;
import io.hermes.cli.terminal.CommandException;
import io.hermes.cli.terminal.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The audit record. */
@Command(
        name = "jobs",
        description = "Lists replays, cancellations, erasures and test events, with who asked and how far they are.")
public final class JobsCommand extends RuntimeCommand {
    private static final int LARGEST_PAGE = 1000;

    @Parameters(paramLabel = "JOB", arity = "0..1", description = "Show this job, and what came of each of its events.")
    @Nullable
    UUID shown;

    @Option(
            names = "--outcome",
            paramLabel = "OUTCOME",
            description = "With JOB, list only the events with this outcome, such as dead or put_back.")
    @Nullable
    String outcome;

    @Option(names = "--abort", paramLabel = "JOB", description = "Stop this job, and put back what it has not sent.")
    @Nullable
    UUID abort;

    @Option(
            names = "--limit",
            paramLabel = "N",
            description =
                    "The most jobs to list, up to 1000, or the most events of one job. Default: ${DEFAULT-VALUE}.")
    int limit = 50;

    @Override
    int run(AdminClient hermes) throws InterruptedException {
        if (shown != null && abort != null) {
            throw CommandException.wrongCall("name the job once, as in hermes jobs --abort " + shown);
        } else if (shown == null && outcome != null) {
            throw CommandException.wrongCall("--outcome applies to one job; name it, as in hermes jobs JOB");
        } else if (abort != null) {
            return abort(hermes, abort);
        } else if (shown != null) {
            show(hermes, shown);
            return 0;
        }
        JsonNode page = hermes.get("/jobs", Map.of("limit", Integer.toString(limit)));
        if (output.isJson()) {
            output.json(page);
        } else {
            print(page.path("items"));
        }
        return 0;
    }

    private int abort(AdminClient hermes, UUID id) throws InterruptedException {
        JsonNode job = new JobWatcher(hermes, output).untilAtRest(hermes.post("/jobs/" + id + "/abort", Map.of()));
        if (output.isJson()) {
            output.json(job);
        } else {
            describe(job);
        }
        if (!job.hasNonNull("abortedBy")) {
            output.note("It had ended already, so nothing was stopped.");
            return 1;
        }
        return 0;
    }

    private void show(AdminClient hermes, UUID id) {
        JsonNode job = hermes.get("/jobs/" + id);
        List<JsonNode> events = new ArrayList<>();
        // One more than is shown tells whether there are more.
        Map<String, String> query = Map.of(
                "limit", Long.toString(Math.min(limit + 1L, LARGEST_PAGE)), "outcome", requireNonNullElse(outcome, ""));
        hermes.pages("/jobs/" + id + "/events", query, page -> {
            page.path("items").forEach(events::add);
            return events.size() <= limit;
        });
        List<JsonNode> first = events.subList(0, Math.max(0, Math.min(limit, events.size())));
        if (output.isJson()) {
            output.json(Map.of("job", job, "items", first));
        } else {
            describe(job);
            Table table = new Table("ID", "TYPE", "OUTCOME", "STATUS NOW", "REF");
            first.forEach(event -> table.row(
                    text(event, "id"),
                    text(event, "type"),
                    text(event, "outcome"),
                    text(event, "status"),
                    text(event, "ref")));
            if (!first.isEmpty()) {
                output.line("");
                table.print(output.out());
            }
        }
        if (events.size() > limit) {
            output.note("There are more; raise --limit, or choose an --outcome.");
        }
    }

    private void describe(JsonNode job) {
        print(List.of(job));
        output.line("");
        JobText.outcome(job, "").forEach(output::line);
    }

    private void print(Iterable<JsonNode> jobs) {
        Table table = new Table("JOB", "ASKED", "BY", "KIND", "STATE", "PROGRESS", "CHANGED", "FILTER");
        for (JsonNode job : jobs) {
            table.row(
                    text(job, "id"),
                    Cells.time(job, "requestedAt"),
                    text(job, "requestedBy"),
                    text(job, "kind"),
                    Cells.joined(job.hasNonNull("abortedBy") ? " by " : ": ", job, "state", "abortedBy", "error"),
                    JobText.progress(job),
                    Cells.count(job.path("changed").asLong()),
                    Cells.pairs(job.path("filter")));
        }
        table.print(output.out());
    }
}

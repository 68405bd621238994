package io.hermes.cli.operate;

import static io.hermes.cli.operate.Cells.text;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.cli.admin.AdminClient;
import io.hermes.cli.admin.FilterOptions;
import io.hermes.cli.terminal.CommandException;
import io.hermes.cli.terminal.Plural;
import io.hermes.cli.terminal.Progress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that has the runtime change events, and follows its progress. */
abstract class JobCommand extends RuntimeCommand {
    private static final long PAUSE_MILLIS = 150;

    /**
     * What is asked for.
     *
     * @param done the verb's past participle
     */
    record Kind(String path, boolean reroute, String done) {}

    record Counted(JsonNode filter, long count) {}

    @Parameters(paramLabel = "ID", description = "An event's id, or its ref. Without one, the filter chooses.")
    List<String> events = new ArrayList<>();

    @Mixin
    FilterOptions filter;

    @Option(names = "--dry-run", description = "Only count the events.")
    boolean dryRun;

    @Option(
            names = "--rate",
            paramLabel = "N",
            description = "Events a second, up to 10000. Default: 500 for a replay, and else 2000.")
    @Nullable
    Integer rate;

    @Option(names = "--no-wait", description = "Start the job and return; hermes jobs shows its progress.")
    boolean noWait;

    abstract Kind kind();

    /** What else to say once events have been changed. */
    String afterword() {
        return "";
    }

    /** What to try where the job cannot have applied to some events, or nothing. */
    String advice() {
        return "";
    }

    /** Gives a command the chance to refuse before anything changes. */
    void confirm(LongSupplier count) {}

    @Override
    final int run(AdminClient hermes) throws InterruptedException {
        List<Map<String, String>> filters = filters(hermes);
        List<Object> results = new ArrayList<>();
        boolean complete = true;
        if (!dryRun) {
            confirm(() -> filters.stream()
                    .mapToLong(each -> count(hermes, each).count())
                    .sum());
        }
        for (Map<String, String> each : filters) {
            if (dryRun) {
                Counted counted = count(hermes, each);
                say(Plural.of(counted.count(), "event") + " would be " + kind().done() + ": "
                        + Cells.pairs(counted.filter()));
                results.add(counted);
            } else {
                JsonNode job = hermes.post(kind().path(), order(each));
                job = noWait ? job : follow(hermes, job);
                say(outcome(job));
                results.add(job);
                complete &= noWait
                        || (text(job, "state").equals("done")
                                && (events.isEmpty() || job.path("changed").asLong() > 0));
            }
        }
        if (output.isJson()) {
            output.json(results.size() == 1 ? results.get(0) : Map.of("items", results));
        }
        if (!advice().isEmpty()) {
            output.note(advice());
        }
        return complete ? 0 : 1;
    }

    private List<Map<String, String>> filters(AdminClient hermes) {
        if (events.isEmpty() && filter.fields().isEmpty()) {
            throw CommandException.wrongCall("name an event's id, or give a filter such as --status dead");
        }
        return events.isEmpty()
                ? List.of(filter.fields())
                : events.stream()
                        .map(event -> refOf(hermes, event))
                        .distinct()
                        .map(this::narrowedTo)
                        .toList();
    }

    private Map<String, String> narrowedTo(String ref) {
        Map<String, String> fields = filter.fields();
        fields.put("ref", ref);
        return fields;
    }

    private Map<String, @Nullable Object> order(Map<String, String> fields) {
        Map<String, @Nullable Object> order = new HashMap<>();
        order.put("filter", fields);
        order.put("rate", rate);
        order.put("reroute", kind().reroute());
        return order;
    }

    private Counted count(AdminClient hermes, Map<String, String> fields) {
        Map<String, @Nullable Object> order = order(fields);
        order.put("dryRun", true);
        long count = 0;
        try (Progress progress = output.progress()) {
            while (true) {
                JsonNode part = hermes.post(kind().path(), order);
                count += part.path("count").asLong();
                if (!part.hasNonNull("next")) {
                    return new Counted(part.path("filter"), count);
                }
                order.put("cursor", text(part, "next"));
                progress.show("Counting: " + Plural.of(count, "event") + " so far");
            }
        }
    }

    private JsonNode follow(AdminClient hermes, JsonNode started) throws InterruptedException {
        String id = text(started, "id");
        if (events.isEmpty()) {
            output.note("Started. It goes on if you leave; to stop it: hermes jobs --abort " + id);
        }
        JsonNode job = started;
        try (Progress progress = output.progress()) {
            while (text(job, "state").equals("running")) {
                progress.show(JobsCommand.progress(job) + (job.hasNonNull("error") ? "; " + text(job, "error") : ""));
                Thread.sleep(PAUSE_MILLIS);
                job = hermes.get("/jobs/" + id);
            }
        }
        return job;
    }

    private String outcome(JsonNode job) {
        if (noWait) {
            return "Started job " + text(job, "id") + ".";
        }
        long changed = job.path("changed").asLong();
        long rest = job.path("processed").asLong() - changed;
        return (job.hasNonNull("abortedBy") ? "Aborted by " + text(job, "abortedBy") + ". " : "")
                + Plural.of(changed, "event") + " " + kind().done() + "."
                + (changed > 0 ? afterword() : "")
                + (rest > 0
                        ? " Nothing applied to " + Cells.count(rest) + "; hermes trace shows how an event stands."
                        : "");
    }

    private void say(String line) {
        if (!output.isJson()) {
            output.line(line);
        }
    }
}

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
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that has the runtime change events, and follows its progress. */
abstract class JobCommand extends RuntimeCommand {
    // Counters answer at once for any number of events, but keeping them takes a moment for each.
    private static final long KEPT_UNASKED = 5_000;

    /** What is asked for: the API's path, the job's kind, and the command that starts it. */
    record Kind(String path, String name, String command) {}

    /**
     * What a dry run found.
     *
     * @param selection null if the events were not kept
     */
    record Counted(JsonNode filter, long count, @Nullable String selection, Map<String, Long> statuses) {
        long succeeded() {
            return statuses.getOrDefault("succeeded", 0L);
        }
    }

    @Parameters(paramLabel = "ID", description = "An event's id, or its ref. Without one, the filter chooses.")
    List<String> events = new ArrayList<>();

    @Mixin
    FilterOptions filter;

    @Option(names = "--dry-run", description = "Only count the events, and keep up to 5000 of them as a selection.")
    boolean dryRun;

    @Option(names = "--keep", description = "With --dry-run, keep a selection of any size.")
    boolean keep;

    @Option(
            names = "--selection",
            paramLabel = "ID",
            description = "Change just the events that a dry run counted, if they are still as they were.")
    @Nullable
    String selection;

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

    /** What a person must know about these events before the job starts, or nothing. */
    String warning(Counted counted) {
        return "";
    }

    /** Whether a job by filter waits for {@link #confirm}. */
    boolean asksFirst() {
        return false;
    }

    /** Gives a command the chance to refuse before anything changes. The job will touch just what was counted. */
    void confirm(AdminClient hermes, Counted counted) {}

    @Override
    final int run(AdminClient hermes) throws InterruptedException {
        if (selection != null
                && (dryRun || !events.isEmpty() || !filter.fields().isEmpty())) {
            throw CommandException.wrongCall(
                    "a selection has been counted already; give it without ids, a filter or --dry-run");
        } else if (keep && !dryRun) {
            throw CommandException.wrongCall("--keep applies only to --dry-run");
        }
        List<?> results;
        boolean complete = true;
        if (dryRun) {
            results = filters(hermes).stream().map(each -> dryRun(hermes, each)).toList();
        } else {
            List<JsonNode> jobs = carryOut(hermes, orders(hermes));
            complete = noWait || jobs.stream().allMatch(this::wentWell);
            results = jobs;
        }
        if (output.isJson()) {
            output.json(results.size() == 1 ? results.get(0) : Map.of("items", results));
        }
        if (!advice().isEmpty()) {
            output.note(advice());
        }
        return complete ? 0 : 1;
    }

    private Counted dryRun(AdminClient hermes, Map<String, String> fields) {
        JsonNode quick = keep ? null : hermes.post(kind().path(), counting(fields, false));
        Counted counted = quick != null
                        && !quick.hasNonNull("next")
                        && quick.path("count").asLong() > KEPT_UNASKED
                ? new Counted(quick.path("filter"), quick.path("count").asLong(), null, Map.of())
                : select(hermes, fields);
        say(Plural.of(counted.count(), "event") + " would be " + JobText.done(kind().name()) + ": "
                + Cells.pairs(counted.filter()));
        if (!warning(counted).isEmpty()) {
            say(warning(counted));
        }
        if (counted.selection() == null) {
            output.note("To hold the job to just these, count them with --keep.");
        } else if (counted.count() > 0) {
            output.note("For just these, within an hour: " + forJust(counted));
        }
        return counted;
    }

    /** The command that changes what was counted, and nothing else. */
    final String forJust(Counted counted) {
        return "hermes " + kind().command() + " --selection " + counted.selection();
    }

    private List<Map<String, @Nullable Object>> orders(AdminClient hermes) {
        if (selection != null) {
            return List.of(order("selection", selection));
        } else if (events.isEmpty() && !asksFirst()) {
            return List.of(order("filter", filters(hermes).get(0)));
        }
        List<Counted> counted =
                filters(hermes).stream().map(each -> select(hermes, each)).toList();
        counted.forEach(each -> confirm(hermes, each));
        return counted.stream()
                .map(each -> order("selection", each.selection()))
                .toList();
    }

    /** Each job reaches its events before the next starts, so that they keep the order in which they were named. */
    private List<JsonNode> carryOut(AdminClient hermes, List<Map<String, @Nullable Object>> orders)
            throws InterruptedException {
        var watcher = new JobWatcher(hermes, output);
        List<JsonNode> started = new ArrayList<>();
        for (Map<String, @Nullable Object> order : orders) {
            JsonNode job = hermes.post(kind().path(), order);
            if (noWait) {
                say("Started job " + text(job, "id") + ".");
            } else if (events.isEmpty()) {
                output.note("Started. It goes on if you leave; to stop it: hermes jobs --abort " + text(job, "id"));
            }
            started.add(noWait ? job : watcher.untilAllReached(job));
        }
        if (noWait) {
            return started;
        }
        List<JsonNode> ended = new ArrayList<>();
        for (JsonNode each : started) {
            JsonNode job = watcher.untilAtRest(each);
            JobText.outcome(job, afterword()).forEach(this::say);
            if (job.path("waiting").asLong() > 0) {
                output.note("It goes on; hermes jobs " + text(job, "id") + " lists what waits.");
            } else if (job.path("total").asLong() > 1) {
                output.note("hermes jobs " + text(job, "id") + " lists the events.");
            }
            ended.add(job);
        }
        return ended;
    }

    private boolean wentWell(JsonNode job) {
        return !job.hasNonNull("abortedBy")
                && JobText.count(job, "dead") + JobText.count(job, "retrying") == 0
                && (events.isEmpty()
                        || job.path("changed").asLong() + job.path("waiting").asLong() > 0);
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

    private Map<String, @Nullable Object> order(String field, @Nullable Object value) {
        Map<String, @Nullable Object> order = new HashMap<>();
        order.put(field, value);
        order.put("rate", rate);
        order.put("reroute", kind().name().equals("reroute"));
        return order;
    }

    private Map<String, @Nullable Object> counting(Map<String, String> fields, boolean kept) {
        Map<String, @Nullable Object> order = order("filter", fields);
        order.put("dryRun", true);
        order.put("keep", kept);
        return order;
    }

    private Counted select(AdminClient hermes, Map<String, String> fields) {
        Map<String, @Nullable Object> order = counting(fields, true);
        Map<String, Long> statuses = new TreeMap<>();
        long count = 0;
        try (Progress progress = output.progress()) {
            while (true) {
                JsonNode part = hermes.post(kind().path(), order);
                count += part.path("count").asLong();
                part.path("statuses").forEachEntry((status, n) -> statuses.merge(status, n.asLong(), Long::sum));
                if (!part.hasNonNull("next")) {
                    return new Counted(part.path("filter"), count, text(part, "selection"), statuses);
                }
                order.put("cursor", text(part, "next"));
                progress.show("Counting: " + Plural.of(count, "event") + " so far");
            }
        }
    }

    private void say(String line) {
        if (!output.isJson()) {
            output.line(line);
        }
    }
}

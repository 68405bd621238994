package io.hermes.cli.operate;

import static io.hermes.cli.operate.Cells.text;
import static io.hermes.cli.operate.Cells.time;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.cli.admin.AdminClient;
import io.hermes.cli.terminal.Table;
import io.hermes.rules.engine.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** One event's whole story. */
@Command(name = "trace", description = "Tells where an event came from, where it is, and why it has not arrived.")
public final class TraceCommand extends RuntimeCommand {
    private static final int BODY_LINES = 20;
    private static final int LINE_LENGTH = 2000;

    @Parameters(paramLabel = "ID", description = "The event's id, or its ref.")
    String event;

    @Option(names = "--save-body", paramLabel = "FILE", description = "Also write the whole body to this file.")
    @Nullable
    Path bodyFile;

    @Option(names = "--reveal", description = "Show what is redacted. It takes an Operator's token, and is recorded.")
    boolean reveal;

    @Override
    int run(AdminClient hermes) throws IOException {
        String path = "/events/" + refOf(hermes, event);
        JsonNode trace = reveal ? hermes.post(path + "/reveal", Map.of()) : hermes.get(path);
        if (bodyFile != null) {
            Files.write(bodyFile, hermes.bytes(path + "/body"));
        }
        if (output.isJson()) {
            output.json(trace);
        } else {
            printFacts(trace);
            trace.path("groups").forEach(this::printGroup);
            printActions(trace.path("actions"));
            printAttempts(trace.path("attempts"));
            trace.path("attempts").forEach(this::printLog);
            printDeliveries(trace.path("deliveries"));
            // During an upgrade, a pod of the last release may answer. It has no such comparison.
            if (trace.has("actions") && !trace.path("erased").asBoolean()) {
                printDifferences(hermes.get(path + "/today").path("differences"));
            }
            printBody(trace);
            printRepeats(trace);
        }
        return 0;
    }

    private void printFacts(JsonNode trace) {
        Table facts = new Table()
                .row("Event:", text(trace, "id"))
                .row("Status:", text(trace, "status"))
                .row("Why:", text(trace, "why"));
        if (trace.path("deliveries").size() == 1
                && !trace.at("/deliveries/0/then").isEmpty()) {
            facts.row("Then:", text(trace.at("/deliveries/0"), "then"));
        }
        trace.path("problems").forEach(problem -> facts.row("Problem:", problem.asText()));
        facts.row("Type:", text(trace, "type"))
                .row("Received:", time(trace, "receivedAt") + " by " + text(trace, "collector"))
                .row("Source:", text(trace, "source"))
                .row("Key:", text(trace, "key"))
                .row("Routes:", text(trace, "routes"))
                .row("Ref:", text(trace, "ref"));
        if (trace.hasNonNull("parent")) {
            facts.row("Parent:", Cells.joined("  ", trace.get("parent"), "id", "type", "status"));
        }
        trace.path("children").forEach(child -> facts.row("Child:", Cells.joined("  ", child, "id", "type", "status")));
        if (trace.path("moreChildren").asBoolean()) {
            facts.row("More:", "hermes events --parent " + text(trace, "ref") + " lists the older children too");
        }
        facts.print(output.out());
    }

    private void printGroup(JsonNode group) {
        JsonNode members = group.path("members");
        int size = group.path("size").asInt();
        Table table = new Table("ID", "TYPE", "REF");
        members.forEach(member -> table.row(text(member, "id"), text(member, "type"), text(member, "ref")));
        output.line("");
        output.line("Its group of " + Cells.count(size) + " in route " + text(group, "route") + ", "
                + text(group, "state") + (members.size() < size ? " (the newest " + members.size() + "):" : ":"));
        table.print(output.out(), "  ");
    }

    /** Of a lone action that was not skipped, "Why" has said it all. */
    private void printActions(JsonNode actions) {
        if (actions.size() < 2 && !actions.findValuesAsText("outcome").contains("skipped")) {
            return;
        }
        Table table = new Table("ROUTE/ACTION", "EXECUTOR", "OUTCOME", "DETAIL");
        actions.forEach(action -> table.row(
                Cells.joined("/", action, "route", "action"),
                text(action, "executor"),
                text(action, "outcome"),
                Cells.brief(text(action, "detail"))));
        output.line("");
        output.line("Actions, as decided at the time:");
        table.print(output.out(), "  ");
    }

    private static String withoutLog(String detail) {
        return detail.contains(Run.LOG_FOLLOWS) ? detail.substring(0, detail.indexOf(Run.LOG_FOLLOWS)) : detail;
    }

    private void printLog(JsonNode attempt) {
        String message = text(attempt, "message");
        if (message.contains(Run.LOG_FOLLOWS)) {
            output.line("");
            output.line("The end of the log of try " + text(attempt, "number") + " of "
                    + Cells.joined("/", attempt, "route", "action") + ":");
            message.substring(message.indexOf(Run.LOG_FOLLOWS) + Run.LOG_FOLLOWS.length())
                    .lines()
                    .forEach(line -> output.line("  " + line.replace("\t", "    ")));
        }
    }

    private void printDifferences(JsonNode differences) {
        if (!differences.isEmpty()) {
            output.line("");
            output.line("Today's rules would decide otherwise (hermes explain shows why):");
            differences.forEach(each -> output.line("  " + text(each, "message")));
        }
    }

    private void printAttempts(JsonNode attempts) {
        if (attempts.isEmpty()) {
            return;
        }
        Table table = new Table("STARTED", "ROUTE/ACTION", "EXECUTOR", "TRY", "TOOK", "OUTCOME", "DETAIL");
        for (JsonNode attempt : attempts) {
            boolean called = attempt.path("number").asInt() > 0;
            table.row(
                    time(attempt, "startedAt"),
                    Cells.joined("/", attempt, "route", "action"),
                    text(attempt, "executor"),
                    called ? text(attempt, "number") : null,
                    called ? text(attempt, "durationMs") + "ms" : null,
                    text(attempt, "outcome"),
                    text(attempt, "outcome").equals("succeeded")
                            ? Cells.brief(text(attempt, "output"))
                            : withoutLog(Cells.joined(": ", attempt, "reason", "message")));
        }
        output.line("");
        output.line("Attempts:");
        table.print(output.out(), "  ");
    }

    /** Of a lone delivery, "Why" has said it all. */
    private void printDeliveries(JsonNode deliveries) {
        if (deliveries.size() > 1) {
            output.line("");
            output.line("Still owed:");
            deliveries.forEach(each -> output.line("  " + text(each, "why")
                    + (each.path("then").isEmpty() ? "" : " Then: " + text(each, "then") + ".")));
        }
    }

    private void printBody(JsonNode trace) {
        output.line("");
        if (trace.path("erased").asBoolean()) {
            output.line("Body: erased");
            return;
        }
        printContent("Body: ", trace.path("body"), "--save-body FILE gives all of it");
    }

    private void printRepeats(JsonNode trace) {
        for (JsonNode repeat : trace.path("repeats")) {
            output.line("");
            output.line("Repeat " + text(repeat, "ref") + " came with another body at " + time(repeat, "receivedAt"));
            printContent(
                    repeat.hasNonNull("sentAs")
                            ? "Sent as " + text(repeat, "sentAs") + ": "
                            : "Not delivered (hermes send-repeat sends it): ",
                    repeat.path("body"),
                    "-o json gives more of it");
        }
        if (trace.path("repeatsNotKept").asLong() > 0) {
            output.line("");
            output.line("Repeats that found no room: "
                    + Cells.count(trace.path("repeatsNotKept").asLong()));
        }
    }

    private void printContent(String title, JsonNode body, String rest) {
        output.line(title + Cells.count(body.path("size").asLong()) + " bytes"
                + (body.hasNonNull("contentType") ? " of " + text(body, "contentType") : ""));
        List<String> lines = text(body, "text").replace("\t", "    ").lines().toList();
        lines.stream()
                .limit(BODY_LINES)
                .forEach(line -> output.line("  " + line.substring(0, Math.min(line.length(), LINE_LENGTH))));
        if (!body.hasNonNull("text")
                || lines.size() > BODY_LINES
                || lines.stream().anyMatch(line -> line.length() > LINE_LENGTH)) {
            output.line("  ... " + rest);
        }
    }
}

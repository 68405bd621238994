package io.hermes.cli.operate;

import static io.hermes.cli.operate.Cells.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Ascii;
import io.hermes.cli.admin.AdminClient;
import io.hermes.cli.admin.FilterOptions;
import io.hermes.cli.terminal.CommandException;
import io.hermes.cli.terminal.Plural;
import io.hermes.cli.terminal.Progress;
import io.hermes.cli.terminal.Table;
import io.hermes.runtime.history.EventCounts;
import io.hermes.runtime.history.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Lists or counts stored events. */
@Command(name = "events", description = "Lists stored events, newest first, or sums them up.")
public final class EventsCommand extends RuntimeCommand {
    private static final int LARGEST_PAGE = 1000;
    private static final int PREVIEW_LENGTH = 80;

    record Group(JsonNode filter, long count) {}

    @Mixin
    FilterOptions filter;

    @Option(names = "--limit", paramLabel = "N", description = "The most events to list. Default: ${DEFAULT-VALUE}.")
    int limit = 50;

    @Option(
            names = "--group-by",
            paramLabel = "FIELD",
            description =
                    "Count by status, collector, type, route, executor, reason or cause. A cause is a reason with its executor, route and message. The last two count dead deliveries, unless --status says otherwise.")
    EventCounts.@Nullable By groupBy;

    @Override
    int run(AdminClient hermes) {
        if (limit < 1) {
            throw CommandException.wrongCall("--limit is " + limit + "; give 1 or more");
        }
        if (groupBy == null) {
            list(hermes);
        } else {
            sum(hermes, groupBy);
        }
        return 0;
    }

    private void list(AdminClient hermes) {
        Map<String, String> query = filter.fields();
        // One more than is shown tells whether there are more.
        query.put("limit", Integer.toString(Math.min(limit, LARGEST_PAGE - 1) + 1));
        List<JsonNode> found = new ArrayList<>();
        try (Progress progress = output.progress()) {
            hermes.pages("/events", query, page -> {
                page.path("items").forEach(found::add);
                progress.show(
                        "Searching: " + Plural.of(found.size(), "event") + " so far" + reached(page.path("progress")));
                return found.size() <= limit;
            });
        }
        List<JsonNode> events = found.subList(0, Math.min(limit, found.size()));
        if (output.isJson()) {
            output.json(Map.of("items", events));
        } else if (events.isEmpty()) {
            output.note("No stored event matches." + whatIsNotSearched(query));
        } else {
            Table table = new Table("RECEIVED", "ID", "TYPE", "COLLECTOR", "STATUS", "ROUTES", "REASON", "PREVIEW");
            events.forEach(event -> table.row(
                    Cells.time(event, "receivedAt"),
                    text(event, "id"),
                    text(event, "type"),
                    text(event, "collector"),
                    text(event, "status"),
                    text(event, "routes"),
                    reason(event),
                    preview(event)));
            table.print(output.out());
            adviseOnFallback(hermes, query, events);
        }
        if (found.size() > limit) {
            output.note("There are more; raise --limit or narrow the filter.");
        }
    }

    private static String reached(JsonNode progress) {
        return progress.isObject()
                ? "; " + Math.round(100 * progress.path("share").asDouble()) + "%, back to "
                        + Cells.time(progress, "reached")
                : "";
    }

    private static String whatIsNotSearched(Map<String, String> query) {
        if (Stream.of("find", "contains", "field").noneMatch(query::containsKey)) {
            return "";
        }
        return " Redacted values are never found."
                + (query.containsKey("find") || query.containsKey("repeated")
                        ? ""
                        : " Add --repeated to look in repeats.");
    }

    private void adviseOnFallback(AdminClient hermes, Map<String, String> query, List<JsonNode> events) {
        String executor = query.get("executor");
        if (executor == null
                || events.stream().noneMatch(event -> text(event, "status").equals("succeeded"))) {
            return;
        }
        hermes.get("/map")
                .path("routes")
                .valueStream()
                .filter(route -> route.path("fallbacks")
                        .valueStream()
                        .anyMatch(name -> name.asText().equals(executor)))
                .map(route -> text(route, "name"))
                .filter(route -> events.stream()
                        .anyMatch(event -> event.path("routes")
                                .valueStream()
                                .anyMatch(name -> name.asText().equals(route))))
                .forEach(route -> output.note(
                        "%s is a fallback of route %s. To send all that it delivered to the primary: hermes replay --status succeeded --route %s --executor %s"
                                .formatted(executor, route, route, executor)));
    }

    static String preview(JsonNode event) {
        return Ascii.truncate(text(event, "preview"), PREVIEW_LENGTH, "…");
    }

    static String reason(JsonNode event) {
        return Cells.brief(text(event, event.hasNonNull("reason") ? "reason" : "message"));
    }

    private void sum(AdminClient hermes, EventCounts.By by) {
        Map<String, String> query = filter.fields();
        query.put("by", Names.of(by));
        Map<JsonNode, Long> sums = new LinkedHashMap<>();
        try (Progress progress = output.progress()) {
            hermes.pages("/groups", query, page -> {
                page.path("items")
                        .forEach(group -> sums.merge(
                                group.path("filter"), group.path("count").asLong(), Long::sum));
                progress.show("Counting: "
                        + Cells.count(sums.values().stream().mapToLong(n -> n).sum()) + " so far");
                return true;
            });
        }
        List<Group> groups = sums.entrySet().stream()
                .map(sum -> new Group(sum.getKey(), sum.getValue()))
                .sorted(Comparator.comparing(Group::count).reversed())
                .toList();
        if (output.isJson()) {
            output.json(Map.of("items", groups));
        } else if (groups.isEmpty()) {
            output.note("No stored event matches.");
        } else {
            Stream<String> fields = groups.get(0)
                    .filter()
                    .propertyStream()
                    .map(field -> field.getKey().toUpperCase(Locale.ROOT));
            Table table = new Table(Stream.concat(Stream.of("COUNT"), fields).toArray(String[]::new));
            groups.forEach(group -> table.row(Stream.concat(
                            Stream.of(Cells.count(group.count())),
                            group.filter().valueStream().map(JsonNode::asText))
                    .toArray()));
            table.print(output.out());
        }
    }
}

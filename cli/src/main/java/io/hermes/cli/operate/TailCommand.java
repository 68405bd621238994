package io.hermes.cli.operate;

import static io.hermes.cli.operate.Cells.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import io.hermes.cli.admin.AdminClient;
import io.hermes.cli.admin.FilterOptions;
import io.hermes.rules.event.Json;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Watches the newest events. It reads a fixed number a second, so it cannot burden a busy runtime. */
@Command(
        name = "tail",
        description =
                "Prints events as they arrive, and again when their status changes. With -o json, one object a line.")
public final class TailCommand extends RuntimeCommand {
    private static final int WATCHED = 500;
    private static final int AT_FIRST = 10;
    private static final long PAUSE_MILLIS = 1000;

    @Mixin
    FilterOptions filter;

    @Option(names = "--count", paramLabel = "N", description = "Stop after this many lines.")
    long count = Long.MAX_VALUE;

    @Override
    int run(AdminClient hermes) throws InterruptedException {
        Map<String, String> query = filter.fields();
        query.put("limit", Integer.toString(WATCHED));
        List<JsonNode> newest = newest(hermes, query);
        List<JsonNode> news = newest.subList(0, Math.min(AT_FIRST, newest.size()));
        while (true) {
            Lists.reverse(news).stream().limit(Math.max(0, count)).forEach(this::print);
            count -= news.size();
            if (count <= 0 || output.out().checkError()) {
                return 0;
            }
            Thread.sleep(PAUSE_MILLIS);
            Set<String> seen = newest.stream().map(TailCommand::state).collect(Collectors.toSet());
            newest = newest(hermes, query);
            news = newest.stream().filter(event -> !seen.contains(state(event))).toList();
            if (news.size() == WATCHED) {
                output.note("More than " + WATCHED + " events a second: some are left out. Narrow the filter.");
            }
        }
    }

    private static List<JsonNode> newest(AdminClient hermes, Map<String, String> query) {
        return hermes.get("/events", query).path("items").valueStream().toList();
    }

    private static String state(JsonNode event) {
        return Cells.joined(" ", event, "ref", "status", "reason");
    }

    private void print(JsonNode event) {
        output.line(
                output.isJson()
                        ? Json.text(event)
                        : String.format(
                                        Locale.ROOT,
                                        "%s  %-11s  %-12s  %-24s  %s  %s",
                                        Cells.time(event, "receivedAt"),
                                        text(event, "status"),
                                        text(event, "collector"),
                                        text(event, "type"),
                                        text(event, "id"),
                                        (EventsCommand.reason(event) + "  " + EventsCommand.preview(event)).strip())
                                .stripTrailing());
    }
}

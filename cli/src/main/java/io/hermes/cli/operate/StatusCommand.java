package io.hermes.cli.operate;

import static io.hermes.cli.operate.Cells.count;
import static io.hermes.cli.operate.Cells.rate;
import static io.hermes.cli.operate.Cells.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hermes.cli.admin.AdminClient;
import io.hermes.cli.terminal.Table;
import io.hermes.crds.HermesRuntime;
import io.hermes.rules.manifest.ResourceId;
import java.io.IOException;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The runtime at a glance. */
@Command(
        name = "status",
        description = "Shows how a runtime, its collectors and its executors fare. Exits with 1 unless it is healthy.")
public final class StatusCommand extends RuntimeCommand {
    @Option(
            names = {"-A", "--all-namespaces"},
            description = "Show the health of every runtime in the cluster.")
    boolean allNamespaces;

    @Override
    public Integer call() throws IOException, InterruptedException {
        return allNamespaces
                ? ClusterStatus.ask(connection.everyRuntime(), this::healthOf).print(output)
                : super.call();
    }

    private JsonNode healthOf(HermesRuntime runtime) {
        try (AdminClient hermes = connection.open(runtime)) {
            return hermes.get("/health");
        }
    }

    @Override
    int run(AdminClient hermes) {
        ObjectNode status = JsonNodeFactory.instance.objectNode();
        JsonNode health = hermes.get("/health");
        status.set("health", health);
        status.set("refusals", hermes.get("/refusals").path("items"));
        if (health.path("store").path("reachable").asBoolean()) {
            status.set("events", hermes.get("/stats").path("events"));
            status.setAll((ObjectNode) hermes.get("/map"));
        }
        if (output.isJson()) {
            output.json(status);
        } else {
            print(status);
        }
        return text(health, "status").equals("ok") ? 0 : 1;
    }

    private void print(JsonNode status) {
        JsonNode health = status.path("health");
        summary(status).print(output.out());
        health.path("troubles").forEach(trouble -> TroubleText.print(output, "", trouble));
        if (status.has("events")) {
            print(collectors(status));
            print(executors(status));
        }
        if (!status.path("refusals").isEmpty()) {
            print(refusals(status));
        }
    }

    private void print(Table table) {
        output.line("");
        table.print(output.out());
    }

    private static Table summary(JsonNode status) {
        JsonNode store = status.path("health").path("store");
        long spooled = store.path("spooledBytes").asLong();
        Table summary = new Table()
                .row("Health:", text(status.path("health"), "status"))
                .row(
                        "Store:",
                        text(store, "kind") + (spooled > 0 ? ", and " + count(spooled) + " bytes in the spool" : ""));
        if (!status.has("events")) {
            return summary;
        }
        String events = status.path("events")
                .propertyStream()
                .map(each -> count(each.getValue().asLong()) + " " + each.getKey())
                .collect(Collectors.joining(", "));
        String suspended = status.path("routes")
                .valueStream()
                .filter(route -> route.path("suspended").asBoolean())
                .map(route -> "; " + text(route, "name") + " is suspended")
                .collect(Collectors.joining());
        return summary.row("Events:", events)
                .row("Routes:", status.path("routes").size() + suspended);
    }

    private static Table collectors(JsonNode status) {
        Table table = new Table("COLLECTOR", "KIND", "RECEIVED", "TROUBLE");
        status.path("collectors")
                .forEach(each -> table.row(
                        text(each, "name"),
                        text(each, "kind"),
                        rate(each, "rate"),
                        reasons(status, ResourceId.COLLECTOR, each)));
        return table;
    }

    private static Table executors(JsonNode status) {
        Table table =
                new Table("EXECUTOR", "KIND", "STATE", "DELIVERED", "FAILED", "BACKLOG", "OLDEST", "DEAD", "TROUBLE");
        status.path("executors")
                .forEach(each -> table.row(
                        text(each, "name"),
                        text(each, "kind"),
                        text(each, "state"),
                        rate(each, "rate"),
                        rate(each, "failureRate"),
                        count(each.path("backlog").asLong()),
                        Cells.age(each.path("oldestSeconds").asLong()),
                        count(each.path("deadLetters").asLong()),
                        reasons(status, ResourceId.EXECUTOR, each)));
        return table;
    }

    private static Table refusals(JsonNode status) {
        Table table = new Table("REFUSED AT", "REASON", "COUNT", "FIRST", "LAST");
        status.path("refusals")
                .forEach(each -> table.row(
                        text(each, "collector"),
                        text(each, "reason"),
                        count(each.path("count").asLong()),
                        Cells.time(each, "first"),
                        Cells.time(each, "last")));
        return table;
    }

    private static String reasons(JsonNode status, String kind, JsonNode resource) {
        return status.at("/health/troubles")
                .valueStream()
                .filter(trouble -> text(trouble, "kind").equals(kind)
                        && text(trouble, "name").equals(text(resource, "name")))
                .map(trouble -> text(trouble, "reason"))
                .collect(Collectors.joining(","));
    }
}

package io.hermes.cli.operate;

import static io.hermes.cli.operate.Cells.count;
import static io.hermes.cli.operate.Cells.rate;
import static io.hermes.cli.operate.Cells.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hermes.cli.admin.AdminClient;
import io.hermes.cli.terminal.CommandException;
import io.hermes.cli.terminal.Table;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;

/** The runtime at a glance. */
@Command(
        name = "status",
        description = "Shows how a runtime, its collectors and its executors fare. Exits with 1 unless it is healthy.")
public final class StatusCommand extends RuntimeCommand {
    @Override
    int run(AdminClient hermes) {
        ObjectNode status = JsonNodeFactory.instance.objectNode();
        JsonNode health = hermes.health();
        status.set("health", health);
        if (health.path("store").path("reachable").asBoolean()) {
            status.set("events", hermes.get("/stats").path("events"));
            status.setAll((ObjectNode) hermes.get("/map"));
        } else {
            addCause(hermes, (ObjectNode) health);
        }
        if (output.isJson()) {
            output.json(status);
        } else {
            print(status);
        }
        return text(health, "status").equals("ok") ? 0 : 1;
    }

    /** /healthz needs no token, so it does not say why the store is away. The API's refusal does. */
    private static void addCause(AdminClient hermes, ObjectNode health) {
        try {
            hermes.get("/events");
        } catch (CommandException refusal) {
            String cause = String.valueOf(refusal.getMessage());
            health.withArrayProperty("problems")
                    .removeIf(problem -> cause.startsWith(problem.asText()))
                    .add(cause);
        }
    }

    private void print(JsonNode status) {
        JsonNode health = status.path("health");
        Table summary = new Table().row("Health:", text(health, "status"));
        health.path("problems").forEach(problem -> summary.row("Problem:", problem.asText()));
        long spooled = health.path("store").path("spooledBytes").asLong();
        summary.row(
                "Store:",
                text(health.path("store"), "kind")
                        + (spooled > 0 ? ", and " + count(spooled) + " bytes in the spool" : ""));
        if (!status.has("events")) {
            summary.print(output.out());
            return;
        }
        summary.row(
                        "Events:",
                        status.path("events")
                                .propertyStream()
                                .map(each -> count(each.getValue().asLong()) + " " + each.getKey())
                                .collect(Collectors.joining(", ")))
                .row(
                        "Routes:",
                        status.path("routes").size()
                                + status.path("routes")
                                        .valueStream()
                                        .filter(route -> route.path("suspended").asBoolean())
                                        .map(route -> "; " + text(route, "name") + " is suspended")
                                        .collect(Collectors.joining()))
                .print(output.out());

        Table collectors = new Table("COLLECTOR", "KIND", "RECEIVED", "TROUBLE");
        status.path("collectors")
                .forEach(each -> collectors.row(
                        text(each, "name"), text(each, "kind"), rate(each, "rate"), text(each, "trouble")));
        output.line("");
        collectors.print(output.out());

        Table executors =
                new Table("EXECUTOR", "KIND", "STATE", "DELIVERED", "FAILED", "BACKLOG", "OLDEST", "DEAD", "TROUBLE");
        status.path("executors")
                .forEach(each -> executors.row(
                        text(each, "name"),
                        text(each, "kind"),
                        text(each, "state"),
                        rate(each, "rate"),
                        rate(each, "failureRate"),
                        count(each.path("backlog").asLong()),
                        Cells.age(each.path("oldestSeconds").asLong()),
                        count(each.path("deadLetters").asLong()),
                        text(each, "trouble")));
        output.line("");
        executors.print(output.out());
        if (status.path("events").path("dead").asLong() > 0) {
            output.note("");
            output.note("To see why events are dead: hermes events --group-by cause");
        }
    }
}

package io.hermes.cli.operate;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.cli.admin.AdminClient;
import io.hermes.cli.admin.Connection;
import io.hermes.cli.terminal.CommandException;
import io.hermes.cli.terminal.Output;
import io.hermes.runtime.history.Names;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** A command that talks to a running Hermes. */
@Command(abbreviateSynopsis = true)
abstract class RuntimeCommand implements Callable<Integer> {
    @Mixin
    Connection connection;

    @Mixin
    Output output;

    /** Gives the exit code. */
    abstract int run(AdminClient hermes) throws IOException, InterruptedException;

    @Override
    public Integer call() throws IOException, InterruptedException {
        try (AdminClient hermes = connection.open()) {
            return run(hermes);
        }
    }

    /** Finds the ref behind what a person typed. An id is asked for in the query, since it may hold anything. */
    static String refOf(AdminClient hermes, String refOrId) {
        return refOf(hermes, refOrId, event -> true);
    }

    /** Of several events with the id, it takes the one that is suitable, if only one is. */
    static String refOf(AdminClient hermes, String refOrId, Predicate<JsonNode> suitable) {
        if (refOrId.isEmpty()) {
            throw CommandException.wrongCall("the event's id is empty");
        }
        JsonNode found = hermes.get("/events", Map.of("id", refOrId)).path("items");
        if (found.isEmpty() && Names.asUuid(refOrId).isPresent()) {
            found = hermes.get("/events", Map.of("ref", refOrId)).path("items");
        }
        List<JsonNode> meant = found.valueStream().filter(suitable).toList();
        if (meant.size() == 1) {
            return meant.get(0).path("ref").asText();
        } else if (found.isEmpty()) {
            throw CommandException.failure("no stored event has the id or ref \"" + refOrId
                    + "\". A request that was refused is never stored, and finished events go when retention ends");
        } else if (found.size() > 1) {
            StringBuilder choices = new StringBuilder("several events have this id; name one by its ref:");
            found.forEach(event -> choices.append("\n  ")
                    .append(Cells.joined("  ", event, "ref", "receivedAt", "status", "collector", "source", "type")));
            throw CommandException.wrongCall(choices.toString());
        }
        return found.get(0).path("ref").asText();
    }
}

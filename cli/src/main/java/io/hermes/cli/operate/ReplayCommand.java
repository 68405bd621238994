package io.hermes.cli.operate;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.cli.admin.AdminClient;
import io.hermes.cli.terminal.CommandException;
import io.hermes.rules.engine.CallResult.Kind;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs actions again. */
@Command(
        name = "replay",
        description =
                "Runs actions again with the rules as they are now, oldest event first. A filter without --status chooses dead letters.")
public final class ReplayCommand extends JobCommand {
    @Option(
            names = "--reroute",
            description =
                    "Match afresh, and skip actions that have succeeded. A filter then chooses events of any status.")
    boolean reroute;

    @Override
    Kind kind() {
        return reroute ? new Kind("/replays", "reroute", "replay --reroute") : new Kind("/replays", "replay", "replay");
    }

    @Override
    String warning(Counted counted) {
        return reroute || counted.succeeded() == 0
                ? ""
                : Cells.count(counted.succeeded())
                        + " of them succeeded, and would be sent again under new idempotency keys.";
    }

    /** Whoever names an event that once failed may have seen it before someone else replayed it. */
    @Override
    void confirm(AdminClient hermes, Counted counted) {
        if (reroute || counted.succeeded() == 0 || filter.fields().containsKey("status")) {
            return;
        }
        JsonNode event = hermes.get("/events/" + Cells.text(counted.filter(), "ref"));
        if (event.path("attempts")
                .valueStream()
                .anyMatch(attempt -> !Set.of("succeeded", "skipped").contains(Cells.text(attempt, "outcome")))) {
            throw CommandException.failure("nothing was replayed: " + Cells.text(event, "id")
                    + " has succeeded since it failed, perhaps through someone else's replay."
                    + " To send it again under new idempotency keys, add --status succeeded");
        }
    }

    @Override
    String advice() {
        String status = filter.fields().getOrDefault("status", "");
        return !reroute && (status.contains("undecodable") || status.contains("unmatched"))
                ? "Undecodable and unmatched events have no action to replay. Add --reroute to read and match them again."
                : "";
    }
}

package io.hermes.cli.operate;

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
        return new Kind("/replays", reroute, reroute ? "rerouted" : "replayed");
    }

    @Override
    String advice() {
        String status = filter.fields().getOrDefault("status", "");
        return !reroute && (status.contains("undecodable") || status.contains("unmatched"))
                ? "Undecodable and unmatched events have no action to replay. Add --reroute to read and match them again."
                : "";
    }
}

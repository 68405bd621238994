package io.hermes.bench.admin;

import com.google.common.math.Quantiles;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Times whole commands, from the start of their JVM to its end. */
final class Commands {
    private static final int ROUNDS = 3;

    private static final List<String> COMMANDS = List.of(
            "status",
            "events",
            "tail --count 10",
            "events --status dead --group-by cause",
            "trace " + FilledRuntime.KNOWN_ID,
            "explain " + FilledRuntime.KNOWN_ID,
            "diff examples/quickstart",
            "send in --data {\"id\":\"sent\",\"type\":\"team1.sent\"}",
            "replay --dry-run --status dead",
            "cancel --dry-run --status dead",
            "erase --dry-run --status unmatched");

    private Commands() {}

    static void compare(Endpoints small, Endpoints large, Path log) throws IOException, InterruptedException {
        System.out.println(" small s   large s  command");
        for (String command : COMMANDS) {
            System.out.printf(
                    Locale.ROOT,
                    "%8.2f  %8.2f  %s%n",
                    median(small, command, log),
                    median(large, command, log),
                    command);
        }
    }

    private static double median(Endpoints hermes, String command, Path log) throws IOException, InterruptedException {
        var process = new ProcessBuilder(Project.launcher().toString())
                .directory(Project.root().toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
        process.command().addAll(List.of((command + " --url http://127.0.0.1:" + hermes.adminPort()).split(" ", -1)));
        process.environment().put("HERMES_ADMIN_TOKEN", Endpoints.ADMIN_TOKEN);
        double[] seconds = new double[ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            long start = System.nanoTime();
            // 1 is a finding, such as a dead letter.
            if (process.start().waitFor() > 1) {
                throw new IOException("hermes " + command + " failed; see " + log);
            }
            seconds[round] = (System.nanoTime() - start) / 1e9;
        }
        return Quantiles.median().compute(seconds);
    }
}

package io.hermes.bench;

import io.hermes.testkit.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The work of one run. scenarios.yaml explains each field. */
public record Job(
        Work work,
        String gateway,
        int warmUp,
        int seconds,
        List<Integer> rates,
        int window,
        int connections,
        int concurrency,
        int payloadBytes,
        boolean github,
        int targetMillis,
        int databaseMillis,
        int duplicatePercent,
        int bufferMegabytes,
        int backlog,
        boolean openTransaction,
        int awaySeconds,
        boolean other,
        int heapMegabytes,
        boolean sqlite,
        int processes,
        int routes,
        int fanOut,
        int chain,
        String before,
        int keys,
        int stored,
        int hanging,
        int groups,
        int timeouts,
        int teamLimit,
        int flood,
        int agents,
        int batchSize,
        String listener) {

    /** Which {@link Trial} does it. */
    public enum Work {
        WEBHOOKS,
        SDK,
        MATCH,
        START
    }

    /** The key of the webhooks' signatures. */
    public static final String SECRET = "benchmark-secret";

    /** The folder of the Hermes distribution that does the work. */
    public Path distribution() {
        if (!other) {
            return Project.launcher().resolve("../..").normalize();
        }
        String folder = System.getenv().getOrDefault("OTHER_HERMES", "");
        if (folder.isEmpty() || !Files.isExecutable(Path.of(folder, "bin/hermes"))) {
            throw new IllegalArgumentException(
                    "OTHER_HERMES is \"" + folder + "\"; set it to a distribution's folder, which holds bin/hermes");
        }
        return Path.of(folder).toAbsolutePath();
    }

    /** How many calls to the target one event makes. */
    public int actions() {
        return fanOut * chain;
    }

    /** How many events are sent to wait for a day, in groups or as timeouts. */
    public int waiting() {
        return groups + timeouts;
    }
}

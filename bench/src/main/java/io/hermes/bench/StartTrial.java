package io.hermes.bench;

import io.hermes.bench.gateway.Gateway;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** Times {@code hermes run} on an empty database until it is ready, and {@code hermes validate} on its manifests. */
record StartTrial(Job job, Server.Database database, Path folder) implements Trial {
    @Override
    public Map<Integer, Result> run() throws IOException, InterruptedException {
        var result = new Result();
        long start = System.nanoTime();
        try (Gateway gateway = Gateway.start(job, database.url(), "http://127.0.0.1:1", "", folder)) {
            result.with(Figure.READY, since(start)).with(Figure.IDLE_MEMORY, Usage.peakMegabytes(gateway.processes()));
        }
        Path log = folder.resolve("validate.log");
        var validate = new ProcessBuilder(
                        job.distribution().resolve("bin/hermes").toString(),
                        "validate",
                        folder.resolve("manifests").toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        start = System.nanoTime();
        if (validate.start().waitFor() != 0) {
            throw new IOException("hermes validate failed; see " + log);
        }
        return Map.of(0, result.with(Figure.VALIDATE, since(start)));
    }

    private static double since(long nanos) {
        return (System.nanoTime() - nanos) / 1e9;
    }
}

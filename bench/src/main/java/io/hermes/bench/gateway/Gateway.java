package io.hermes.bench.gateway;

import io.hermes.bench.Job;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** What is measured: it takes webhooks on its ports, stores them and posts them to the target. */
public interface Gateway extends AutoCloseable {
    /** Starts the job's gateway and waits until it is ready. With a backlog to build, it delivers nothing yet. */
    static Gateway start(Job job, String database, String target, String otherTeam, Path folder)
            throws IOException, InterruptedException {
        return switch (job.gateway()) {
            case "hermes" ->
                new HermesGateway(job, Manifests.ofWebhooks(job, target).beside(otherTeam), database, folder);
            case "graphile", "pg-boss" -> Peer.start(job, database, target, folder);
            default ->
                throw new IllegalArgumentException(
                        "There is no gateway " + job.gateway() + "; choose hermes, graphile or pg-boss");
        };
    }

    List<Integer> ports();

    List<ProcessHandle> processes();

    /** Starts delivering. */
    void resume() throws IOException;

    /** Keeps finished events for this long. */
    void retain(Duration retention) throws IOException;

    @Override
    void close();
}

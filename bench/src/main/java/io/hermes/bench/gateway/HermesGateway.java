package io.hermes.bench.gateway;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.hermes.bench.Job;
import io.hermes.testkit.HermesProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A Hermes distribution, with the job's heap and its default JVM settings, unless JAVA_OPTS says otherwise. */
public final class HermesGateway implements Gateway {
    private final List<HermesProcess> processes = new ArrayList<>();
    private final Manifests manifests;
    private final Path folder;

    public HermesGateway(Job job, Manifests manifests, String database, Path folder) throws IOException {
        this.manifests = manifests;
        this.folder = Files.createDirectories(folder.resolve("manifests"));
        write("routes.yaml", manifests.collectorAndRoutes());
        write("executors.yaml", manifests.executors(job.backlog() > 0));
        String[] arguments = job.sqlite() ? new String[0] : new String[] {"--database", database};
        for (int i = 0; i < job.processes(); i++) {
            processes.add(new HermesProcess(this.folder, folder.resolve("data" + i), arguments)
                    .installedIn(job.distribution())
                    .env(
                            "JAVA_OPTS",
                            "-Xmx" + job.heapMegabytes() + "m "
                                    + System.getenv().getOrDefault("JAVA_OPTS", ""))
                    .start());
        }
    }

    @Override
    public List<Integer> ports() {
        return processes.stream().map(HermesProcess::port).toList();
    }

    @Override
    public List<ProcessHandle> processes() {
        return processes.stream().map(hermes -> hermes.process().toHandle()).toList();
    }

    @Override
    public void resume() throws IOException {
        write("executors.yaml", manifests.executors(false));
    }

    @Override
    public void retain(Duration retention) throws IOException {
        write("runtime.yaml", Manifests.runtime(retention));
    }

    private void write(String name, String yaml) throws IOException {
        Files.move(Files.writeString(folder.resolveSibling(name), yaml), folder.resolve(name), ATOMIC_MOVE);
    }

    @Override
    public void close() {
        // SIGTERM, so that a flight recording is written.
        processes.forEach(HermesProcess::stop);
    }
}

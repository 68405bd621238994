package io.hermes.bench.gateway;

import io.hermes.bench.Job;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.Ports;
import io.hermes.testkit.Project;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A gateway built on another job queue. It is set up by its environment, and resumes on a line of input. */
final class Peer implements Gateway {
    private final int port = Ports.free();
    private final Process process;

    private Peer(ProcessBuilder command, Job job, String database, String target, Path folder) throws IOException {
        command.environment()
                .putAll(Map.of(
                        "PORT",
                        Integer.toString(port),
                        "DATABASE",
                        database,
                        "TARGET",
                        target,
                        "SECRET",
                        Job.SECRET,
                        "CONCURRENCY",
                        Integer.toString(job.concurrency()),
                        "SUSPENDED",
                        Boolean.toString(job.backlog() > 0)));
        Path log = folder.resolve("gateway.log");
        process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        Endpoints.eventually()
                .ignoreExceptionsInstanceOf(IOException.class)
                .failFast("the gateway ended; see " + log, () -> !process.isAlive())
                .untilAsserted(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());
    }

    /** Starts the script in bench/peers that has the gateway's name. */
    static Peer start(Job job, String database, String target, Path folder) throws IOException, InterruptedException {
        Path home = Project.root().resolve("bench/peers");
        Path node = home.resolve("node_modules/.bin/node");
        var install = new ProcessBuilder("npm", "ci", "--silent", "--no-audit", "--no-fund");
        if (!Files.exists(node)
                && install.directory(home.toFile()).inheritIO().start().waitFor() != 0) {
            throw new IOException("npm ci failed in " + home);
        }
        var command = new ProcessBuilder(
                node.toString(),
                "--max-semi-space-size=64",
                home.resolve(job.gateway() + ".js").toString());
        return new Peer(command, job, database.substring("jdbc:".length()), target, folder);
    }

    @Override
    public List<Integer> ports() {
        return List.of(port);
    }

    @Override
    public List<ProcessHandle> processes() {
        return List.of(process.toHandle());
    }

    @Override
    public void resume() throws IOException {
        process.getOutputStream().write('\n');
        process.getOutputStream().flush();
    }

    @Override
    public void retain(Duration retention) {
        // The peers delete a job when it is done.
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}

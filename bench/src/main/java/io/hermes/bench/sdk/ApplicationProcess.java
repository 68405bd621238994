package io.hermes.bench.sdk;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.hermes.bench.Job;
import io.hermes.bench.gateway.Gateway;
import io.hermes.bench.sdk.Application.Command;
import io.hermes.bench.sdk.Application.Report;
import io.hermes.testkit.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** Runs the {@link Application}. */
final class ApplicationProcess implements AutoCloseable {
    private final ObjectMapper json = new ObjectMapper();
    private final Process process;

    ApplicationProcess(Gateway hermes, Job job) throws IOException {
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+UseSerialGC",
                        "-Xms128m",
                        "-Xmn96m",
                        "-Xmx256m",
                        "-Dlogback.configurationFile=" + Project.root().resolve("bench/logback.xml"),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Application.class.getName(),
                        "http://127.0.0.1:" + hermes.ports().get(0),
                        json.writeValueAsString(job))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    Report order(Command command) throws IOException {
        process.outputWriter(UTF_8)
                .append(json.writeValueAsString(command))
                .append('\n')
                .flush();
        return json.readValue(
                Objects.requireNonNull(process.inputReader(UTF_8).readLine(), "The application has ended"),
                Report.class);
    }

    List<ProcessHandle> processes() {
        return List.of(process.toHandle());
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}

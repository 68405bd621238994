package io.hermes.testkit.brokers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.hermes.testkit.Programs;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A server's process and its folder, which both go when this JVM ends. */
final class ServerProcess implements AutoCloseable {
    private final Path folder;
    private @Nullable Process process;

    ServerProcess(String name) {
        try {
            folder = Files.createTempDirectory("hermes-" + name);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    Path folder() {
        return folder;
    }

    Path write(String name, String text) {
        try {
            return Files.writeString(folder.resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs a class of the package {@code server} with the servers' jars, and waits until it is ready. */
    void startJava(String className, Object... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                // Tests are too short for the optimizing compiler to pay. Benchmarks are not.
                "-XX:TieredStopAtLevel=" + Integer.getInteger("hermes.servers.tier", 1),
                "-XX:+UseSerialGC",
                "-Xmn128m",
                "-Xmx1g",
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
                "-Duser.home=" + folder,
                "-Djava.io.tmpdir=" + folder,
                "-Drmq.logback.configurationFile=io/hermes/testkit/brokers/servers.logback.xml",
                "-cp",
                serversClassPath(),
                ServerProcess.class.getPackageName() + ".server." + className,
                folder.toString()));
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        start(command, "ok");
    }

    /** Runs a command, and waits until it prints a line that matches. */
    synchronized void start(List<String> command, String ready) {
        if (process != null && process.isAlive()) {
            return;
        }
        try {
            process = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectError(ProcessBuilder.Redirect.appendTo(
                            folder.resolve("server.log").toFile()))
                    .start();
            await(ready);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs a command whose output all goes to its log. The caller waits for its port. */
    void startQuiet(List<String> command) {
        List<String> wrapped = new ArrayList<>(List.of("sh", "-c", "echo ok; exec \"$@\" >&2", "sh"));
        wrapped.addAll(command);
        start(wrapped, "ok");
    }

    /** Asks it to end, and waits until it has. */
    void stop() {
        requireNonNull(process).destroy();
        process.onExit().join();
    }

    /** Gives a Java server an order, and waits until it is carried out. */
    synchronized void order(String verb, String argument) {
        try {
            var input = requireNonNull(process).outputWriter(UTF_8);
            input.write(verb + " " + argument + "\n");
            input.flush();
            await("ok");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void await(String pattern) throws IOException {
        BufferedReader output = requireNonNull(process).inputReader(UTF_8);
        var said = new StringBuilder();
        for (String line; (line = output.readLine()) != null; said.append(line).append('\n')) {
            if (line.matches(pattern)) {
                return;
            }
        }
        throw new IllegalStateException("the server ended:\n" + said + Files.readString(folder.resolve("server.log")));
    }

    long pid() {
        return requireNonNull(process).pid();
    }

    /** Stops a process until the result is closed. */
    static AutoCloseable suspend(long pid) throws IOException, InterruptedException {
        Programs.signal("STOP", pid);
        return () -> Programs.signal("CONT", pid);
    }

    void kill() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
    }

    private static String serversClassPath() {
        try (InputStream jars = requireNonNull(ServerProcess.class.getResourceAsStream("servers.classpath"))) {
            var own = ServerProcess.class.getProtectionDomain().getCodeSource().getLocation();
            return Path.of(own.toURI()) + File.pathSeparator + new String(jars.readAllBytes(), UTF_8);
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        kill();
        if (Files.exists(folder)) {
            try (Stream<Path> files = Files.walk(folder)) {
                files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}

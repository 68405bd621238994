package io.hermes.e2e.console;

import static io.hermes.testkit.Endpoints.eventually;

import io.hermes.cli.Main;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.HermesProcess;
import io.hermes.testkit.Postgres;
import io.hermes.testkit.Programs;
import io.hermes.testkit.Yaml;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;

/** Two runtime processes that share their manifests and one PostgreSQL database, as the pods of a runtime do. */
final class TwoPods implements AutoCloseable {
    static final String VIEWER_TOKEN = "the-token-of-a-viewer";

    /** Manifests that let {@link #VIEWER_TOKEN} in. */
    static final String VIEWER = Yaml.secret("tokens", "support", VIEWER_TOKEN)
            + Yaml.resource(
                    "HermesRuntime",
                    "default",
                    "database: {sqlite: {}}, admin: {tokens: [{name: support, role: Viewer, secretRef: {name: tokens, key: support}}]}");

    /** What one call of the hermes command gave. */
    record Run(int exit, String out, String err) {}

    private final Path folder;
    private final String database;
    private final List<HermesProcess> pods;
    private long revision;

    TwoPods(Path folder, String yaml) {
        this(folder, yaml, Postgres.shared().newDatabase());
    }

    /** @param arguments more options of {@code hermes run} */
    TwoPods(Path folder, String yaml, String database, String... arguments) {
        this.folder = folder;
        this.database = database;
        publish(yaml);
        pods = Stream.of("first", "second")
                .map(name -> new HermesProcess(folder.resolve("manifests"), folder.resolve(name), arguments)
                        .env("HERMES_DATABASE", database)
                        .launch())
                .toList();
        try {
            pods.forEach(HermesProcess::awaitReady);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    HermesProcess first() {
        return pods.get(0);
    }

    HermesProcess second() {
        return pods.get(1);
    }

    String jdbcUrl() {
        return database;
    }

    /** Edits the manifests, and waits until each pod that is alive runs the edit. */
    void apply(String yaml) {
        publish(yaml);
        pods.stream()
                .filter(pod -> pod.process().isAlive())
                .forEach(pod -> eventually()
                        .until(() -> pod.api("/report").path("revision").asLong() == revision));
    }

    /** Runs the hermes command against the first pod, as an Operator. */
    Run hermes(Object... arguments) {
        return hermesAt(first(), Endpoints.ADMIN_TOKEN, arguments);
    }

    Run hermesAt(Endpoints pod, String token, Object... arguments) {
        Path tokenFile = write(folder.resolve("token-" + token.hashCode()), token);
        var out = new StringWriter();
        var err = new StringWriter();
        int exit = Main.commandLine()
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(Stream.concat(
                                Stream.of(arguments), Stream.of("--url", pod.adminUrl(), "--token-file", tokenFile))
                        .map(String::valueOf)
                        .toArray(String[]::new));
        return new Run(exit, out.toString(), err.toString());
    }

    /** Suspends a pod: its connections stay open and nothing answers. */
    static void freeze(HermesProcess pod) throws IOException, InterruptedException {
        Programs.signal("STOP", pod.process().pid());
    }

    static void thaw(HermesProcess pod) throws IOException, InterruptedException {
        Programs.signal("CONT", pod.process().pid());
    }

    /** The revision comes last, so a pod that reports it has read these manifests. */
    private void publish(String yaml) {
        write(folder.resolve("manifests/hermes.yaml"), yaml);
        write(folder.resolve("manifests/manifests.revision"), Long.toString(++revision));
    }

    private Path write(Path file, String text) {
        try {
            Files.createDirectories(file.getParent());
            Path draft = Files.writeString(Files.createTempFile(folder, "draft", ""), text);
            return Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        pods.forEach(HermesProcess::close);
    }
}

package io.hermes.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.testkit.Docs;
import io.hermes.testkit.Ports;
import io.hermes.testkit.Project;
import io.hermes.testkit.Yaml;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows the page on adding a connector: adds its field, generates the CRD, builds its classes and runs Hermes with them. */
class ConnectorPageTest {
    private static final String PAGE = "connectors.md";
    private static final String ROUTE =
            Yaml.route("r", "match: {collectors: [in]}, actions: [{name: a, executorRef: {name: lines}}]");
    private static final String GENERATE = """
            package io.hermes.crds;

            class Generate {
                public static void main(String[] file) throws Exception {
                    Definitions.YAML.writeValue(new java.io.File(file[0]), Definitions.generate(HermesExecutor.class));
                }
            }""";

    @TempDir
    static Path work;

    @BeforeAll
    static void build() throws Exception {
        Path crds = Project.root().resolve("crds/src");
        List<String> sources = new ArrayList<>(
                List.of(GENERATE, Files.readString(crds.resolve("test/java/io/hermes/crds/Definitions.java"))));
        for (String block : Docs.blocks(PAGE, "java")) {
            sources.add(
                    block.startsWith("package ")
                            ? block
                            : Files.readString(crds.resolve("main/java/io/hermes/crds/executor/ExecutorSpec.java"))
                                    .replace("record ExecutorSpec(", "record ExecutorSpec(" + block)
                                    .replace("[has(self.", "[has(self.tcp), has(self."));
        }
        List<String> javac = new ArrayList<>(List.of(
                "-proc:none", "-parameters", "-cp", classPath(), "-d", classes().toString()));
        for (String source : sources) {
            Matcher type = Pattern.compile("(?m)^(?:public |final )*(?:class|record) (\\w+)")
                    .matcher(source);
            assertThat(type.find()).isTrue();
            javac.add(Files.writeString(work.resolve(type.group(1) + ".java"), source)
                    .toString());
        }
        assertThat(ToolProvider.findFirst("javac")
                        .orElseThrow()
                        .run(System.out, System.err, javac.toArray(String[]::new)))
                .isZero();

        Path services = Files.createDirectories(classes().resolve("META-INF/services"));
        for (Matcher row = Pattern.compile("\\| `(io\\.hermes\\S+)` \\| `(\\S+)` \\|")
                        .matcher(Docs.page(PAGE));
                row.find(); ) {
            Files.writeString(services.resolve(row.group(1)), row.group(2));
        }
        Path crd = Files.createDirectories(classes().resolve("crds")).resolve("hermesexecutors.yaml");
        String output = outputOf(java("io.hermes.crds.Generate", crd));
        assertThat(crd).as(output).exists();
    }

    @Test
    void validateRunsItsChecks() throws Exception {
        Path file = Files.writeString(
                work.resolve("wrong.yaml"),
                Yaml.OPEN_COLLECTOR
                        + Yaml.executor("lines", "tcp: {server: nowhere, prefix: '${'}")
                        + ROUTE.replace("name: a,", "name: a, params: {prefx: p},"));

        assertThat(outputOf(java(Main.class.getName(), "validate", file)))
                .contains(
                        "spec.tcp.server: \"nowhere\" is not a server", "spec.tcp.prefix: ", "did you mean \"prefix\"");
    }

    @Test
    void itSendsWhatExplainShows() throws Exception {
        try (var server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            server.setSoTimeout(120_000);
            Path file = Files.writeString(
                    work.resolve("hermes.yaml"),
                    Docs.manifests(PAGE).replace("5170", "" + server.getLocalPort())
                            + Yaml.collector("in", "timer: {every: 200ms, payload: {id: 1}}, event: {type: tick}")
                            + ROUTE);
            Process hermes = java(
                            Main.class.getName(),
                            "run",
                            file,
                            "--data",
                            work.resolve("data"),
                            "--port",
                            Ports.free(),
                            "--admin-port",
                            Ports.free())
                    .redirectOutput(work.resolve("log").toFile())
                    .start();
            try (Socket sender = server.accept()) {
                String line = new String(sender.getInputStream().readAllBytes(), UTF_8);

                assertThat(line).isEqualTo("tick {\"id\":1}\n");
                assertThat(outputOf(java(Main.class.getName(), "explain", file, "-d", "{\"id\":1}")))
                        .contains("sends to lines (tcp)", line);
            } finally {
                hermes.destroyForcibly().waitFor();
            }
        }
    }

    private static Path classes() {
        return work.resolve("classes");
    }

    private static String classPath() {
        return classes() + File.pathSeparator + System.getProperty("java.class.path");
    }

    private static ProcessBuilder java(Object... arguments) {
        var java = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                classPath());
        Stream.of(arguments).map(String::valueOf).forEach(java.command()::add);
        return java.redirectErrorStream(true);
    }

    private static String outputOf(ProcessBuilder command) throws IOException {
        return new String(command.start().getInputStream().readAllBytes(), UTF_8);
    }
}

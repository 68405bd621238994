package io.hermes.e2e.process;

import static io.hermes.testkit.Endpoints.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import io.hermes.testkit.HermesProcess;
import io.hermes.testkit.Ports;
import io.hermes.testkit.Project;
import io.hermes.testkit.Yaml;
import io.hermes.testkit.brokers.Flows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reads the JVM's own log of the classes that it loaded. */
class LoadedKindsTest {
    private static final Map<String, String> CLIENTS = Map.of(
            "kafka",
            "org.apache.kafka.",
            "rocketmq",
            "org.apache.rocketmq.",
            "netty",
            "io.netty.",
            "redis",
            "redis.clients.",
            "email",
            "org.eclipse.angus.mail.smtp.",
            "schema",
            "com.networknt.",
            "http",
            "org.eclipse.jetty.",
            "kubernetes",
            "io.fabric8.kubernetes.client.impl.");

    /** The package that holds the running parts of one kind. */
    private static final Pattern OF_A_KIND =
            Pattern.compile("io\\.hermes\\.(?:connectors|runtime\\.execute)\\.([a-z]+)\\..*");

    @TempDir
    Path folder;

    @Test
    void aRuntimeLoadsOnlyTheKindsThatItUsesAndAnotherOnceAnEditAddsIt() throws IOException {
        String yaml = Flows.flow("in", Flows.WEBHOOK, "log: {}", "");
        Path manifests = Files.writeString(folder.resolve("hermes.yaml"), yaml);
        try (var hermes = new HermesProcess(manifests, folder.resolve("data"))
                .env("JAVA_OPTS", options())
                .start()) {
            hermes.post("/hooks/in", "{}");
            hermes.awaitCount("succeeded", 1);

            assertThat(clients()).isEmpty();
            assertThat(runningKinds()).containsExactly("log");

            Files.writeString(
                    manifests,
                    yaml + Yaml.executor("out", "redis: {url: 'redis://127.0.0.1:" + Ports.free() + "', list: l}"));
            eventually().until(() -> hermes.api("/report").toString().contains("BrokerUnreachable"));

            assertThat(clients()).containsExactly("redis");
            assertThat(runningKinds()).containsExactlyInAnyOrder("log", "redis");
        }
    }

    @Test
    void explainAdmitsAndShowsEveryKindWithoutItsClient() throws Exception {
        Map<String, String> executors = Map.of(
                "kafka", "{bootstrapServers: ['k:9092'], topic: t}",
                "rocketmq", "{nameServers: ['r:9876'], topic: t}",
                "redis", "{url: 'redis://r', stream: t}",
                "email", "{host: smtp.example, from: a@example.com, to: [b@example.com]}",
                "http", "{url: 'http://shop.example'}");
        var yaml = new StringBuilder(Yaml.collector("in", "kafka: {bootstrapServers: ['k:9092'], topics: [t]}"));
        executors.forEach((kind, settings) -> yaml.append(Yaml.executor(kind, kind + ": " + settings))
                .append(Yaml.route(
                        kind, "match: {collectors: [in]}, actions: [{name: a, executorRef: {name: " + kind + "}}]")));
        Path manifests = Files.writeString(folder.resolve("hermes.yaml"), yaml);
        var command = new ProcessBuilder(Project.launcher().toString(), "explain", manifests.toString(), "-d", "{}");
        command.environment().put("JAVA_OPTS", options());

        Process explain = command.redirectErrorStream(true).start();
        String output = new String(explain.getInputStream().readAllBytes(), UTF_8);

        assertThat(explain.waitFor()).as(output).isZero();
        executors.keySet().forEach(kind -> assertThat(output).contains("sends to " + kind + " (" + kind + ")"));
        assertThat(clients()).isEmpty();
        assertThat(loaded())
                .noneMatch(name -> name.matches("io\\.hermes\\.(runtime|connectors)\\..*(Factory|Source|Target)"));
    }

    private String options() {
        return "-XX:TieredStopAtLevel=1 -Xlog:class+load:" + folder.resolve("classes") + ":none";
    }

    private List<String> loaded() throws IOException {
        return Files.readString(folder.resolve("classes"))
                .lines()
                .map(line -> line.split(" ", -1)[0])
                .toList();
    }

    private Set<String> clients() throws IOException {
        List<String> loaded = loaded();
        return Maps.filterValues(CLIENTS, prefix -> loaded.stream().anyMatch(name -> name.startsWith(prefix)))
                .keySet();
    }

    /** The kinds of which more is loaded than the descriptor, the factory and an interface that verifying a factory needs. */
    private List<String> runningKinds() throws IOException {
        return loaded().stream()
                .filter(name -> !name.matches(".*(Kind|Factory|ChatService)"))
                .map(OF_A_KIND::matcher)
                .filter(Matcher::matches)
                .map(kind -> kind.group(1))
                .distinct()
                .toList();
    }
}

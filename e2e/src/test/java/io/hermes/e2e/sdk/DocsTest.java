package io.hermes.e2e.sdk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.client.HermesAgent;
import io.hermes.testkit.Docs;
import io.hermes.testkit.Programs;
import io.hermes.testkit.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DocsTest {
    @TempDir
    Path folder;

    @Test
    void theCurlSessionAndTheConfigFileWork() throws Exception {
        Programs.require("curl");
        Programs.require("jq");
        String route = "match: {eventTypes: [order.paid]}";
        try (Gateway gateway =
                new Gateway(folder, Gateway.route("shipping", route, Gateway.queueSpec("token", "60s"))).start()) {
            var shell = new ProcessBuilder("sh", "-eu", "-c", String.join("", Docs.blocks("queues.md", "sh")));
            shell.environment().put("HERMES", gateway.url());
            shell.environment().put("TOKEN", Gateway.TOKEN);
            String output = new String(
                    shell.redirectErrorStream(true).start().getInputStream().readAllBytes(), UTF_8);

            assertThat(output).contains("accepted", "1200", "{\"stale\":[]}".repeat(2));
            gateway.awaitCount("succeeded", 1);

            Files.writeString(folder.resolve("token"), Gateway.TOKEN);
            String config = Docs.blocks("sdk.md", "yaml").get(0).replace("http://hermes-default:8080", gateway.url());
            try (HermesAgent agent = HermesAgent.builder()
                    .configPath(Files.writeString(folder.resolve("agent.yaml"), config))
                    .build()) {
                assertThat(agent.sendAsync("order.paid", 1).join().isSuccess()).isTrue();
            }
        }
    }

    @Test
    void eachLineOfJavaComesFromCodeThatRuns() throws IOException {
        StringBuilder running = new StringBuilder();
        for (String source : List.of(
                "examples/sdk/src",
                "examples/spring-boot/src",
                "spring-boot-starter/src/test",
                "e2e/src/test/java/io/hermes/e2e/sdk")) {
            try (Stream<Path> files = Files.walk(Project.root().resolve(source))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    running.append(Files.readString(file));
                }
            }
        }
        String code = squeeze(running.toString());

        for (String page : List.of("sdk.md", "outbox.md", "spring-boot.md", "testing-applications.md")) {
            assertThat(Docs.blocks(page, "java").stream().flatMap(String::lines))
                    .isNotEmpty()
                    .filteredOn(line -> !code.contains(squeeze(line)))
                    .isEmpty();
        }
    }

    private static String squeeze(String code) {
        return code.replaceAll("\\s", "");
    }
}

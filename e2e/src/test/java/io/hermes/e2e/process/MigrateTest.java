package io.hermes.e2e.process;

import static io.hermes.testkit.Endpoints.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.testkit.HermesProcess;
import io.hermes.testkit.Postgres;
import io.hermes.testkit.Project;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MigrateTest {
    @TempDir
    private Path folder;

    @AutoClose
    private final Target target = new Target();

    @Test
    void aMigratedStoreHasTheSameEventsIdsAndPendingWork() throws Exception {
        String yaml = Traffic.COLLECTOR
                + Yaml.route("all", "match: {collectors: [in]}, actions: [{name: send, executorRef: {name: out}}]");
        Path manifests =
                Files.writeString(folder.resolve("hermes.yaml"), yaml + Yaml.http("out", target, "suspend: true"));
        Path data = folder.resolve("data");
        String event = "{\"id\": \"a\", \"type\": \"test\"}";
        String postgres = Postgres.shared().newDatabase();
        List<String> migrate =
                List.of(Project.launcher().toString(), "migrate", "--data", data.toString(), "--database", postgres);

        try (var hermes = new HermesProcess(manifests, data).start()) {
            Traffic.post(hermes, event);
            Traffic.post(hermes, "{broken");
            eventually()
                    .until(() -> hermes.api("/events?type=hermes.undecodable")
                                    .path("items")
                                    .size()
                            == 1);
            assertThat(run(migrate)).contains("in use by another Hermes process");
            hermes.stop();

            assertThat(run(migrate)).contains("Copied 3 events");
            Files.writeString(manifests, yaml + Yaml.http("out", target, ""));
            hermes.env("HERMES_DATABASE", postgres).start();

            assertThat(target.await(1)).extracting(Target.Request::text).containsExactly(event);
            assertThat(Traffic.post(hermes, event).body()).contains("duplicate");
            assertThat(hermes.count("undecodable")).isEqualTo(1);
        }
    }

    private static String run(List<String> command) throws IOException {
        return new String(
                new ProcessBuilder(command)
                        .redirectErrorStream(true)
                        .start()
                        .getInputStream()
                        .readAllBytes(),
                UTF_8);
    }
}

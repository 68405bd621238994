package io.hermes.e2e.process;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.e2e.tutorial.TutorialReader;
import io.hermes.e2e.tutorial.TutorialReader.Block;
import io.hermes.testkit.Ports;
import io.hermes.testkit.Programs;
import io.hermes.testkit.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows the laptop's part of docs/tutorial.md. Only the ports differ from the page. */
class TutorialTest {
    private static final String WAREHOUSE = "examples/tutorial/warehouse.py";

    private final int warehousePort = Ports.free();
    private final int port = Ports.free();
    private final int adminPort = Ports.free();
    private final List<Process> terminals = new ArrayList<>();

    @TempDir
    private Path folder;

    @AfterEach
    void closeTerminals() {
        terminals.forEach(process -> process.destroyForcibly().onExit().join());
    }

    @Test
    void eachCommandDoesWhatThePageShows() throws Exception {
        List.of("bash", "curl", "openssl", "python3").forEach(Programs::require);
        copyWarehouse();
        Path calls = folder.resolve("warehouse.log");
        Path log = folder.resolve("hermes.log");
        var reader = new TutorialReader(
                folder, Map.of("HERMES_URL", "http://127.0.0.1:" + adminPort, "JAVA_OPTS", "-XX:TieredStopAtLevel=1"));

        for (Block block : TutorialReader.blocks("On a laptop", this::onFreePorts)) {
            if (block.text().startsWith("python3 ")) {
                terminals.add(reader.start(block.text(), calls));
            } else if (block.text().startsWith("./hermes run ")) {
                terminals.add(reader.start(block.text(), log));
                eventually()
                        .untilAsserted(() -> assertThat(log).content().contains("hooks at http://127.0.0.1:" + port));
            } else if (block.text().contains("curl ")) {
                assertThat(reader.run(block.text())).isEqualTo("{\"id\":\"o-1\",\"status\":\"accepted\"}\n");
                assertThat(reader.run(block.text())).contains("duplicate");
            } else {
                reader.follow(block);
            }
        }

        List<String> lines = Files.readAllLines(calls);
        assertThat(lines)
                .map(line -> line.replaceAll("(\\d+) .*\"(o-\\d)\".*", "$2 $1"))
                .containsExactly("o-1 200", "o-2 500", "o-2 500", "o-2 500", "o-2 200", "o-3 200");
        assertThat(lines.subList(1, 5).stream()
                        .map(line -> line.substring(line.indexOf("Idempotency-Key")))
                        .distinct())
                .hasSize(1);
    }

    private void copyWarehouse() throws IOException {
        Files.createDirectories(folder.resolve("examples/tutorial"));
        Files.writeString(
                folder.resolve(WAREHOUSE),
                Files.readString(Project.root().resolve(WAREHOUSE)).replace("8000", "" + warehousePort));
    }

    private String onFreePorts(String page) {
        return page.replace(":8000", ":" + warehousePort)
                .replace(":8080", ":" + port)
                .replace("./hermes run ", "./hermes run --port " + port + " --admin-port " + adminPort + " ");
    }
}

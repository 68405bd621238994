package io.hermes.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.rules.engine.DeliveryFilter;
import io.hermes.testkit.Postgres;
import io.hermes.testkit.Project;
import io.hermes.testkit.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What each release stored must open, whole, in this version. */
class ReleasedStoresTest extends EngineTest {
    @ParameterizedTest
    @ValueSource(strings = "0.1.0")
    void aStoreAndASpoolOpenAndTheirWorkGoesOn(String release) throws Exception {
        Path kept = Project.root().resolve("runtime/src/test/resources/released/" + release);
        restore(kept);
        clock.set(Instant.parse("2027-01-04T00:00:00Z"));
        target.answer(request -> Target.Answer.of(200, "{\"answer\": 43}"));

        hermes.withSpool()
                .start(Files.readString(kept.resolve("manifests.yaml")).replace("TARGET", target.url()));

        hermes.awaitCount("succeeded", 5);
        assertThat(calls())
                .contains("now:spooled", "now:leased")
                .containsSubsequence("later:chain-1", "now:chain-2", "later:chain-2")
                .hasSize(5);
        assertThat(target.requests()).extracting(Target.Request::text).contains("42 from shop", "43 from shop");
        assertThat(hermes.api("/events?collector=in&status=unmatched").path("items"))
                .hasSize(1);
        assertThat(hermes.count("undecodable")).isEqualTo(1);
        assertThat(hermes.get("/api/v1/events/dead").body()).contains("HTTP 400");
        assertThat(hermes.post("/hooks/in", "{\"events\": [{\"id\": \"done\", \"type\": \"plain\"}]}")
                        .body())
                .contains("duplicate");
        replay("dead", DeliveryFilter.UNFINISHED);
        hermes.awaitCount("succeeded", 6);
    }

    private void restore(Path kept) throws IOException, SQLException {
        try (Stream<Path> files = Files.list(kept.resolve("spool"))) {
            for (Path file : files.toList()) {
                Files.copy(
                        file, Files.createDirectories(folder.resolve("spool")).resolve(file.getFileName()));
            }
        }
        if (store == TestRuntime.Store.SQLITE) {
            Files.copy(kept.resolve(Settings.SQLITE_FILE), folder.resolve(Settings.SQLITE_FILE));
            return;
        }
        String url = Postgres.shared().newDatabase();
        try (Connection connection = DriverManager.getConnection(url);
                Statement sql = connection.createStatement()) {
            sql.execute(Files.readString(kept.resolve("postgres.sql")));
        }
        hermes.on(url);
    }
}

package io.hermes.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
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
import java.time.Duration;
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

    @ParameterizedTest
    @ValueSource(strings = "0.1.0-format-2")
    void unfinishedWorkEndsWithTheCallsThatTheReleaseWouldHaveMade(String release) throws Exception {
        Path kept = Project.root().resolve("runtime/src/test/resources/released/" + release);
        restore(kept);
        // By then the lease has ended and the retry is due.
        clock.set(Instant.parse(Files.readString(kept.resolve("written-at.txt")).strip())
                .plus(Duration.ofHours(2)));
        target.answer(request -> Target.Answer.of(200, "{\"answer\": \"after\"}"));

        hermes.withSpool()
                .start(Files.readString(kept.resolve("manifests.yaml")).replace("TARGET", target.url()));

        hermes.awaitCount("succeeded", 11);
        assertThat(Stream.of("dead", "cancelled", "pending").map(hermes::count)).containsExactly(6L, 1L, 1L);
        assertThat(calls()).doesNotContain("now:blocked", "later:cancelled");
        replay("dead,cancelled", DeliveryFilter.UNFINISHED);
        hermes.awaitCount("succeeded", 19);

        Path recorded = kept.resolve(store == TestRuntime.Store.SQLITE ? "calls-sqlite.txt" : "calls-postgres.txt");
        assertThat(target.requests())
                .map(ReleasedStoresTest::asRecorded)
                .containsExactlyInAnyOrderElementsOf(Files.readAllLines(recorded));
        assertThat(calls())
                .containsSubsequence("later:ahead", "now:behind", "later:behind")
                .containsSubsequence("now:blocker", "later:blocker", "now:blocked", "later:blocked")
                .containsSubsequence("spare:diverted", "later:diverted");
    }

    /** The executor, the event's id, the idempotency key and the start of the body's hash. */
    private static String asRecorded(Target.Request request) {
        return "%s:%s %s %.12s"
                .formatted(
                        request.uri().getPath().substring(1),
                        request.eventId(),
                        request.header("Idempotency-Key"),
                        Hashing.sha256().hashBytes(request.body()));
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

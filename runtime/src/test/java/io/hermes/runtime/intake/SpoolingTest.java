package io.hermes.runtime.intake;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.runtime.TestRuntime;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.Postgres;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A lock on the events' table makes commits slow, and lets them land once it is released. */
class SpoolingTest {
    private static final String SEND = "actions: [{name: send, executorRef: {name: out}}]";

    @TempDir
    private Path folder;

    @TempDir
    private Path inbox;

    @AutoClose
    private final Target target = new Target();

    @AutoClose
    private TestRuntime hermes;

    @AutoClose
    private Connection blocker;

    @BeforeEach
    void startAndBlock() throws SQLException {
        String database = Postgres.shared().newDatabase();
        hermes = new TestRuntime(folder)
                .on(database)
                .withSpool()
                .start(Yaml.collector("in", "webhook: {verify: {type: None}}, event: {type: '${payload.type}'}")
                        + Yaml.collector("drop", "file: {directory: '" + inbox + "', mode: Lines}")
                        + Yaml.http("out", target, "")
                        + Yaml.route("plain", "match: {eventTypes: [plain, drop]}, " + SEND)
                        + Yaml.route("ordered", "match: {eventTypes: [ordered]}, ordering: {key: k}, " + SEND)
                        + Yaml.route("pairs", "match: {eventTypes: [half]}, gather: {maxSize: 2, atMost: 1h}, " + SEND)
                        + Yaml.route(
                                "ordered-pairs",
                                "match: {eventTypes: [ordered-half]}, gather: {maxSize: 2, atMost: 1h}, ordering: {key: k}, "
                                        + SEND)
                        + Yaml.route(
                                "timeout",
                                "match: {eventTypes: [created]}, cancelOn: {key: k, eventTypes: [paid]}, " + SEND)
                        + Yaml.route("awaited", "match: {eventTypes: [awaited]}, respondAfter: Delivered, " + SEND));
        blocker = DriverManager.getConnection(database);
        blocker.setAutoCommit(false);
        try (Statement sql = blocker.createStatement()) {
            sql.execute("LOCK hermes_events IN SHARE MODE");
        }
    }

    @Test
    void aCommitThatLandsAfterItsEventWasSpooledMakesNoSecondEvent() throws SQLException {
        JsonNode answer = Endpoints.json(hermes.post("/hooks/in", "{\"type\": \"plain\"}"));
        assertThat(answer.path("status").asText()).isEqualTo("spooled");

        blocker.rollback();

        eventually().until(() -> spooledBytes() == 0);
        hermes.awaitCount("pending", 0);
        assertThat(hermes.count("succeeded")).isOne();
        assertThat(target.requests())
                .extracting(Target.Request::eventId)
                .containsExactly(answer.path("id").asText());
    }

    @Test
    void aSpooledEventJoinsOneGroupUnlessItsRouteIsOrdered() throws SQLException {
        for (String id : List.of("first", "first", "second")) {
            assertThat(hermes.post("/hooks/in", "{\"type\": \"half\"}", "Idempotency-Key", id)
                            .body())
                    .contains("spooled");
        }
        assertThat(hermes.post("/hooks/in", "{\"type\": \"ordered-half\"}").statusCode())
                .isEqualTo(503);
        blocker.rollback();

        hermes.awaitCount("succeeded", 2);
        assertThat(target.requests()).extracting(Target.Request::eventId).containsExactly("second");
        assertThat(hermes.api("/events/first").at("/groups/0/members").findValuesAsText("id"))
                .containsExactly("first", "second");
    }

    @Test
    void aSpooledEventCancelsOneThatWasSpooledAfterIt() throws SQLException {
        for (String type : List.of("paid", "created")) {
            assertThat(hermes.post("/hooks/in", "{\"type\": \"" + type + "\"}").body())
                    .contains("spooled");
        }

        blocker.rollback();

        hermes.awaitCount("cancelled", 1);
        assertThat(target.requests()).isEmpty();
    }

    @Test
    void aSpooledRepeatIsKeptCountedAndAlerted() throws SQLException {
        for (int n = 1; n <= 2; n++) {
            assertThat(hermes.post("/hooks/in", "{\"type\": \"plain\", \"n\": " + n + "}", "Idempotency-Key", "o")
                            .body())
                    .contains("spooled");
        }

        blocker.rollback();

        eventually()
                .until(() ->
                        hermes.api("/events?type=hermes.repeat").path("items").size() == 1);
        assertThat(hermes.api("/events/o").path("repeats")).hasSize(1);
        assertThat(hermes.get("/metrics").body()).contains("expected=\"false\",kept=\"true\"} 1");
    }

    @Test
    void orderedAwaitedAndPolledEventsNeverSpool() throws IOException, SQLException {
        Files.writeString(inbox.resolve("log"), "line\n");

        assertThat(hermes.post("/hooks/in", "{\"type\": \"ordered\"}").statusCode())
                .isEqualTo(503);
        assertThat(hermes.post("/hooks/in", "{\"type\": \"awaited\"}").statusCode())
                .isEqualTo(503);
        eventually().until(() -> hermes.api("/report").toString().contains("StoreUnavailable"));
        assertThat(spooledBytes()).isZero();

        blocker.rollback();
        eventually()
                .until(() -> target.requests().stream()
                        .anyMatch(request -> request.text().equals("line")));
    }

    private double spooledBytes() {
        return hermes.get("/metrics")
                .body()
                .lines()
                .filter(line -> line.startsWith("hermes_spool_bytes "))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.indexOf(' '))))
                .findFirst()
                .orElseThrow();
    }
}

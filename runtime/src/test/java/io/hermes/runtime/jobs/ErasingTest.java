package io.hermes.runtime.jobs;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.runtime.EngineTest;
import io.hermes.runtime.StoredBytes;
import io.hermes.runtime.TestRuntime;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;

/** Sends marked events to a target that echoes, erases them, and searches the store. */
abstract class ErasingTest extends EngineTest {
    static final String MARK = "QZXWANN";
    static final String PRIVATE = "'note': '" + MARK + "'";
    static final String ANN = "{\"id\": \"ann\", \"note\": \"" + MARK + "\"}";
    static final String BOB = "{\"id\": \"bob\"}";
    static final String WHOLE_ENVELOPE = TO_OUT.replace("name: send,", "name: send, body: {json: '${envelope}'},");
    static final String CHAIN = Yaml.route(
            "all",
            "match: {collectors: [in]}, actions: [{name: first, executorRef: {name: batch}}, {name: second, executorRef: {name: out}}]");

    @BeforeEach
    void echo() {
        target.answer(request -> Target.Answer.of(200, request.text()));
    }

    static String splitting(String split) {
        return Yaml.collector(
                "in", "webhook: {verify: {type: None}}, event: {id: '${payload.id}'}, split: '" + split + "'");
    }

    void post(String... items) {
        hermes.post("/hooks/in", "{\"shop\": \"s1\", \"items\": [" + String.join(", ", items) + "]}");
    }

    static JsonNode job(TestRuntime pod, String path, String filter) {
        String id = pod.api(path, "{\"filter\": {" + filter.replace('\'', '"') + "}}")
                .path("id")
                .asText();
        return eventually()
                .until(
                        () -> pod.api("/jobs/" + id),
                        job -> job.path("state").asText().equals("done"));
    }

    void erase(String id) {
        assertThat(job(hermes, "/erasures", "'id': '" + id + "'")
                        .path("changed")
                        .asInt())
                .isOne();
    }

    void assertGone() throws Exception {
        hermes.close();
        assertThat(StoredBytes.find(MARK, StoredBytes.ofFiles(folder))).isEmpty();
        assertThat(StoredBytes.find(MARK, StoredBytes.ofRows(hermes.jdbcUrl()))).isEmpty();
    }

    void execute(String statement) throws SQLException {
        try (Connection connection = DriverManager.getConnection(hermes.jdbcUrl());
                var sql = connection.createStatement()) {
            sql.executeUpdate(statement);
        }
    }

    UUID ref(String id) {
        return UUID.fromString(hermes.api("/events/" + id).path("ref").asText());
    }
}

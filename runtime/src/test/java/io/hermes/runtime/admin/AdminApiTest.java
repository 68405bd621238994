package io.hermes.runtime.admin;

import static io.hermes.testkit.Endpoints.ADMIN_TOKEN;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.runtime.TestRuntime;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.Yaml;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Who may call what, and that the API is as its document says. */
class AdminApiTest {
    private static final String VIEWER = "the-token-of-a-viewer";
    private static final Map<String, String> BODIES = Map.of(
            "/explain", "{'event': 'e1'}",
            "/diff", "{'manifests': '', 'prune': true}",
            "/send", "{'collector': 'in', 'body': 'eyJpZCI6ICJlMSJ9'}",
            "/replays", "{'filter': {'id': 'none'}}",
            "/cancellations", "{'filter': {'id': 'none'}, 'dryRun': true}",
            "/erasures", "{'filter': {'id': 'none'}}");

    private static TestRuntime hermes;
    private static OpenApi described;
    private static String job;
    private static JsonNode repeated;

    private static String manifests(String viewerToken) {
        return Yaml.OPEN_COLLECTOR
                + Yaml.secret("tokens", "support", viewerToken)
                + Yaml.resource(
                        "HermesRuntime",
                        "default",
                        "database: {sqlite: {}}, admin: {tokens: [{name: support, role: Viewer, secretRef: {name: tokens, key: support}},"
                                + " {name: unset, role: Operator, secretRef: {name: tokens, key: missing}}]}")
                + Yaml.executor("log", "log: {}")
                + Yaml.executor("held", "log: {}, suspend: true")
                + Yaml.route(
                        "all",
                        "match: {collectors: [in]}, actions: [{name: first, executorRef: {name: log}}, {name: second, executorRef: {name: held}}]");
    }

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        hermes = new TestRuntime(folder).start(manifests(VIEWER));
        described = OpenApi.parse(hermes.get("/api/v1/openapi.yaml").body());
        hermes.post("/hooks/in", "{\"id\": \"e1\"}");
        hermes.post("/hooks/in", "{\"id\": \"twice\"}");
        hermes.post("/hooks/in", "{\"id\": \"twice\", \"n\": 2}");
        repeated = hermes.api("/events/twice");
        job = hermes.api("/replays", "{\"filter\": {}}").path("id").asText();
        Endpoints.eventually()
                .until(() -> hermes.api("/events/e1").path("attempts").size() == 1);
    }

    @AfterAll
    static void stop() {
        hermes.close();
    }

    private static HttpResponse<String> call(String url, String method, String body, String token) throws Exception {
        var request = HttpRequest.newBuilder(URI.create(url))
                .method(method, HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')));
        if (token != null) {
            request.header("Authorization", "Bearer " + token);
        }
        return Endpoints.HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    private static HttpResponse<String> call(String server, OpenApi.Operation operation, String token)
            throws Exception {
        String path = operation
                .path()
                .replace("{ref}", repeated.path("ref").asText())
                .replace("{repeat}", repeated.at("/repeats/0/ref").asText())
                .replace("collectors/{name}", "collectors/in")
                .replace("routes/{name}", "routes/all")
                .replace("executors/{name}", "executors/log")
                .replace("{id}", job);
        String body = operation.path().endsWith("{name}/explain") ? "{'body': '{}'}" : BODIES.getOrDefault(path, "");
        return call(server + "/api/v1" + path, operation.method(), body, token);
    }

    @Test
    void everyOperationAnswersAsItsDocumentSays() throws Exception {
        assertThat(described.operations()).hasSizeGreaterThan(15);
        for (OpenApi.Operation operation : described.operations()) {
            HttpResponse<String> answer = call(hermes.adminUrl(), operation, ADMIN_TOKEN);
            assertThat(answer.statusCode())
                    .as("%s: %s", operation.path(), answer.body())
                    .isLessThan(300);
            JsonNode schema = described.answerSchema(operation, answer.statusCode());
            if (!schema.isMissingNode()) {
                described.check(operation.path(), Endpoints.json(answer), schema);
            }
        }
    }

    @Test
    void withoutAKnownTokenNothingIsReadable() throws Exception {
        for (OpenApi.Operation operation : described.operations()) {
            for (String token : new String[] {null, "", ADMIN_TOKEN + "x", ADMIN_TOKEN.substring(1)}) {
                assertThat(call(hermes.adminUrl(), operation, token).statusCode())
                        .as(operation.path())
                        .isEqualTo(401);
            }
        }
    }

    @Test
    void aViewerReadsEverythingAndChangesNothing() throws Exception {
        int jobs = hermes.api("/jobs").path("items").size();

        for (OpenApi.Operation operation : described.operations()) {
            assertThat(call(hermes.adminUrl(), operation, VIEWER).statusCode())
                    .as(operation.path())
                    .isEqualTo(operation.needsOperator() ? 403 : 200);
        }

        assertThat(hermes.api("/jobs").path("items")).hasSize(jobs);
    }

    @Test
    void aNamedTokenChangesWithItsSecret() throws Exception {
        String whoami = hermes.adminUrl() + "/api/v1/whoami";
        hermes.apply(manifests("the-rotated-token"));
        try {
            assertThat(call(whoami, "GET", "", VIEWER).statusCode()).isEqualTo(401);
            assertThat(call(whoami, "GET", "", "the-rotated-token").body())
                    .startsWith("{\"name\":\"support\",\"role\":\"Viewer\"");
        } finally {
            hermes.apply(manifests(VIEWER));
        }
    }

    @Test
    void theHooksPortServesNoAdminPath() throws Exception {
        for (OpenApi.Operation operation : described.operations()) {
            assertThat(call(hermes.url(), operation, ADMIN_TOKEN).statusCode())
                    .as(operation.path())
                    .isEqualTo(404);
        }
        for (String path :
                new String[] {"/", "/js/app.js", "/metrics", "/livez", "/readyz", "/healthz", "/api/v1/openapi.yaml"}) {
            assertThat(call(hermes.url() + path, "GET", "", ADMIN_TOKEN).statusCode())
                    .as(path)
                    .isEqualTo(404);
            assertThat(call(hermes.adminUrl() + path, "GET", "", null).statusCode())
                    .as(path)
                    .isEqualTo(200);
        }
    }

    @Test
    void onlyTheConsolesOwnFilesAreServed() {
        assertThat(hermes.get("/").headers().firstValue("Content-Security-Policy"))
                .get()
                .asString()
                .startsWith("default-src 'none'");
        for (String path : new String[] {
            "/js/../../io/hermes/runtime/admin/health.sql", "/js/%2e%2e/index.html", "/js/", "/nothing.js"
        }) {
            assertThat(hermes.get(path).statusCode()).as(path).isEqualTo(404);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            GET  | /events?status=failed  | ``                                          | 400 | use one of dead, pending
            GET  | /events?stauts=dead    | ``                                          | 400 | "stauts" is not a known filter
            GET  | /events?since=recently | ``                                          | 400 | an age such as 30m
            GET  | /events?repeated=no    | ``                                          | 400 | write true
            GET  | /events/e1/repeats/x/body | ``                                       | 404 | no repeat with this ref
            GET  | /events?limit=0        | ``                                          | 400 | from 1 to 1000
            GET  | /events?cursor=2       | ``                                          | 400 | cursor is "2"
            GET  | /events?key=%00        | ``                                          | 400 | NUL
            GET  | /events/unknown        | ``                                          | 404 | no stored event
            GET  | /series?window=2h      | ``                                          | 400 | 15m, 1h
            GET  | /replays               | ``                                          | 405 | use POST
            POST | /replays               | ``                                          | 400 | one JSON object
            POST | /replays               | {'filter':                                  | 400 | not valid JSON
            POST | /replays               | {}                                          | 400 | filter is missing
            POST | /replays               | {'filter': {}, 'dry_run': true}             | 400 | unknown field "dry_run"
            POST | /replays               | {'filter': {}, 'rate': 0}                   | 400 | 1 to 10000
            POST | /replays               | {'filter': {'status': ['dead']}}            | 400 | filter.status has the wrong type
            POST | /erasures              | {'filter': {}}                              | 400 | would erase every event
            POST | /erasures              | {'filter': {'collector': 'in', 'key': ''}}  | 400 | key is empty
            POST | /send                  | {'collector': 'inn'}                        | 404 | "inn"
            POST | /diff                  | {'manifests': '{kind: HermesRoute, apiVersion: hermes.io/v1alpha1}'} | 400 | spec
            """)
    void aWrongCallIsToldWhatWouldWork(String method, String path, String body, int status, String detail)
            throws Exception {
        HttpResponse<String> answer = call(hermes.adminUrl() + "/api/v1" + path, method, body, ADMIN_TOKEN);

        assertThat(Endpoints.json(answer).path("detail").asText()).contains(detail);
        assertThat(answer.statusCode()).isEqualTo(status);
    }
}

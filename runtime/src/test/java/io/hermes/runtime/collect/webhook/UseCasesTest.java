package io.hermes.runtime.collect.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.event.Json;
import io.hermes.rules.manifest.Manifests;
import io.hermes.rules.webhook.Webhook;
import io.hermes.rules.webhook.WebhookRequest;
import io.hermes.runtime.TestRuntime;
import io.hermes.testkit.Corpus;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.Project;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The examples and providers' real payloads, from a signed request to the target, through a whole runtime. */
class UseCasesTest {
    private static final Target TARGET = new Target();
    private static final String JSON = "application/json";

    private static TestRuntime hermes;
    private static Rules rules;
    private static Manifests manifests;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        var yaml = new StringBuilder();
        for (String example : List.of("callbacks", "alertmanager", "github-ci")) {
            try (Stream<Path> files =
                    Files.list(Project.root().resolve("examples").resolve(example))) {
                for (Path file :
                        files.filter(file -> file.toString().endsWith(".yaml")).toList()) {
                    yaml.append("---\n")
                            .append(Files.readString(file).replaceAll("http://(\\w+)\\.example", TARGET.url() + "/$1"));
                }
            }
        }
        yaml.append(Yaml.secret("samples", "key", "sample-key"));
        for (String type : List.of("Stripe", "Slack", "Bearer")) {
            yaml.append(Yaml.collector(
                    type.toLowerCase(Locale.ROOT),
                    "webhook: {verify: {type: " + type + ", secretRefs: [{name: samples, key: key}]}}"));
        }
        yaml.append(Yaml.http("samples", TARGET, ""))
                .append(
                        Yaml.route(
                                "samples",
                                "match: {collectors: [stripe, slack, bearer]}, actions: [{name: a, executorRef: {name: samples}}]"));
        rules = Rules.parse(yaml.toString());
        manifests = Manifests.parse("examples", yaml.toString());
        TARGET.answer(request -> Target.Answer.of(
                200,
                request.uri().getPath().startsWith("/slack")
                        ? "ok"
                        : "{\"id\": 7, \"number\": \"R-1\", \"errcode\": 0}"));
        hermes = new TestRuntime(folder).start(yaml.toString());
    }

    @AfterAll
    static void stop() {
        hermes.close();
        TARGET.close();
    }

    private static WebhookRequest signed(String collector, String contentType, byte[] body, Instant at) {
        return new Webhook(rules.collector(collector).orElseThrow(), manifests.secrets())
                .sign(WebhookRequest.of("POST", "/hooks/" + collector, Map.of("Content-Type", contentType), body), at);
    }

    private static HttpResponse<String> send(WebhookRequest request, byte[] body, String... more) {
        List<String> headers = new ArrayList<>(List.of(more));
        request.headers().forEach((name, value) -> headers.addAll(List.of(name, value)));
        return hermes.post(request.target(), body, headers.toArray(String[]::new));
    }

    private static JsonNode send(String collector, String contentType, String body, String... more) {
        WebhookRequest request = signed(collector, contentType, body.getBytes(UTF_8), Instant.now());
        HttpResponse<String> answer = send(request, request.body(), more);
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
        return Endpoints.json(answer);
    }

    private static List<Target.Request> at(String path) {
        return TARGET.requests().stream()
                .filter(request -> request.uri().getPath().startsWith(path))
                .toList();
    }

    private static Target.Request arrival(String path) {
        return Endpoints.eventually()
                .until(() -> at(path), found -> !found.isEmpty())
                .get(0);
    }

    private static void assertRouted(String id, String type) {
        Endpoints.eventually()
                .untilAsserted(() -> assertThat(at("/samples"))
                        .map(request -> request.eventId() + " " + request.header("Hermes-Event-Type"))
                        .contains(id + " " + type));
    }

    @Test
    void threeProvidersCallBackAndAPaymentRunsItsChain() {
        send("payments", JSON, """
                {"id": "evt_1", "type": "payment_intent.succeeded",
                 "data": {"object": {"amount": 900000, "currency": "cny", "metadata": {"order": "A-7"}}}}""");
        send("logistics", JSON, "{\"tracking\": \"SF1\", \"state\": \"out\", \"at\": 1}");
        send("sms", "application/x-www-form-urlencoded", "MessageSid=SM1&MessageStatus=failed&To=%2B15550100");

        assertThat(arrival("/shop/api/orders/A-7/notices").text()).contains("Your receipt is R-1");
        assertThat(arrival("/ledger").text()).contains("\"reservation\":7");
        assertThat(arrival("/robot").text()).contains("Order A-7 paid 9000.00");
        assertThat(arrival("/shop/api/parcels/SF1").eventId()).isEqualTo("SF1/out/1");
        assertThat(arrival("/shop/api/unreachable-numbers").text()).isEqualTo("{\"number\":\"+15550100\"}");
    }

    @Test
    void aPushStartsABuild() {
        send("github", JSON, """
                {"ref": "refs/heads/main", "after": "abc", "repository": {"name": "shop", "full_name": "example/shop"}}""", "X-GitHub-Event", "push");

        assertThat(arrival("/ci/api/pipelines/shop/builds").header("Authorization"))
                .isEqualTo("Bearer ci-example");
    }

    @Test
    void twoThousandAlertsBecomeAFewDigestsThatNameThemAll() {
        for (int group = 0; group < 20; group++) {
            List<?> alerts = IntStream.range(100 * group, 100 * group + 100)
                    .mapToObj(i -> Map.of(
                            "status",
                            "firing",
                            "fingerprint",
                            "f" + i,
                            "startsAt",
                            "now",
                            "labels",
                            Map.of("alertname", "Storm" + i)))
                    .toList();
            send("alertmanager", JSON, Json.text(Map.of("alerts", alerts)));
        }

        Endpoints.eventually()
                .until(
                        () -> at("/slack").stream()
                                .mapToInt(digest -> digest.text().split("Storm", -1).length - 1)
                                .sum(),
                        named -> named == 2000);
        assertThat(at("/slack")).hasSizeLessThan(12);
    }

    @Test
    void stripesEventsRouteWithTheirIdAndType() throws IOException {
        for (Path file : Corpus.jsonFiles("stripe")) {
            var event = (ObjectNode) Endpoints.JSON.readTree(file.toFile());
            send("stripe", JSON, event.put("id", "evt_" + file.getFileName()).toString());

            assertRouted(
                    "evt_" + file.getFileName(), file.getFileName().toString().replace(".json", ""));
        }
    }

    @Test
    void slacksEventsRouteWithTheirIdAndTypeAndItsChallengeIsAnswered() throws IOException {
        for (Path file : Corpus.jsonFiles("slack")) {
            JsonNode event = Endpoints.JSON.readTree(file.toFile());
            JsonNode answer = send("slack", JSON, Files.readString(file));

            if (event.has("challenge")) {
                assertThat(answer.path("challenge")).isEqualTo(event.path("challenge"));
            } else {
                assertRouted(
                        event.path("event_id").asText(answer.path("id").asText()),
                        event.path("event").path("type").asText());
            }
        }
    }

    @Test
    void alertmanagersGroupsRouteAsAlerts() throws IOException {
        for (String status : List.of("firing", "resolved")) {
            JsonNode answer = send(
                    "alertmanager",
                    JSON,
                    Files.readString(Corpus.path("alertmanager/alertmanager_" + status + ".json")));

            assertThat(answer.at("/events/0/id").asText())
                    .startsWith("something_happened/2019-")
                    .endsWith("/" + status);
            Endpoints.eventually()
                    .untilAsserted(() -> assertThat(at("/slack"))
                            .anyMatch(digest -> digest.text().matches(".* " + status + "\\*.*something_happened.*")));
        }
    }

    @Test
    void aCloudEventRoutesWithItsIdAndTypeAndIsTheSameEventInEveryMode() throws IOException {
        String event = Files.readString(Corpus.path("cloudevents/json/json_data.json"));

        assertThat(send("bearer", "application/cloudevents+json", event)
                        .path("status")
                        .asText())
                .isEqualTo("accepted");
        assertRouted("1", "mock.test");
        assertThat(send("bearer", "application/cloudevents-batch+json", "[" + event + "]")
                        .at("/events/0/status")
                        .asText())
                .isEqualTo("duplicate");
        assertThat(List.of("http://localhost/source", "elsewhere"))
                .map(source -> send(
                                "bearer",
                                JSON,
                                "{}",
                                "ce-specversion",
                                "1.0",
                                "ce-id",
                                "1",
                                "ce-type",
                                "mock.test",
                                "ce-source",
                                source)
                        .path("status")
                        .asText())
                .containsExactly("duplicate", "accepted");
    }

    @Test
    void staleTimestampsAndAlteredBodiesGet401AndBrokenJsonGets400() {
        byte[] body = "{\"id\": \"evt_9\"".getBytes(UTF_8);
        for (String collector : List.of("stripe", "slack", "logistics")) {
            WebhookRequest fresh = signed(collector, JSON, body, Instant.now());

            assertThat(List.of(
                            send(signed(collector, JSON, body, Instant.now().minusSeconds(600)), body),
                            send(fresh, "{}".getBytes(UTF_8)),
                            send(fresh, body)))
                    .map(HttpResponse::statusCode)
                    .containsExactly(401, 401, 400);
        }
        hermes.awaitCount("undecodable", 3);
    }
}

package io.hermes.runtime.intake;

import static io.hermes.testkit.Endpoints.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.rules.event.Json;
import io.hermes.runtime.EngineTest;
import io.hermes.runtime.store.RepeatRows;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.Statements;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.Project;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which events that share an id are one, and what becomes of a duplicate with another body. */
class DuplicatesTest extends EngineTest {
    private static final String OPEN = "webhook: {verify: {type: None}}";
    private static final String BY_ID = OPEN + ", event: {id: '${payload.id}'}";

    private void startWith(String collector) {
        hermes.start(Yaml.collector("in", collector) + TO_OUT + out(""));
    }

    private JsonNode post(String json, String... headers) {
        return Endpoints.json(hermes.post("/hooks/in", json.replace('\'', '"'), headers));
    }

    private String status(String json, String... headers) {
        JsonNode answer = post(json, headers);
        return answer.has("events")
                ? String.join(",", answer.findValuesAsText("status"))
                : answer.path("status").asText();
    }

    private List<String> repeats(String id) {
        return hermes.api("/events/" + id).path("repeats").findValuesAsText("text");
    }

    private String firstRepeat(String id) {
        JsonNode trace = hermes.api("/events/" + id);
        return "/events/" + trace.path("ref").asText() + "/repeats/"
                + trace.at("/repeats/0/ref").asText();
    }

    private int stored(String query) {
        return hermes.api("/events?" + query).path("items").size();
    }

    private long rows(String table) {
        Statement count = new Statements(EngineTest.class, "tests.sql").get("count-" + table);
        return hermes.hermes()
                .database()
                .read(sql -> sql.first(count, Params.none(), row -> row.getLong(1)))
                .orElseThrow();
    }

    @Test
    void theSameIdWithAnotherTypeIsAnotherEvent() {
        start(TO_OUT + out(""));

        assertThat(Stream.of("created", "paid", "created", "paid").map(type -> send("o", "'type': '" + type + "'")))
                .containsExactly("accepted", "accepted", "duplicate", "duplicate");

        hermes.awaitCount("succeeded", 2);
        assertThat(calls()).containsExactly("out:o", "out:o");
        assertThat(stored("id=o")).isEqualTo(2);
        assertThat(stored("repeated=true")).isZero();
    }

    @Test
    void anIdDeduplicatesForAsLongAsItsOwnEventIsKept() {
        start("");
        List<String> types = List.of("'type': 'a'", "'type': 'b'", "'type': 'c'");
        for (String type : types) {
            send("o", type);
            clock.advance(Duration.ofDays(2));
        }

        for (int gone = 1; gone < 3; gone++) {
            int left = 3 - gone;
            clock.advance(Duration.ofDays(2));
            eventually().until(() -> stored("id=o") == left);
            assertThat(types.subList(gone, 3)).allMatch(type -> send("o", type).equals("duplicate"));
        }
        assertThat(send("o", types.get(0))).isEqualTo("unmatched");

        clock.advance(Duration.ofDays(8));
        eventually().until(() -> stored("id=o") == 0 && rows("namesakes") == 0);
    }

    @Test
    void aRetryStaysADuplicateWhenItsCollectorLearnsToNameTypes() {
        startWith(BY_ID);
        post("{'id': 'o', 'type': 'created'}");

        apply(TO_OUT + out(""));

        assertThat(status("{'id': 'o', 'type': 'created'}")).isEqualTo("duplicate");
        assertThat(status("{'id': 'o', 'type': 'paid'}")).isEqualTo("accepted");
    }

    @Test
    void anUndecodableEventIsNeitherRepeatedNorARepeat() {
        start(TO_OUT + out(""));

        assertThat(List.of(send("o", "'priority': 'x'"), send("o"), send("o", "'priority': 'y'")))
                .containsExactly("400", "accepted", "400");
        assertThat(stored("repeated=true")).isZero();
    }

    @Test
    void aRepeatIsKeptShownCountedAndAlertedButNotDelivered() {
        start(TO_OUT + out(""));
        send("other");
        post("{'id': 'o', 'n': 1}");

        assertThat(post("{'id': 'o', 'n': 1}").has("detail")).isFalse();
        for (int i = 0; i < 2; i++) {
            assertThat(post("{'id': 'o', 'n': 2}").toString()).contains("duplicate", "another body", "It is kept");
        }

        assertThat(repeats("o")).containsExactly("{\"id\": \"o\", \"n\": 2}");
        assertThat(hermes.get("/api/v1" + firstRepeat("o") + "/body").body()).contains("\"n\": 2");
        assertThat(hermes.api("/events?repeated=true").findValuesAsText("id")).containsExactly("o");
        assertThat(hermes.api("/groups?repeated=true").at("/items/0/count").asInt())
                .isEqualTo(1);
        assertThat(hermes.get("/metrics").body())
                .contains("hermes_repeats_total{collector=\"in\",expected=\"false\",kept=\"true\"} 2");
        eventually().until(() -> stored("type=hermes.repeat") == 1);
        awaitRest();
        assertThat(calls()).containsExactlyInAnyOrder("out:other", "out:o");
    }

    @Test
    void aSenderThatWaitsIsNotToldThatItsRepeatWasDelivered() {
        start(out("") + TO_OUT.replace("match:", "respondAfter: Delivered, match:"));

        assertThat(List.of(send("o", "'n': 1"), send("o", "'n': 1"), send("o", "'n': 2")))
                .containsExactly("delivered", "delivered", "duplicate");
    }

    @Test
    void aRepeatIsSentOnceAndOnRecord() {
        start(TO_OUT + out(""));
        send("o", "'n': 1");
        send("o", "'n': 2");
        awaitRest();
        String repeat = firstRepeat("o");

        JsonNode sent = hermes.api(repeat + "/send", "{}");

        assertThat(target.await(2).get(1).text()).contains("\"n\": 2");
        assertThat(hermes.api(repeat + "/send", "{}").path("status").asInt()).isEqualTo(409);
        assertThat(hermes.api("/events/" + sent.at("/parent/ref").asText()).at("/repeats/0/sentAs"))
                .isEqualTo(sent.path("ref"));
        assertThat(hermes.api("/jobs").findValuesAsText("kind")).containsExactly("repeat");
        assertThat(send("o", "'n': 2")).isEqualTo("duplicate");
        assertThat(stored("id=o")).isEqualTo(2);
    }

    @Test
    void repeatsOfOneCommitAreKeptUpToTheBoundAndCountedBeyond() {
        startWith(BY_ID + ", split: payload.rows");

        JsonNode answer = post(IntStream.rangeClosed(0, RepeatRows.MOST + 3)
                .mapToObj(n -> "{'id': 'o', 'n': " + n + "}")
                .collect(Collectors.joining(",", "{'rows': [", "]}")));

        assertThat(answer.findValuesAsText("detail"))
                .filteredOn(detail -> detail.contains("not kept"))
                .hasSize(3);
        assertThat(repeats("o")).hasSize(RepeatRows.MOST).startsWith("{\"id\":\"o\",\"n\":1}");
        assertThat(hermes.api("/events/o").path("repeatsNotKept").asInt()).isEqualTo(3);
    }

    @Test
    void repeatsAreBoundedInBytesButTheFirstIsAlwaysKept() {
        start("");
        send("o");

        send("o", "'pad': '" + "x".repeat(RepeatRows.MOST_BYTES) + "'");
        send("o", "'n': 2");

        assertThat(repeats("o")).hasSize(1);
        assertThat(hermes.api("/events/o").path("repeatsNotKept").asInt()).isEqualTo(1);
    }

    @Test
    void aSplitsRepeatIsSentWithItsOwnEnvelopeButWithoutItsSiblings() {
        hermes.start(Yaml.collector("in", BY_ID + ", split: payload.rows")
                + out("")
                + TO_OUT.replace(
                        "name: send,",
                        "name: send, body: {text: '${envelope.batch} ${size(envelope.rows)} ${payload.n}'},"));
        post("{'batch': 'one', 'rows': [{'id': 'o', 'n': 1}]}");
        post("{'batch': 'two', 'rows': [{'id': 'o', 'n': 2}]}");

        JsonNode sent = hermes.api(firstRepeat("o") + "/send", "{}");

        assertThat(sent.path("warning").asText()).contains("envelope is reduced");
        assertThat(sent.at("/envelope/text").asText()).contains("[{\"id\":\"o\",\"n\":2}]");
        assertThat(target.await(2)).map(Target.Request::text).containsExactlyInAnyOrder("one 1 1", "two 1 2");
    }

    @Test
    void aBatchIsJudgedInItsOrderAndEveryBodyLeavesUnderAnIdOfItsOwn() {
        hermes.start(Yaml.collector("in", OPEN)
                + TO_OUT
                + Yaml.executor("out", "http: {url: '" + target.url() + "/out', cloudEvents: Binary}"));
        String batch = Stream.of("a 1", "b 2", "b 3", "a 1")
                .map(each -> "{'specversion': '1.0', 'id': 'o', 'source': 's', 'type': '%s', 'data': %s}"
                        .formatted((Object[]) each.split(" ", 2)))
                .collect(Collectors.joining(",", "[", "]"));

        assertThat(status(batch, "Content-Type", "application/cloudevents-batch+json"))
                .isEqualTo("accepted,accepted,duplicate,duplicate");

        String repeated =
                hermes.api("/events?repeated=true&type=b").at("/items/0/ref").asText();
        assertThat(repeats(repeated)).containsExactly("3");
        hermes.api(firstRepeat(repeated) + "/send", "{}");
        assertThat(target.await(3))
                .map(request -> request.header("ce-id"))
                .contains("o")
                .doesNotHaveDuplicates();
    }

    @Test
    void actionsWithDifferentBodiesSendCloudEventsWithDifferentIdsThatRetriesKeep() {
        target.answer(503);
        start(
                Yaml.executor("out", "http: {url: '" + target.url() + "/out', cloudEvents: Binary}")
                        + Yaml.route(
                                "x",
                                "match: {collectors: [in]}, actions: [{name: a, executorRef: {name: out}, body: {text: x}}]")
                        + Yaml.route(
                                "z",
                                "match: {collectors: [in]}, actions: [{name: a, executorRef: {name: out}, body: {text: other}}]"));
        send("o");
        awaitRest();
        target.answer(200);
        advance(Duration.ofMinutes(1));

        List<Target.Request> sent = target.await(4);
        assertThat(sent).allMatch(request -> request.header("ce-hermeseventid").equals("o"));
        assertThat(sent.stream().map(request -> request.header("ce-id")).distinct())
                .hasSize(2);
        assertThat(sent.stream()
                        .map(request -> request.header("ce-id") + request.text())
                        .distinct())
                .hasSize(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            redact: [$.payload.card]                                | {'id': 'o'}             | {'id': 'o', 'card': 'QZXW'}
            redact: ['$.payload.rows[*].card'], split: payload.rows | {'rows': [{'id': 'o'}]} | {'rows': [{'id': 'o', 'card': 'QZXW'}]}
            """)
    void aRepeatIsRedactedAndRevealedWithItsEvent(String more, String first, String second) {
        startWith(BY_ID + ", " + more);
        post(first);
        post(second);
        String repeat = firstRepeat("o");

        assertThat(hermes.api("/events/o")
                        + hermes.get("/api/v1" + repeat + "/body").body())
                .contains("[redacted]")
                .doesNotContain("QZXW");
        assertThat(hermes.api("/events/o/reveal", "{}").toString()).contains("QZXW");
        assertThat(hermes.api(repeat + "/send", "{}").toString())
                .contains("[redacted]")
                .doesNotContain("QZXW");
    }

    @Test
    void erasureRemovesRepeatsAndNoLaterOneBringsBytesBack() {
        start("");
        send("o", "'n': 1");
        send("o", "'n': 2");
        assertThat(rows("repeats")).isEqualTo(1);

        hermes.hermes()
                .manualChanges()
                .erase(
                        List.of(UUID.fromString(
                                hermes.api("/events/o").path("ref").asText())),
                        "ann");

        assertThat(List.of(send("o", "'n': 1"), send("o", "'n': 3"))).containsOnly("duplicate");
        assertThat(rows("repeats")).isZero();
    }

    @Test
    void erasingASentRepeatEmptiesItsKeptCopyForGood() {
        start("");
        send("o");
        send("o", "'card': 'QZXW'");
        JsonNode sent = hermes.api(firstRepeat("o") + "/send", "{}");

        hermes.hermes()
                .manualChanges()
                .erase(List.of(UUID.fromString(sent.path("ref").asText())), "ann");
        send("o", "'card': 'QZXW'");

        assertThat(repeats(sent.at("/parent/ref").asText())).isEmpty();
    }

    @Test
    void aRepeatIsKeptForTheWholeRetentionAndGoesWithItsEvent() {
        start("");
        send("o", "'n': 1");
        send("plain");
        clock.advance(Duration.ofDays(6));
        send("o", "'n': 2");

        clock.advance(Duration.ofDays(2));
        eventually().until(() -> stored("id=plain") == 0);
        assertThat(repeats("o")).hasSize(1);

        clock.advance(Duration.ofDays(6));
        eventually().until(() -> stored("id=o") == 0);
        assertThat(List.of(rows("repeats"), rows("repeated"))).containsOnly(0L);
    }

    @Test
    void oneGitHubDeliveryToTwoAppsIsTwoEvents() {
        hermes.start(Yaml.secret("s", "v", "hook-secret")
                + Yaml.collector("in", "webhook: {verify: {type: GitHub, secretRefs: [{name: s, key: v}]}}"));

        assertThat(Stream.of("1", "2", "1", "2")
                        .map(hook -> sendSigned(
                                "{}",
                                Map.of("X-GitHub-Event", "push", "X-GitHub-Delivery", "d", "X-GitHub-Hook-ID", hook))))
                .containsExactly("unmatched", "unmatched", "duplicate", "duplicate");
    }

    @Test
    void stripesRetriesAreKeptAsExpected() {
        hermes.start(Yaml.secret("s", "v", "whsec_stripe")
                + Yaml.collector("in", "webhook: {verify: {type: Stripe, secretRefs: [{name: s, key: v}]}}"));

        for (int pending = 2; pending > 0; pending--) {
            sendSigned("{\"id\": \"evt\", \"type\": \"paid\", \"pending_webhooks\": " + pending + "}", Map.of());
        }

        assertThat(repeats("evt")).hasSize(1);
        assertThat(hermes.get("/metrics").body()).contains("expected=\"true\",kept=\"true\"} 1");
        // Alerts are stored in the order in which they were raised.
        sendSigned("{", Map.of("Content-Type", "application/json"));
        eventually().until(() -> stored("type=hermes.undecodable") == 1);
        assertThat(stored("type=hermes.repeat")).isZero();
    }

    private String sendSigned(String body, Map<String, String> headers) {
        JsonNode sent = hermes.api(
                "/send",
                Json.text(Map.of(
                        "collector",
                        "in",
                        "headers",
                        headers,
                        "body",
                        Base64.getEncoder().encodeToString(body.getBytes(UTF_8)))));
        return String.valueOf(((Map<?, ?>) Json.read(sent.path("body").asText().getBytes(UTF_8))).get("status"));
    }

    @Test
    void anAlertThatFiresAgainUnderOneStartTimeIsToldAgain() throws IOException {
        String example = Files.readString(Project.root().resolve("examples/alertmanager/hermes.yaml"));
        String naming = example.substring(example.indexOf("  split:"), example.indexOf("  onUnmatched"));
        hermes.start("apiVersion: hermes.io/v1alpha1\nkind: HermesCollector\nmetadata: {name: in}\nspec:\n  " + OPEN
                + "\n" + naming);

        assertThat(Stream.of("firing", "firing", "resolved", "resolved", "firing", "firing", "resolved")
                        .map(this::alerts))
                .containsExactly(
                        "unmatched", "duplicate", "unmatched", "duplicate", "unmatched", "duplicate", "unmatched");
        assertThat(alerts("firing firing resolved firing")).isEqualTo("unmatched,duplicate,unmatched,unmatched");
    }

    private String alerts(String states) {
        clock.advance(Duration.ofMinutes(5));
        return status(Stream.of(states.split(" "))
                .map(state -> "{'status': '" + state
                        + "', 'fingerprint': 'f', 'startsAt': 't', 'labels': {'alertname': 'Down'}}")
                .collect(Collectors.joining(",", "{'alerts': [", "]}")));
    }
}

package io.hermes.runtime.intake;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.runtime.EngineTest;
import io.hermes.testkit.Yaml;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RereaderTest extends EngineTest {
    private String rules(String collector) {
        return Yaml.collector("in", "webhook: {verify: {type: None}}, " + collector) + TO_OUT + out("");
    }

    private long reroute() {
        String job = hermes.api("/replays", "{\"filter\": {\"status\": \"undecodable\"}, \"reroute\": true}")
                .path("id")
                .asText();
        return eventually()
                .until(
                        () -> hermes.api("/jobs/" + job),
                        found -> found.path("state").asText().equals("done"))
                .path("changed")
                .asLong();
    }

    @Test
    void anUndecodableMessageRaisesAnAlertAndIsReadOnceItsCollectorIsFixed() {
        hermes.start(rules("event: {id: '${payload.nr}', type: 'shop.${event_type}'}"));
        hermes.post("/hooks/in", "{\"id\": \"a\"}");
        hermes.post("/hooks/in", "{\"id\": ");
        eventually()
                .until(() -> hermes.api("/events?type=hermes.undecodable")
                                .path("items")
                                .size()
                        == 1);
        assertThat(reroute()).isZero();

        hermes.apply(rules("event: {id: '${payload.id}', type: 'shop.${event_type}'}"));

        assertThat(reroute()).isOne();
        hermes.awaitCount("succeeded", 1);
        assertThat(hermes.api("/events/a").path("type").asText()).isEqualTo("shop.in");
        assertThat(hermes.count("undecodable")).as("the body that is no JSON").isOne();
    }

    @Test
    void aMisfitsSenderIsToldEachFieldAndItsCorrectionIsNoDuplicate() {
        String named = "event: {id: '${payload.id}', type: 'shop.${event_type}'}";
        hermes.start(rules(named + ", schema: {required: [total], properties: {count: {type: integer}}}"));

        var refused = hermes.post("/hooks/in", "{\"id\": \"a\", \"count\": \"2\"}");
        assertThat(refused.statusCode()).isEqualTo(400);
        assertThat(refused.body())
                .contains("payload.total: is required", "payload.count: string found, integer expected");
        assertThat(hermes.post("/hooks/in", "{\"id\": \"a\", \"count\": 2, \"total\": 1}")
                        .body())
                .contains("accepted");
        hermes.post("/hooks/in", "{\"id\": \"b\"}");
        assertThat(hermes.count("undecodable")).isEqualTo(2);

        hermes.apply(rules(named + ", schema: {properties: {count: {type: integer}}}"));
        assertThat(reroute()).isOne();
        hermes.awaitCount("succeeded", 2);
        assertThat(hermes.api("/events/b").path("type").asText()).isEqualTo("shop.in");
    }

    @Test
    void aMessageThatCouldNotBeSplitAndThenOneOfItsElementsAreReadAgain() {
        hermes.start(rules("split: payload.rows, event: {id: '${payload.id}'}"));
        hermes.post("/hooks/in", "{\"items\": [{\"id\": \"a\"}, {\"nr\": \"b\"}]}");

        hermes.apply(rules("split: payload.items, event: {id: '${payload.id}'}"));
        assertThat(reroute()).isOne();
        hermes.apply(rules("split: payload.items, event: {id: '${payload.nr}'}"));
        assertThat(reroute()).isOne();

        hermes.awaitCount("succeeded", 2);
        assertThat(calls()).containsExactlyInAnyOrder("out:a", "out:b");
        assertThat(hermes.api("/events/b").at("/envelope/text").asText()).contains("items");
        assertThat(hermes.count("undecodable")).isZero();
    }

    @Test
    void oneThatFailsAgainShowsTodaysReasonAndIsStillNamedOnlyOnce() {
        hermes.start(rules("event: {id: '${payload.id}', type: 'shop.${event_type}', key: '${payload.old}'}"));
        hermes.post("/hooks/in", "{\"id\": \"a\"}");

        hermes.apply(rules("event: {id: '${payload.id}', type: '${payload.kind}'}"));
        assertThat(reroute()).isZero();
        assertThat(hermes.api("/events/a").path("problems").toString())
                .contains("payload.kind")
                .doesNotContain("payload.old");

        hermes.apply(rules("event: {id: '${payload.id}', type: 'shop.${event_type}'}"));
        assertThat(reroute()).isOne();
        assertThat(hermes.api("/events/a").path("type").asText()).isEqualTo("shop.in");
    }

    @Test
    void aGroupOfTenThousandAlertsIsDelivered() {
        hermes.withSpool()
                .start(rules("split: payload.alerts, event: {id: '${payload.n}'}")
                        .replace("name: send,", "name: send, body: {text: '${envelope.receiver}'},"));
        String alerts = IntStream.range(0, 10_000)
                .mapToObj(n -> "{\"n\": " + n + ", \"summary\": \"" + "x".repeat(480) + "\"}")
                .collect(Collectors.joining(","));

        eventually()
                .until(() -> hermes.post("/hooks/in", "{\"receiver\": \"ops\", \"alerts\": [" + alerts + "]}")
                                        .statusCode()
                                / 100
                        == 2);

        hermes.awaitCount("succeeded", 10_000);
        assertThat(target.requests())
                .hasSize(10_000)
                .allMatch(request -> request.text().equals("ops"));
    }
}

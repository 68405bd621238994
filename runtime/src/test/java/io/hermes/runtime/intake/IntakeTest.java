package io.hermes.runtime.intake;

import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.DeliveryFilter;
import io.hermes.rules.engine.State;
import io.hermes.runtime.EngineTest;
import io.hermes.testkit.Ports;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class IntakeTest extends EngineTest {
    @Test
    void aResendIsADuplicateAndBrokenJsonIsKeptWithoutClaimingItsId() {
        start(Yaml.collector("raw", "webhook: {verify: {type: None}}")
                + out("")
                + Yaml.route("all", "match: {collectors: [raw]}, actions: [{name: send, executorRef: {name: out}}]"));

        assertThat(hermes.post("/hooks/raw", "{\"a\": ", "Idempotency-Key", "k").statusCode())
                .isEqualTo(400);
        assertThat(hermes.post("/hooks/raw", "{\"a\": 1}", "Idempotency-Key", "k")
                        .body())
                .contains("accepted");
        assertThat(hermes.post("/hooks/raw", "{\"a\": 2}", "Idempotency-Key", "k")
                        .body())
                .contains("duplicate");

        awaitRest();
        assertThat(target.requests()).extracting(Target.Request::text).containsExactly("{\"a\": 1}");
        assertThat(hermes.count("undecodable")).isEqualTo(1);
    }

    @Test
    void idsThatNoDatabaseCouldIndexAreUndecodable() {
        start(TO_OUT + out(""));

        for (String id : List.of("x".repeat(3200), "a\\u0000b", "\\ud800", "")) {
            assertThat(hermes.post("/hooks/in", "{\"id\": \"" + id + "\"}").statusCode())
                    .as(id)
                    .isEqualTo(400);
        }
        assertThat(send("nul", "'text': '\\u0000 \\ud800'")).isEqualTo("accepted");
        assertThat(hermes.count("undecodable")).isEqualTo(4);
    }

    @Test
    void theElementsOfASplitAreEventsThatStillSeeTheirEnvelopeAfterARestart() {
        String yaml = Yaml.collector("alerts", "webhook: {verify: {type: None}}, split: payload.alerts")
                + Yaml.route(
                        "all",
                        "actions: [{name: send, executorRef: {name: out}, body: {text: '${payload.n} of ${envelope.group}'}}]");
        start(yaml + out("suspend: true"));
        hermes.post(
                "/hooks/alerts",
                "{\"group\": \"db\", \"alerts\": [{\"n\": 1}, {\"n\": 1}, {\"n\": 2}]}",
                "Idempotency-Key",
                "k");

        hermes.close();
        start(yaml + out(""));

        assertThat(target.await(3))
                .extracting(Target.Request::text)
                .containsExactlyInAnyOrder("1 of db", "1 of db", "2 of db");
    }

    @Test
    void respondAfterDeliveredTellsTheSenderHowItEnded() {
        target.answer(request -> Target.Answer.of(Integer.parseInt(request.eventId())));
        String route = TO_OUT.replace("match:", "respondAfter: Delivered, respondWithin: 1m, match:");
        start(out("") + route);

        assertThat(send("200")).isEqualTo("delivered");
        assertThat(send("200")).as("a duplicate").isEqualTo("delivered");
        assertThat(hermes.post("/hooks/in", "{\"id\": 410}").statusCode()).isEqualTo(502);
        apply(out("") + route.replace("1m", "100ms"));
        assertThat(hermes.post("/hooks/in", "{\"id\": 500}").statusCode()).isEqualTo(202);
    }

    @Test
    void aRejectedEventIsKeptAndCanBeSentAgainOnceARouteExists() {
        String strict = Yaml.collector(
                        "strict", "webhook: {verify: {type: None}}, onUnmatched: Reject, event: {id: '${payload.id}'}")
                + out("");
        start(strict);
        assertThat(hermes.post("/hooks/strict", "{\"id\": 1}").statusCode()).isEqualTo(422);

        apply(strict + TO_OUT.replace("[in]", "[strict]"));

        assertThat(hermes.post("/hooks/strict", "{\"id\": 1}").body()).contains("accepted");
        assertThat(hermes.count("unmatched")).isEqualTo(1);
    }

    @Test
    void emittedEventsKnowTheirParentAndALoopEnds() {
        start(
                out("")
                        + Yaml.executor("fan", "emit: {}")
                        + Yaml.route(
                                "split",
                                "match: {eventTypes: [order]}, actions: [{name: fan, executorRef: {name: fan}, params: {type: item}, body: {json: '${payload.items}'}}]")
                        + Yaml.route(
                                "items",
                                "match: {eventTypes: [item]}, actions: [{name: send, executorRef: {name: out}, body: {text: '${parent_id}/${payload.sku}'}}]")
                        + Yaml.route(
                                "loop",
                                "match: {eventTypes: [loop]}, actions: [{name: fan, executorRef: {name: fan}, params: {type: loop}}]"));

        send("o1", "'type': 'order'", "'items': [{'sku': 'a'}, {'sku': 'b'}]");
        assertThat(target.await(2)).extracting(Target.Request::text).containsExactlyInAnyOrder("o1/a", "o1/b");

        send("l", "'type': 'loop'");
        hermes.awaitCount("dead", 1);
        assertThat(hermes.api("/events?type=loop").path("items")).hasSize(17);
    }

    @Test
    void anIdAndATypeAreSentAsTheyAreWhereTheyArePrintableAscii() {
        start(out("")
                + Yaml.route(
                        "all", "match: {eventTypes: ['Push*']}, actions: [{name: send, executorRef: {name: out}}]"));

        send("50% off é", "'type': 'Push Hook'");

        hermes.awaitCount("succeeded", 1);
        assertThat(target.requests().get(0).header("Hermes-Event-Type")).isEqualTo("Push Hook");
        assertThat(target.requests().get(0).header("Hermes-Event-Id")).isEqualTo("50% off %C3%A9");
    }

    @Test
    void troubleBecomesAlertsThatAreRateLimitedAndCannotLoop() {
        target.answer(400);
        start(out("")
                + Yaml.route(
                        "all",
                        "match: {eventTypes: [test, 'hermes.*']}, actions: [{name: send, executorRef: {name: out}}]"));

        IntStream.range(0, 25).forEach(i -> send("lost" + i, "'type': 'unknown'"));
        IntStream.range(0, 5).forEach(i -> send("dead" + i));

        hermes.awaitCount("dead", 5 + 2);
        advance(Duration.ofMinutes(10));
        assertThat(target.requests())
                .extracting(request -> request.header("Hermes-Event-Type"))
                .filteredOn(type -> type.startsWith("hermes"))
                .containsExactlyInAnyOrder("hermes.unmatched", "hermes.dead_letters");
    }

    @Test
    void aSecretThatASenderOrTargetEchoesIsNotStored() {
        target.answer(request -> Target.Answer.of(400, "bad token " + request.header("Authorization")));
        start(TO_OUT
                + Yaml.secret("api", "token", "t0p-s3cret")
                + Yaml.executor(
                        "out",
                        "http: {url: '" + target.url()
                                + "', auth: {bearer: {tokenSecretRef: {name: api, key: token}}}}"));

        hermes.post("/hooks/in?odd=t0p-s3cret", "{\"id\": 1}", "X-Odd", "t0p-s3cret");

        hermes.awaitCount("dead", 1);
        assertThat(hermes.get("/api/v1/events/" + refs("dead").get(0)).body())
                .contains("bad token Bearer [secret]")
                .doesNotContain("t0p-s3cret");
    }

    @Test
    void retentionRunsByItself() {
        start(TO_OUT + out("") + Yaml.resource("HermesRuntime", "default", "database: {sqlite: {}}, retention: 1h"));
        send("a");
        hermes.awaitCount("succeeded", 1);

        advance(Duration.ofMinutes(61));

        hermes.awaitCount("succeeded", 0);
    }

    @Test
    void equalWebhooksAtTheSameMomentEachFireTheirAction() {
        start(Yaml.collector("raw", "webhook: {verify: {type: None}}") + TO_OUT.replace("[in]", "[raw]") + out(""));

        IntStream.range(0, 32)
                .mapToObj(i -> CompletableFuture.runAsync(
                        () -> hermes.post("/hooks/raw", "{}"), task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);

        hermes.awaitCount("succeeded", 32);
        assertThat(keys()).hasSize(32).doesNotHaveDuplicates();
    }

    @Test
    void theTokenInAChatUrlIsNotStoredWhenTheServiceEchoesItOrIsAway() {
        target.answer(request -> Target.Answer.of(404, "nothing at " + request.uri()));
        String hook = "/services/T0/B0/0123456789abcdefghij";
        start(
                Yaml.secret("echoes", "url", target.url() + hook)
                        + Yaml.secret("away", "url", "http://127.0.0.1:" + Ports.free() + hook)
                        + Yaml.executor(
                                "echoes", "slack: {urlSecretRef: {name: echoes, key: url}}, retry: {maxRetries: 0}")
                        + Yaml.executor("away", "slack: {urlSecretRef: {name: away, key: url}}, retry: {maxRetries: 0}")
                        + Yaml.route(
                                "all",
                                "match: {collectors: [in]}, actionOrder: Parallel,"
                                        + " actions: [{name: a, executorRef: {name: echoes}}, {name: b, executorRef: {name: away}}]"));
        send("a");
        awaitRest();

        assertThat(deliveries()).extracting(Delivery::state).containsExactly(State.DEAD, State.DEAD);
        assertThat(hermes.api("/events/a").toString()).contains("nothing at").doesNotContain("0123456789abcdefghij");
    }

    @Test
    void aDeadLetterKeepsItsBodyAndEnvelopeWhenRetentionTakesItsSibling() {
        target.answer(request -> Target.Answer.of(request.text().startsWith("1") ? 200 : 400));
        start(Yaml.collector("alerts", "webhook: {verify: {type: None}}, split: payload.alerts")
                + Yaml.route(
                        "all",
                        "match: {collectors: [alerts]}, actions: [{name: send, executorRef: {name: out}, body: {text: '${payload.n} of ${envelope.group}'}}]")
                + out(""));
        hermes.post("/hooks/alerts", "{\"group\": \"db\", \"alerts\": [{\"n\": 1}, {\"n\": 2}]}");
        advance(Duration.ofDays(8));
        hermes.awaitCount("succeeded", 0);

        replay("dead", DeliveryFilter.UNFINISHED);

        assertThat(target.await(3).get(2).text()).isEqualTo("2 of db");
    }
}

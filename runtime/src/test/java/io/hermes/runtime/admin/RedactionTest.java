package io.hermes.runtime.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.rules.admit.Rules;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.runtime.EngineTest;
import io.hermes.runtime.store.EventLog;
import io.hermes.runtime.store.Fixtures;
import io.hermes.runtime.store.Handover;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedactionTest extends EngineTest {
    private static final String CARD = "4111+2222'QZXW";

    private static String collector(String more) {
        return Yaml.collector("in", "webhook: {verify: {type: None}}, event: {id: '${payload.id}'}, " + more);
    }

    private void post(String body) {
        hermes.post("/hooks/in", body.replace("CARD", CARD));
    }

    private String everythingAbout(String id) {
        return hermes.api("/events/" + id) + " " + hermes.api("/events?find=" + id) + hermes.api("/report")
                + hermes.api("/map") + hermes.api("/explain", "{\"event\": \"" + id + "\"}");
    }

    @Test
    void whatATargetSaysIsHiddenButForItsStatusAndAnOperatorCanRevealIt() {
        target.answer(request -> Target.Answer.of(422, "bad 2222%27QZXW, age 42"));
        hermes.start(collector("redact: [$.payload.card, $.payload.code]") + TO_OUT + out(""));
        post("{\"id\": \"a\", \"card\": \"CARD\", \"code\": 422}");
        hermes.awaitCount("dead", 1);

        assertThat(everythingAbout("a"))
                .contains("the target answered 422: [redacted]")
                .doesNotContain("QZXW", "age 42");
        assertThat(hermes.api("/events/a/reveal", "{}").toString()).contains(CARD, "age 42");
        assertThat(hermes.api("/jobs").at("/items/0/kind").asText()).isEqualTo("reveal");
    }

    @Test
    void aChainThatHidesNothingNeverGetsAnAnswerAboutAnEventThatDoes() {
        target.answer(request -> Target.Answer.of(200, request.text()));
        hermes.start(collector("redact: [$.payload.card]")
                + Yaml.collector("open", "webhook: {verify: {type: None}}, event: {id: '${payload.id}'}")
                + Yaml.http("batch", target, "batch: {maxSize: 2, maxWait: 1m}")
                + out("")
                + Yaml.route("all", """
                        match: {collectors: [in, open]}, actions: [{name: first, executorRef: {name: batch}},
                          {name: then, executorRef: {name: out}, body: {json: {got: '${steps.first.output}'}}}]""".replace("\n", "")));

        post("{\"id\": \"a\", \"card\": \"CARD\"}");
        hermes.post("/hooks/open", "{\"id\": \"b\"}");
        hermes.post("/hooks/open", "{\"id\": \"c\"}");
        hermes.awaitCount("succeeded", 3);

        assertThat(everythingAbout("b")).contains("got").doesNotContain("QZXW");
    }

    @Test
    void anEmittedEventThatHoldsASecretIsHiddenAndKeepsItsData() {
        target.answer(request -> Target.Answer.of(200, request.header("authorization")));
        start(
                Yaml.secret("api", "token", "QZXW-token")
                        + Yaml.executor(
                                "call",
                                "http: {url: '" + target.url()
                                        + "/call', auth: {bearer: {tokenSecretRef: {name: api, key: token}}}}")
                        + Yaml.executor("out", "emit: {}")
                        + Yaml.route(
                                "all",
                                "match: {collectors: [in]}, actions: [{name: first, executorRef: {name: call}}, "
                                        + "{name: then, executorRef: {name: out}, body: {json: {got: '${steps.first.output}'}}}]"));
        send("a");
        hermes.awaitCount("unmatched", 1);
        String child = refs("unmatched").get(0).toString();

        assertThat(everythingAbout(child)).doesNotContain("QZXW");
        assertThat(hermes.api("/events/" + child + "/reveal", "{}").toString()).contains("Bearer QZXW-token");
    }

    @Test
    void anEventStaysUnderThePathsThatHeldWhenItWasStored() {
        hermes.start(collector("redact: [$.payload.card]"));
        post("{\"id\": \"a\", \"card\": \"CARD\", \"name\": \"Annabel\", \"sku\": \"s-1\"}");

        hermes.apply(collector("redact: [$.payload.name]"));
        assertThat(everythingAbout("a")).contains("s-1").doesNotContain("QZXW", "Annabel");

        hermes.apply(out(""));
        assertThat(everythingAbout("a")).contains("s-1").doesNotContain("QZXW");
    }

    @Test
    void anEmittedEventIsHiddenWhileItsParentHidesAnything() {
        String emit = Yaml.executor("out", "emit: {}")
                + TO_OUT.replace("name: send,", "name: send, body: {json: {copy: '${payload.card}'}},");
        hermes.start(collector("") + emit);
        post("{\"id\": \"a\", \"card\": \"CARD\"}");
        hermes.awaitCount("unmatched", 1);
        String child = refs("unmatched").get(0).toString();
        assertThat(everythingAbout(child)).contains("QZXW");

        hermes.apply(collector("redact: [$.payload.card]") + emit);
        assertThat(everythingAbout(child)).doesNotContain("QZXW");

        post("{\"id\": \"b\", \"card\": \"CARD\"}");
        hermes.awaitCount("unmatched", 2);
        hermes.apply(collector("") + emit);
        assertThat(everythingAbout(hermes.api("/events/b").at("/children/0/ref").asText()))
                .doesNotContain("QZXW");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            payload.items                                   | $.payload.card
            payload.items                                   | $.payload.items[*].card
            payload.items                                   | $.envelope.items[*].card
            payload.items                                   | $.envelope.items
            payload.items.map(i, {"id": i.id, "c": i.card}) | $.envelope.items[*].card
            payload.items.map(i, {"id": i.id, "c": i.card}) | $.payload.c
            """)
    void aPathHidesInTheElementAndInTheEnvelopeOfASplit(String split, String path) {
        hermes.start(collector("split: '" + split + "', redact: ['" + path + "']"));
        post("{\"items\": [{\"id\": \"a\", \"card\": \"CARD\"}, {\"id\": \"b\", \"card\": \"CARD\"}]}");

        assertThat(everythingAbout("a")).contains("[redacted]").doesNotContain("QZXW");
    }

    @Test
    void anAnswerThatTheFirstReleaseQuotedInAnAlertIsHidden() {
        hermes.start(collector("redact: [$.payload.card]"));
        Body facts = Body.json(Map.of("executor", "out", "last_failure", "HTTP 503: the target answered 503: " + CARD));
        var alert = new Event(
                "old",
                "hermes.circuit_opened",
                Rules.ALERTS,
                Rules.ALERTS,
                "",
                0,
                clock.instant(),
                Map.of(),
                Map.of(),
                facts,
                null,
                null,
                0);
        new EventLog(hermes.hermes().database(), clock, Handover.NONE)
                .append(List.of(Fixtures.entry(alert, UnaryOperator.identity())), List.of());

        assertThat(everythingAbout("old")).contains("last_failure").doesNotContain("QZXW");
    }

    @Test
    void parserAndTemplateErrorsQuoteNothing() {
        hermes.start(collector("redact: [$.payload.card]")
                + out("")
                + TO_OUT.replace("name: send,", "name: send, body: {text: '${int(payload.card)}'},"));
        post("{\"id\": \"a\", \"card\": \"CARD\"}");
        post("{\"id\": \"b\", \"card\": DEQZXW}");
        hermes.awaitCount("dead", 1);

        assertThat(everythingAbout("a")).contains("int(payload.card)").doesNotContain("QZXW");
        assertThat(everythingAbout(refs("undecodable").get(0).toString()))
                .contains("not valid JSON", "at line 1")
                .doesNotContain("DEQZXW");
    }

    @Test
    void aCredentialIsScrubbedForPeopleBeforeItIsCutAndNotInAChainsData() {
        String login = Base64.getEncoder().encodeToString("ann:pw1".getBytes(UTF_8));
        target.answer(request -> request.eventId().equals("refused")
                ? Target.Answer.of(400, "x".repeat(969) + request.header("Authorization") + "y".repeat(5000))
                : Target.Answer.of(200, "A-9" + login + "7"));
        start(
                Yaml.secret("s", "v", "pw1")
                        + Yaml.executor(
                                "out",
                                "http: {url: '" + target.url()
                                        + "/out', auth: {basic: {username: ann, passwordSecretRef: {name: s, key: v}}}}")
                        + Yaml.route(
                                "r",
                                "match: {collectors: [in]}, actions: [{name: a, executorRef: {name: out}}, {name: b, executorRef: {name: out}, body: {text: '${steps.a.output}'}}]"));
        send("ok");
        awaitRest();
        send("refused");
        awaitRest();

        assertThat(target.requests().get(1).text()).isEqualTo("A-9" + login + "7");
        assertThat(hermes.api("/events/ok").toString()).contains("A-9[secret]7").doesNotContain(login);
        assertThat(hermes.api("/events/refused").toString()).doesNotContain("Basic " + login.charAt(0));
    }
}

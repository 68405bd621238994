package io.hermes.rules.explain;

import static io.hermes.rules.Samples.event;
import static io.hermes.rules.Samples.resource;
import static io.hermes.rules.Samples.route;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import com.google.common.hash.Hashing;
import io.hermes.rules.Samples;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Json;
import io.hermes.rules.event.Message;
import io.hermes.rules.manifest.Manifests;
import io.hermes.rules.testing.TestCase;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ExplainerTest {
    private static final String OUT = resource("Executor", "out", """
            http: {urlSecretRef: {name: s, key: url}, headers: [{name: X-Key, secretRef: {name: s, key: k}}]}""");

    private static String collector(String more) {
        return resource("Collector", "shop", "webhook: {verify: {type: None}}, " + more);
    }

    @Test
    void saysWhatEachClauseSaw() {
        Rules rules = Rules.parse(route("r", """
                match: {eventTypes: [order.*], allOf: [{field: $.payload.amout, op: gt, value: 5}],
                  noneOf: [{field: '$.payload.tags[*]', op: eq, value: test}],
                  expression: "payload.amount > 5 && headers['x-tenant'] != payload.?who.orValue('')"}"""));

        var report = Explainer.explain(rules, event("order.paid", "{\"amount\": 7.50, \"tags\": [\"a\", \"test\"]}"))
                .routes()
                .get(0);

        assertThat(report.clauses())
                .extracting(c -> c.part() + " " + c.blocks() + " " + c.seen())
                .containsExactly(
                        "eventTypes false \"order.paid\"",
                        "allOf[0] true missing: $.payload has no \"amout\", but has \"amount\"",
                        "noneOf[0] true \"a\", \"test\"",
                        "expression false payload.amount = 7.50, headers['x-tenant'] = \"acme\", payload['who'] is missing");
    }

    @Test
    void previewsEachActionOfAChain() {
        Rules rules = Rules.parse(OUT + resource("Route", "r", """
                actions: [{name: a, executorRef: {name: out}, params: {path: '/${payload.id}'}},
                  {name: b, executorRef: {name: out}, when: payload.id > 9},
                  {name: c, executorRef: {name: out}, body: {text: '${steps.a.output}'}},
                  {name: d, executorRef: {name: out}, body: {text: '${payload.absent}'}},
                  {name: e, executorRef: {name: out}}]"""));

        List<Preview> actions = Explainer.explain(rules, event("t", "{\"id\": 7}"))
                .routes()
                .get(0)
                .actions();

        assertThat(actions)
                .extracting(a -> a.result().name())
                .containsExactly("sends", "skipped", "depends", "fails", "blocked");
        assertThat(actions.get(0).url()).isEqualTo("<Secret s/url>/7");
        assertThat(actions.get(0).headers()).containsEntry("X-Key", "<Secret s/k>");
        assertThat(actions.get(0).unchanged()).isTrue();
    }

    @Test
    void aLaterActionSeesHowEachEarlierOneEnded() {
        Rules rules = Rules.parse(OUT + resource("Route", "r", """
                actions: [{name: a, executorRef: {name: out}},
                  {name: b, executorRef: {name: out}, when: payload.id > 9},
                  {name: c, executorRef: {name: out}, body: {text: '${payload.absent}'}, continueOnFailure: true},
                  {name: d, executorRef: {name: out},
                    body: {text: '${steps.a.output} ${steps.a.status} ${steps.b.status} ${steps.c.status}'}}]"""));

        List<Preview> actions =
                new Previews(rules, Map.of("a", "ok")).of(rules.route("r").orElseThrow(), event("t", "{\"id\": 7}"));

        assertThat(actions.get(3).body()).isEqualTo("ok succeeded skipped failed");
    }

    private static List<String> results(String yaml, String json) {
        return Explainer.explain(Rules.parse(yaml), event("t", json)).routes().get(0).actions().stream()
                .map(action -> (action.result() + " " + action.reason()).strip())
                .toList();
    }

    @Test
    void anOrderingKeyThatFailsMakesADeadLetter() {
        String actions = """
                ordering: {key: '${payload.absent}'},
                actions: [{name: a, executorRef: {name: out}}, {name: b, executorRef: {name: out}}]""";

        assertThat(results(OUT + resource("Route", "r", actions), "{}"))
                .satisfiesExactly(
                        a -> assertThat(a).startsWith("fails ordering.key: payload.absent"),
                        b -> assertThat(b).isEqualTo("blocked the action a fails before it"));
        assertThat(results(OUT + resource("Route", "r", "actionOrder: Parallel, " + actions), "{}"))
                .hasSize(2)
                .allMatch(result -> result.startsWith("fails ordering.key"));
    }

    @Test
    void aTestCaseFailsIfItsOrderingKeyDoes() {
        Manifests manifests =
                Manifests.parse("manifests", OUT + route("r", "ordering: {key: '${payload.order}'}") + """
                ---
                kind: HermesTest
                cases:
                  - {name: has a key, request: {json: {order: 1}}, expect: {routes: [r]}}
                  - {name: has none, request: {json: {id: 1}}, expect: {routes: [r]}}
                """);
        Rules rules = Rules.of(manifests.resources());

        List<TestCase> cases = TestCase.in(manifests.tests(), finding -> fail(finding.toString()));

        assertThat(cases.get(0).run(rules, Samples.NOW)).isEmpty();
        assertThat(cases.get(1).run(rules, Samples.NOW))
                .singleElement()
                .asString()
                .startsWith("r/send fails: ordering.key");
    }

    @Test
    void whatWouldWaitIsShownWithTheReason() {
        String yaml = OUT + resource("Executor", "paused", "log: {}, suspend: true") + resource("Route", "r", """
                suspend: true, actions: [{name: a, executorRef: {name: gone}}, {name: b, executorRef: {name: paused}},
                  {name: c, executorRef: {name: out}, delay: 1h}, {name: d, executorRef: {name: out}, expireAfter: 5m}]""");

        assertThat(results(yaml, "{}"))
                .containsExactly(
                        "sends it waits, because its executor does not exist",
                        "sends it waits, because its executor is suspended",
                        "sends after 1h",
                        "fails not delivered within expireAfter: 5m");
    }

    @Test
    void anOutputThatWasNotGivenIsNeverGuessed() {
        String yaml = OUT + resource("Route", "r", """
                actions: [{name: a, executorRef: {name: out}},
                  {name: b, executorRef: {name: out}, when: has(steps.a.output)},
                  {name: c, executorRef: {name: out}, body: {text: '${steps.b.output}'}},
                  {name: d, executorRef: {name: out}, params: {path: '/${steps.a.output.id}'}},
                  {name: e, executorRef: {name: out}, when: steps.a.output.ok},
                  {name: f, executorRef: {name: out}, body: {text: '${payload.absent}'}}]""");

        List<String> results = results(yaml, "{}");

        assertThat(results)
                .extracting(result -> result.replaceAll(" .*", ""))
                .containsExactly("sends", "depends", "depends", "depends", "depends", "fails");
        assertThat(results.get(5)).doesNotContain("answer");
    }

    @Test
    void aRedactedValueDecidesButIsNeverShown() {
        Rules rules = Rules.parse(OUT
                + collector("redact: [$.payload.card, $.headers.x-tenant]")
                + route("fails", "match: {expression: 'timestamp(payload.card.number) > timestamp(received_at)'}")
                + route("fails-too", "match: {expression: 'payload[payload.card.number.substring(1)] == 1'}")
                + resource("Route", "fires", """
                        match: {allOf: [{field: $.payload.card.number, op: prefix, value: '4'}, {field: $.headers.x-tenant, op: exists}]},
                        ordering: {key: '${payload.card.number}'}, actionOrder: Parallel,
                        actions: [{name: a, executorRef: {name: out}},
                          {name: b, executorRef: {name: out}, body: {text: '${payload.card.number.substring(1)}'}}]"""));

        Explanation explanation =
                Explainer.explain(rules, event("t", "{\"card\": {\"number\": \"4111222233334444\"}, \"id\": 1}"));

        assertThat(explanation.fired()).containsExactly("fires");
        assertThat(explanation.routes().get(0).actions())
                .extracting(Preview::result)
                .containsOnly(Preview.Result.sends);
        assertThat(Json.text(explanation)).contains(Redaction.HIDDEN).doesNotContain("2222", "acme");
    }

    @Test
    void noFunctionOfARedactedValueIsShown() {
        Rules rules = Rules.parse(
                OUT + collector("redact: [$.payload.pin, $.payload.inner]") + resource("Route", "all", """
                match: {collectors: [shop]}, actionOrder: Parallel,
                actions: [{name: a, executorRef: {name: out}, body: {text: '${json.encode(payload)} ${string(payload)} ${sha256(string(payload.pin))}'}},
                  {name: b, executorRef: {name: out}, body: {text: '${json.decode(payload.inner).card} ${decimal(payload.pin) * 10}'}},
                  {name: c, executorRef: {name: out}, body: {text: '${json.decode(string(payload.pin) + "x")}'}}]"""));

        Explanation explanation =
                Explainer.explain(rules, event("t", "{\"pin\": 987654, \"inner\": \"{\\\"card\\\": 41112222}\"}"));

        assertThat(explanation.routes().get(0).actions())
                .extracting(Preview::result)
                .containsExactly(Preview.Result.sends, Preview.Result.sends, Preview.Result.fails);
        assertThat(Json.text(explanation))
                .doesNotContain(
                        "987654",
                        "41112222",
                        Hashing.sha256().hashString("987654", UTF_8).toString());
    }

    @Test
    void anEnvelopeDoesNotShowAHiddenFieldInTheJsonThatWasSplit() {
        Rules rules = Rules.parse(collector("split: json.decode(payload.rows), redact: [$.payload.mail]"));
        Event first = rules.reader("shop")
                .read(
                        Message.of(Samples.json("{\"mail\": \"own@x\", \"rows\": \"[{\\\"mail\\\": \\\"a@x\\\"}]\"}")),
                        Samples.NOW)
                .get(0)
                .event();

        Event shown = Redaction.of(rules, first).apply(first);

        assertThat(shown.body().asText() + shown.envelope().asText()).doesNotContain("@x");
    }

    @Test
    void redactionReachesIntoTheEnvelopeOfASplit() {
        Rules rules = Rules.parse(collector("split: payload.users, redact: [$.payload.mail]"));
        Event first = rules.reader("shop")
                .read(
                        Message.of(
                                Samples.json("{\"users\": [{\"mail\": \"a@x\"}, {\"mail\": \"b@x\", \"n\": 1.10}]}")),
                        Samples.NOW)
                .get(0)
                .event();

        Event shown = Redaction.of(rules, first).apply(first);

        assertThat(shown.body().asText()).isEqualTo("{\"mail\":\"[redacted]\"}");
        assertThat(shown.envelope().asText())
                .isEqualTo("{\"users\":[{\"mail\":\"[redacted]\"},{\"mail\":\"[redacted]\",\"n\":1.10}]}");
    }

    @Test
    void redactionHidesABodyThatDidNotParseAndLeavesOneWithoutTheField() {
        Redaction redaction = new Redaction(List.of("$.payload.card", "$.payload.a[*].b", "$.payload.other.x"));

        assertThat(redaction.apply(event("t", "{\"card\": \"4111")).body().asText())
                .isEqualTo(Redaction.HIDDEN);
        assertThat(redaction
                        .apply(event("t", "{ \"other\": 1, \"a\": [{}] }"))
                        .body()
                        .asText())
                .isEqualTo("{ \"other\": 1, \"a\": [{}] }");
        assertThat(redaction
                        .apply(event("t", "{\"a\": [{}, 1, {\"b\": 2}]}"))
                        .body()
                        .asText())
                .isEqualTo("{\"a\":[{},1,{\"b\":\"[redacted]\"}]}");
    }
}

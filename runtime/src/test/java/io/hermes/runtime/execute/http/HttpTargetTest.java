package io.hermes.runtime.execute.http;

import static io.hermes.runtime.execute.Rig.run;
import static io.hermes.runtime.execute.Rig.verdict;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hermes.rules.event.Body;
import io.hermes.rules.event.Message;
import io.hermes.rules.webhook.StandardWebhooks;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.Rig;
import io.hermes.testkit.Ports;
import io.hermes.testkit.Target;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpTargetTest {
    private final Rig rig = new Rig();
    private final Target target = new Target();

    @AfterEach
    void stop() {
        rig.close();
        target.close();
    }

    private Executor http(String settings) {
        return rig.executor("{http: {url: '%s/in', %s}}".formatted(target.url(), settings));
    }

    private Target.Request sent() {
        return target.requests().get(target.requests().size() - 1);
    }

    @Test
    void theBodyGoesByteForByteAndTheAnswerIsTheOutput() {
        target.answer(request -> new Target.Answer(201, Map.of("Set-Cookie", "a=b"), "made"));
        Executor executor = http("");
        String json = "{ \"id\" : 590518626939830271, \"é\": 1.10 }";

        run(executor, rig.call(json));
        Outcome outcome = run(executor, rig.call(json));

        assertThat(verdict(outcome)).isEqualTo("SUCCEEDED");
        assertThat(outcome.output()).asString(UTF_8).isEqualTo("made");
        assertThat(sent().text()).isEqualTo(json);
        assertThat(sent().headers())
                .containsEntry("content-type", "application/json")
                .containsEntry("idempotency-key", "k2")
                .doesNotContainKeys("cookie", "accept-encoding");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " | ", quoteCharacter = '`', textBlock = """
            succeededWhen: response.body.success | 200 | {"success": true} | SUCCEEDED
            succeededWhen: response.body.success | 200 | {"success": false} | RETRY SucceededWhenFalse
            succeededWhen: response.body.success, finalStatuses: [200] | 200 | {"success": false} | FAILED SucceededWhenFalse
            succeededWhen: response.body.success | 200 | <html> | RETRY SucceededWhenFailed
            succeededWhen: '!has(response.body.errors)' | 401 | {} | RETRY HTTP 401
            succeededWhen: 'response.status == 404 || response.body.success' | 404 | <html> | SUCCEEDED
            succeededWhen: 'response.status == 404 || response.body.success' | 503 | <html> | UNREACHABLE HTTP 503
            succeededWhen: 'response.status < 500', successStatuses: [200] | 404 | {} | RETRY HTTP 404
            succeededWhen: 'response.headers["x-result"] == response.body' | 200 | fine | SUCCEEDED
            """)
    void succeededWhenJudgesTheAnswer(String settings, int status, String body, String expected) {
        target.answer(request -> new Target.Answer(status, Map.of("X-Result", "fine"), body));

        assertThat(verdict(run(http(settings), rig.call("{}")))).isEqualTo(expected);
    }

    @Test
    void eventTextStaysTextInTheUrlAndInHeaders() {
        Call call = rig.call(
                "{\"x\": \"a/b?c=d&e#\\r\\nEvil: 1\"}",
                "path",
                "${payload.x}",
                "query.q",
                "${payload.x}",
                "headers.X-Note",
                "${payload.x}");

        run(http("method: GET"), call);

        String encoded = "a%2Fb%3Fc%3Dd%26e%23%0D%0AEvil%3A%201";
        assertThat(sent().uri()).hasToString("/in/" + encoded + "?q=" + encoded);
        assertThat(sent().headers())
                .containsEntry("x-note", "a/b?c=d&e#%0D%0AEvil: 1")
                .doesNotContainKey("evil");
        assertThat(sent().method()).isEqualTo("GET");
        assertThat(sent().body()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "204,SUCCEEDED",
        "400,FAILED HTTP 400",
        "422,FAILED HTTP 422",
        "401,RETRY HTTP 401",
        "404,RETRY HTTP 404",
        "407,RETRY HTTP 407",
        "429,RETRY HTTP 429",
        "500,RETRY HTTP 500",
        "503,UNREACHABLE HTTP 503",
        "307,RETRY HTTP 307"
    })
    void eachStatusHasItsOutcomeAndNoneCausesASecondRequest(int status, String expected) {
        target.answer(request -> new Target.Answer(status, Map.of("Location", target.url() + "/moved"), ""));

        assertThat(verdict(run(http(""), rig.call("{}")))).isEqualTo(expected);
        assertThat(target.requests()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"409,SUCCEEDED", "200,RETRY HTTP 200", "404,FAILED HTTP 404", "400,RETRY HTTP 400"})
    void theListsOfStatusesCanBeReplaced(int status, String expected) {
        target.answer(status);

        assertThat(verdict(run(http("successStatuses: [409], finalStatuses: [404]"), rig.call("{}"))))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"120|120", "Fri, 01 Jan 2027 00:01:30 GMT|90", "-5|0", "soon|0", "999999999999|86400"})
    void retryAfterIsReadAsSecondsOrADate(String header, long seconds) {
        target.answer(request -> new Target.Answer(429, Map.of("Retry-After", header), "slow down"));

        Outcome outcome = run(http(""), rig.call("{}"));

        assertThat(outcome.retryAfter()).hasSeconds(seconds);
        assertThat(outcome.message()).isEqualTo("the target answered 429: slow down");
    }

    @Test
    void anEventsContentTypeAddsNoHeader() {
        run(http(""), rig.call(Message.of(Body.of(new byte[1], "text/plain\r\nEvil: 1"))));

        assertThat(sent().headers()).doesNotContainKey("evil");
        assertThat("http://" + sent().header("Host")).isEqualTo(target.url());
    }

    @Test
    void secretsBecomeHeadersThatAnActionCannotReplace() {
        rig.secretsByKey.put("token", "s3cret\n");
        String ref = "{name: s, key: token}";

        run(
                http("auth: {bearer: {tokenSecretRef: %s}}, headers: [{name: X-Key, secretRef: %s}]"
                        .formatted(ref, ref)),
                rig.call("{}", "headers.authorization", "mine"));
        assertThat(sent().headers())
                .containsEntry("authorization", "Bearer s3cret")
                .containsEntry("x-key", "s3cret");

        run(http("auth: {basic: {username: ann, passwordSecretRef: %s}}".formatted(ref)), rig.call("{}"));
        assertThat(sent().header("Authorization")).isEqualTo("Basic YW5uOnMzY3JldA==");

        rig.secretsByKey.put("token", "two\nlines");
        assertThatThrownBy(() -> http("auth: {bearer: {tokenSecretRef: %s}}".formatted(ref)))
                .hasMessage("the secret s/token goes in a header, so it must be one line of ASCII");
    }

    @Test
    void aSecretUrlIsUsedAndNeverQuoted() {
        rig.secretsByKey.put("url", "http://127.0.0.1:" + Ports.free() + "/hook?token=s3cret");

        Outcome outcome = run(rig.executor("{http: {urlSecretRef: {name: s, key: url}}}"), rig.call("{}"));

        assertThat(verdict(outcome)).isEqualTo("UNREACHABLE ConnectionFailed");
        assertThat(outcome.message()).contains("127.0.0.1").doesNotContain("s3cret");
    }

    @Test
    void requestsAreSignedWithEachKey() {
        rig.secretsByKey.putAll(Map.of("a", "whsec_YWFhYQ==", "b", "whsec_YmJiYg=="));

        run(http("signing: {secretRefs: [{name: s, key: a}, {name: s, key: b}]}"), rig.call("{}"));

        assertThat(sent().headers())
                .containsAllEntriesOf(new StandardWebhooks(List.of("whsec_YWFhYQ==", "whsec_YmJiYg=="))
                        .headers("k1", rig.clock.instant(), sent().body()));
        assertThat(sent().header("webhook-signature")).matches("v1,\\S+ v1,\\S+");
    }

    @Test
    void aBatchHasAKeyForEachItemAndARequestForEachUrl() {
        Executor executor = rig.executor("{batch: {}, http: {url: '%s/${payload.shop}'}}".formatted(target.url()));
        target.answer(request -> Target.Answer.of(request.uri().getPath().equals("/a") ? 200 : 500));

        List<Outcome> outcomes = run(
                executor,
                List.of(
                        rig.call("{\"shop\":\"a\", \"n\":1.10}"),
                        rig.call("{\"shop\":\"b\"}"),
                        rig.call("{}"),
                        rig.call("{\"shop\":\"a\"}")));

        assertThat(outcomes)
                .map(Rig::verdict)
                .containsExactly("SUCCEEDED", "RETRY HTTP 500", "FAILED TemplateFailed", "SUCCEEDED");
        assertThat(target.requests())
                .hasSize(2)
                .anySatisfy(request -> assertThat(request.text())
                        .containsSubsequence(
                                "[{\"idempotency_key\":\"k1\",\"event_id\":\"e1\"",
                                "\"body\":{\"shop\":\"a\", \"n\":1.10}}",
                                "\"k4\""));
    }
}

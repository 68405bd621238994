package io.hermes.runtime.execute.chat;

import static io.hermes.runtime.execute.Rig.run;
import static io.hermes.runtime.execute.Rig.verdict;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.rules.event.Json;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.Rig;
import io.hermes.testkit.Target;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChatTargetTest {
    private final Rig rig = new Rig();
    private final Target target = new Target();

    ChatTargetTest() {
        target.answer(StandIns::answer);
        rig.secretsByKey.put("sign", StandIns.SECRET);
    }

    @AfterEach
    void stop() {
        rig.close();
        target.close();
    }

    private Executor chat(String kind, String templates) {
        rig.secretsByKey.put("url", target.url() + "/" + kind + "?access_token=t\n");
        String signing =
                kind.equals("dingtalk") || kind.equals("feishu") ? "signingSecretRef: {name: s, key: sign}," : "";
        return rig.executor(
                "{%s: {urlSecretRef: {name: s, key: url}, %s templates: {%s}}}".formatted(kind, signing, templates));
    }

    private Target.Request last() {
        return target.requests().get(target.requests().size() - 1);
    }

    private String shown(Executor executor, Call... calls) {
        assertThat(run(executor, List.of(calls))).map(Rig::verdict).containsOnly("SUCCEEDED");
        return StandIns.text(last());
    }

    private Call alert(Object text, String... params) {
        return rig.call(Json.text(Map.of("text", text)), params);
    }

    @ParameterizedTest
    @ValueSource(strings = {"dingtalk", "wecom", "feishu", "slack"})
    void anActionChoosesANamedTemplateItsOwnTextOrTheDefault(String kind) {
        Executor executor = chat(
                kind,
                "default: {text: 'Got ${payload.text}'}, loud: {format: Markdown, title: Alarm, text: '# ${payload.text}'}");

        assertThat(shown(executor, alert("订单 7"))).isEqualTo("Got 订单 7");
        assertThat(shown(executor, alert("a", "body.text", "Own ${payload.text}", "title", "Hi")))
                .isEqualTo("Hi\nOwn a");
        assertThat(shown(executor, alert("a", "template", "loud"))).endsWith("# a");
        assertThat(last().text()).contains("Alarm").containsAnyOf("markdown", "\"mrkdwn\":true");
        assertThat(shown(chat(kind, ""), alert("a"))).isEqualTo("order.paid e4\n{\"text\":\"a\"}");
        assertThat(verdict(run(executor, alert("quiet", "template", "${payload.text}"))))
                .isEqualTo("FAILED TemplateFailed");
    }

    @Test
    void signaturesFollowTheDocumentedAlgorithms() {
        rig.clock.set(Instant.ofEpochSecond(1599360473));

        shown(chat("dingtalk", ""), alert("a"));
        assertThat(last().uri().getRawQuery())
                .isEqualTo(
                        "access_token=t&timestamp=1599360473000&sign=eblRZvilBzXa6Ce18IeBM4pMy1rYNWKicaCg6VMwQe0%3D");
        assertThat(StandIns.message(last()).get("msgUuid")).isEqualTo("k1");

        shown(chat("feishu", ""), alert("a"));
        assertThat(StandIns.message(last()).get("sign")).isEqualTo("l1N0gAcBjdwBvGm1xMjOF0XSyaLRpR7tuO5dHfhAYc8=");
    }

    @ParameterizedTest
    @CsvSource({"dingtalk,FAILED DingTalk 310000", "feishu,FAILED Feishu 19021"})
    void aWrongSecretIsAFailureThoughTheStatusIs200(String kind, String expected) {
        rig.secretsByKey.put("sign", "other");

        Outcome outcome = run(chat(kind, ""), alert("a"));

        assertThat(verdict(outcome)).isEqualTo(expected);
        assertThat(outcome.message()).contains("sign");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            dingtalk | 200 | {"errcode":410100,"errmsg":"send too fast"}                 | RETRY DingTalk 410100  | 600
            dingtalk | 200 | {"errcode":-1,"errmsg":"system busy"}                       | RETRY DingTalk -1      | 7
            dingtalk | 200 | {"errcode":430102,"errmsg":"unsafe text"}                   | FAILED DingTalk 430102 | 0
            wecom    | 200 | {"errcode":45009,"errmsg":"api freq out of limit"}          | RETRY WeCom 45009      | 60
            wecom    | 200 | {"errcode":93000,"errmsg":"invalid webhook url"}            | FAILED WeCom 93000     | 0
            wecom    | 200 | <html>Sign in</html>                                        | RETRY UnexpectedAnswer | 0
            wecom    | 502 | <html>Bad Gateway</html>                                    | UNREACHABLE HTTP 502   | 7
            feishu   | 200 | {"code":11232,"msg":"frequency limited"}                    | RETRY Feishu 11232     | 60
            feishu   | 400 | {"code":9499,"msg":"Bad Request"}                           | FAILED Feishu 9499     | 0
            feishu   | 400 | {"code":9499,"msg":"too many request","data":{}}            | RETRY Feishu 9499      | 7
            feishu   | 200 | {"code":9499,"msg":"Too Many Requests"}                     | RETRY Feishu 9499      | 7
            feishu   | 200 | {"code":9499}                                               | FAILED Feishu 9499     | 0
            slack    | 429 | rate_limited                                                | RETRY HTTP 429         | 7
            slack    | 410 | channel_is_archived                                         | FAILED HTTP 410        | 0
            slack    | 200 | {"ok":false,"error":"invalid_auth"}                         | RETRY HTTP 200         | 7
            """)
    void errorsAreReadFromTheBody(String kind, int status, String body, String expected, int wait) {
        target.answer(request -> new Target.Answer(status, Map.of("Retry-After", "7"), body));

        Outcome outcome = run(chat(kind, ""), alert("a"));

        assertThat(verdict(outcome)).isEqualTo(expected);
        assertThat(outcome.retryAfter()).hasSeconds(wait);
    }

    @ParameterizedTest
    @ValueSource(strings = {"dingtalk", "wecom", "feishu", "slack"})
    void eventTextMentionsNobodyAndLinksNowhere(String kind) {
        String text =
                "<!channel> <@all> <at user_id=\"all\"></at> <at id=all> @everyone @所有人 [pay](http://x) \"},\"at\":{\"isAtAll\":true";
        for (String format : List.of("Text", "Markdown")) {
            Executor executor =
                    chat(kind, "default: {format: " + format + ", title: '${payload.text}', text: '${payload.text}'}");

            assertThat(shown(executor, alert(text)))
                    .doesNotContain("<", "@all", "@everyone", "@所有人")
                    .contains("pay");
            assertThat(last().text()).doesNotContain("<");
            assertThat(StandIns.message(last()).get("at")).isNull();
        }
        if (!kind.equals("slack")) {
            assertThat(last().text()).doesNotContain("[pay]");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            @all ${payload.text}                       | {"isAtAll":true,"atMobiles":[],"atUserIds":[]}
            ${payload.text}，请@所有人查看                | {"isAtAll":true,"atMobiles":[],"atUserIds":[]}
            ${payload.text} @13800138000 @+852-5550123 | {"isAtAll":false,"atMobiles":["13800138000","+852-5550123"],"atUserIds":[]}
            请@manager42处理, or @allen. ${payload.text} | {"isAtAll":false,"atMobiles":[],"atUserIds":["manager42","allen"]}
            ops@example.com ${payload.text}@example.com | null
            @${payload.text}                           | null
            """)
    void dingTalkNotifiesThoseWhomTheTemplateItselfMentions(String template, String at) {
        for (String format : List.of("Text", "Markdown")) {
            Executor executor = chat("dingtalk", "default: {format: " + format + ", text: '" + template + "'}");

            shown(executor, alert("all @all @13900139000 @boss"));

            assertThat(StandIns.message(last()).get("at")).isEqualTo(Json.read(at.getBytes(UTF_8)));
        }
    }

    @Test
    void aTemplateMayMentionEveryoneButAValueInsideItsTagMayNot() {
        Executor slack = chat("slack", "");
        Executor feishu = chat("feishu", "");

        assertThat(shown(slack, alert("a & b", "body.text", "<!here> ${payload.text}")))
                .isEqualTo("<!here> a &amp; b");
        assertThat(shown(slack, alert("http://x", "body.text", "<${payload.text}|see>")))
                .isEqualTo("<http://x|see>");
        assertThat(shown(slack, alert("!channel", "body.text", "<${payload.text}|see>")))
                .doesNotContain("<!");
        assertThat(shown(feishu, alert("all", "body.text", "<at user_id=\"${payload.text}\"></at>")))
                .doesNotContain("<at");
    }

    @ParameterizedTest
    @ValueSource(strings = {"dingtalk", "wecom", "feishu", "slack"})
    void longTextIsCutToWhatTheServiceTakes(String kind) {
        Executor executor = chat(kind, "default: {title: '${payload.text}', text: '${payload.text}'}");

        for (String unit : List.of("汉😀", "\"\u0001")) {
            assertThat(shown(executor, alert(unit.repeat(30_000))))
                    .endsWith("… (cut)")
                    .doesNotContain("?")
                    .hasSizeLessThan(40_001);
        }
    }

    @Test
    void aDigestSeesAllEventsAndOneThatBreaksItFailsAlone() {
        Executor executor = chat("slack", """
                default: {title: '${size(events)} alerts', text: '${events.map(e, e.payload.text).join(", ")}'}""");

        List<Outcome> outcomes = run(executor, List.of(alert("a"), rig.call("{}"), alert("b")));

        assertThat(outcomes).map(Rig::verdict).containsExactly("SUCCEEDED", "FAILED TemplateFailed", "SUCCEEDED");
        assertThat(target.requests()).map(StandIns::text).containsExactly("2 alerts\na, b");
    }

    @Test
    void aTemplateForOneEventGivesALineForEachAndCountsThoseThatDoNotFit() {
        Executor executor = chat("wecom", "default: {text: 'alert ${payload.text}'}");

        String text = shown(
                executor, IntStream.range(1000, 2000).mapToObj(this::alert).toArray(Call[]::new));

        long lines = text.lines().filter(line -> line.matches("alert 1\\d{3}")).count();
        assertThat(lines).isGreaterThan(150);
        assertThat(text).startsWith("alert 1000\nalert 1001\n").endsWith("… and " + (1000 - lines) + " more");
    }
}

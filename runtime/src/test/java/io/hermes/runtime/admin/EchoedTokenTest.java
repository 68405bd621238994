package io.hermes.runtime.admin;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.runtime.EngineTest;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import org.junit.jupiter.api.Test;

/** An OAuth2 token that a target echoes into a chain is sent on as it is, and shown to nobody. */
class EchoedTokenTest extends EngineTest {
    private static final String TOKEN = "tok-QZXW-4711";

    private String rules(String emit) {
        return Yaml.secret("s", "client", "the-clients-secret")
                + Yaml.executor(
                        "login",
                        "http: {url: '%s/login', auth: {oauth2: {tokenUrl: '%s/token', clientId: me, clientSecretRef: {name: s, key: client}}}}"
                                .formatted(target.url(), target.url()))
                + Yaml.executor("emit", "emit: {}" + emit)
                + out("")
                + Yaml.route("chain", """
                        match: {collectors: [in]}, actions: [{name: login, executorRef: {name: login}}, \
                        {name: token, executorRef: {name: emit}, body: {json: {v: '${steps.login.output.auth}'}}}, \
                        {name: clean, executorRef: {name: emit}, params: {type: 't ${steps.login.output.auth}', \
                        source: '${steps.login.output.auth}', key: '${steps.login.output.order} ${steps.login.output.auth}'}, \
                        body: {json: {v: '${steps.login.output.order}'}}}, \
                        {name: echo, executorRef: {name: out}, body: {json: {v: '${steps.login.output.auth}'}}}]""")
                + TO_OUT.replace("[in]", "[emit]");
    }

    @Test
    void alsoAfterARestart() {
        target.answer(request -> Target.Answer.of(
                200,
                switch (request.uri().getPath()) {
                    case "/token" -> "{\"access_token\": \"" + TOKEN + "\", \"expires_in\": 600}";
                    case "/login" -> "{\"auth\": \"" + request.header("Authorization") + "\", \"order\": \"A-17\"}";
                    default -> request.text();
                }));
        start(rules(", suspend: true"));
        send("ann");
        eventually()
                .until(() ->
                        deliveries().stream().anyMatch(each -> each.executor().equals("emit")));
        hermes.close();

        start(rules(""));
        hermes.awaitCount("succeeded", 3);

        String withToken = "{\"v\":\"Bearer " + TOKEN + "\"}";
        assertThat(target.requests().stream().skip(2).map(Target.Request::text))
                .containsExactlyInAnyOrder(withToken, withToken, "{\"v\":\"A-17\"}");
        assertThat(hermes.api("/events").toString()).doesNotContain(TOKEN).contains("\"key\":\"A-17 ", "[secret]");
        assertThat(refs("succeeded"))
                .map(ref -> hermes.api("/events/" + ref).toString())
                .noneMatch(trace -> trace.contains(TOKEN))
                .filteredOn(trace -> trace.contains("\"collector\":\"emit\""))
                .anyMatch(trace -> trace.contains("{\\\"v\\\":\\\"A-17"));
    }
}

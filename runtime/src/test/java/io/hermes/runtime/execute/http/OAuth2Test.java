package io.hermes.runtime.execute.http;

import static io.hermes.runtime.execute.Rig.run;
import static io.hermes.runtime.execute.Rig.verdict;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.Rig;
import io.hermes.testkit.Target;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OAuth2Test {
    private final Rig rig = new Rig();
    private final Target target = new Target();
    private final Target issuer = new Target();

    OAuth2Test() {
        rig.secretsByKey.put("secret", "a:b");
        issuer.answer(request -> Target.Answer.of(
                200, "{\"access_token\": \"token-" + issuer.requests().size() + "\", \"expires_in\": 600}"));
    }

    @AfterEach
    void stop() {
        rig.close();
        target.close();
        issuer.close();
    }

    private Executor executor(String more) {
        return rig.executor("""
                {http: {url: '%s', auth: {oauth2: {tokenUrl: '%s/token', clientId: me,
                                                   clientSecretRef: {name: s, key: secret}, %s}}}}""".formatted(target.url(), issuer.url(), more));
    }

    @Test
    void oneTokenServesManyCallsUntilShortlyBeforeItExpires() {
        Executor executor = executor("scopes: [read, write], params: {audience: api}");

        run(executor, IntStream.range(0, 10).mapToObj(i -> rig.call("{}")).toList());
        assertThat(target.requests())
                .hasSize(10)
                .extracting(request -> request.header("Authorization"))
                .containsOnly("Bearer token-1");
        assertThat(issuer.requests()).singleElement().satisfies(request -> {
            assertThat(request.text()).isEqualTo("grant_type=client_credentials&scope=read+write&audience=api");
            assertThat(request.header("Authorization")).isEqualTo("Basic bWU6YSUzQWI=");
        });

        rig.clock.advance(Duration.ofSeconds(541));
        run(executor, rig.call("{}"));
        assertThat(target.requests().get(10).header("Authorization")).isEqualTo("Bearer token-2");
    }

    @Test
    void credentialsCanGoInTheForm() {
        run(executor("credentialsIn: Body"), rig.call("{}"));

        assertThat(issuer.requests().get(0).text()).contains("client_id=me", "client_secret=a%3Ab");
        assertThat(issuer.requests().get(0).headers()).doesNotContainKey("authorization");
    }

    @Test
    void aRefusedTokenIsReplacedAndStaysKnownAsACredential() {
        Executor executor = executor("");
        target.answer(request -> Target.Answer.of(
                request.header("Authorization").endsWith("-1") ? 401 : 200, request.header("Authorization")));

        assertThat(verdict(run(executor, rig.call("{}")))).endsWith("HTTP 401");
        assertThat(verdict(run(executor, rig.call("{}")))).isEqualTo("SUCCEEDED");
        assertThat(executor.credentials()).contains("token-1", "token-2");
    }

    @ParameterizedTest
    @CsvSource({"400,invalid_client", "200,access_token"})
    void withoutATokenNothingIsSentAndNoEventIsBlamed(int status, String cause) {
        issuer.answer(request -> Target.Answer.of(status, "{\"error\": \"invalid_client\"}"));

        Outcome outcome = run(executor(""), rig.call("{}"));

        assertThat(verdict(outcome)).isEqualTo("UNREACHABLE TokenUnavailable");
        assertThat(outcome.message()).contains(cause);
        assertThat(target.requests()).isEmpty();
    }
}

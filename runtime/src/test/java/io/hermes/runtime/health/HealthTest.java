package io.hermes.runtime.health;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.runtime.TestRuntime;
import io.hermes.testkit.ManualClock;
import io.hermes.testkit.Postgres;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** The rules of the judgement that take time, on a clock that the test moves. With PostgreSQL, another pod is asked. */
@ParameterizedClass
@EnumSource(TestRuntime.Store.class)
class HealthTest {
    private static final String SIGNED = Yaml.secret("hook", "key", "the-secret")
            + Yaml.collector("shop", "webhook: {verify: {type: Bearer, secretRefs: [{name: hook, key: key}]}}")
            + Yaml.resource("HermesRuntime", "default", "database: {sqlite: {}}");

    private final ManualClock clock = new ManualClock();

    @Parameter
    TestRuntime.Store store;

    @TempDir
    Path folder;

    private final Target target = new Target();
    private final List<TestRuntime> pods = new ArrayList<>();
    private TestRuntime hermes;
    private TestRuntime asked;

    private void start(String yaml) {
        String database =
                store == TestRuntime.Store.POSTGRES ? Postgres.shared().newDatabase() : null;
        for (int i = 0; i < (database == null ? 1 : 2); i++) {
            pods.add(new TestRuntime(folder.resolve("pod" + i))
                    .on(database)
                    .clock(clock)
                    .start(SIGNED + yaml));
        }
        hermes = pods.get(0);
        asked = pods.get(pods.size() - 1);
    }

    @AfterEach
    void stop() {
        target.close();
        pods.forEach(TestRuntime::close);
    }

    private String orders(String route, String executor, String action) {
        return Yaml.OPEN_COLLECTOR
                + Yaml.http("warehouse", target, executor)
                + Yaml.route(
                        route,
                        "match: {collectors: [in]}, actions: [{name: ship, executorRef: {name: warehouse}, " + action
                                + "}]");
    }

    private void send(int requests, String token) {
        for (int i = 0; i < requests; i++) {
            hermes.post("/hooks/shop", "{}", "Authorization", "Bearer " + token);
        }
    }

    private void awaitRefusals(int count) {
        eventually().until(() -> asked.api("/refusals").at("/items/0/count").asInt() == count);
    }

    private JsonNode awaitTroubles(String... reasons) {
        return eventually()
                .until(
                        () -> asked.api("/health").path("troubles"),
                        found -> found.findValuesAsText("reason").equals(List.of(reasons)))
                .path(0);
    }

    private JsonNode reported(String kind, String name) {
        return asked.api("/report")
                .path("resources")
                .valueStream()
                .filter(each -> each.path("kind").asText().equals(kind)
                        && each.path("name").asText().equals(name))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void strayRequestsAreListedForADayAndAreNoTrouble() {
        start("");
        send(2, "a-guess");
        awaitRefusals(2);
        clock.advance(Duration.ofSeconds(1));
        for (int i = 0; i < 20; i++) {
            hermes.post("/hooks/a-path-of-a-scanner", "{}");
        }
        awaitRefusals(20);

        assertThat(asked.api("/health").path("status").asText()).isEqualTo("ok");
        assertThat(asked.api("/refusals").toString()).contains("unknown_path").doesNotContain("a-guess", "scanner");

        clock.advance(Duration.ofHours(25));
        assertThat(asked.api("/refusals").path("items")).isEmpty();
    }

    @Test
    void aQuietCollectorThatRefusesThreeInARowIsInTroubleUntilItTakesAnEvent() {
        start("");
        String first = clock.instant().toString();
        for (int i = 1; i <= 3; i++) {
            send(1, "the-old-secret");
            awaitRefusals(i);
            clock.advance(Duration.ofHours(1));
        }

        assertThat(awaitTroubles("Refusing").path("since").asText()).isEqualTo(first);
        assertThat(reported("HermesCollector", "shop").at("/degraded/message").asText())
                .contains("3 requests for wrong_credentials", "Since " + first, "secret");
        assertThat(asked.get("/healthz").body())
                .contains("degraded", "Refusing")
                .doesNotContain("shop");

        send(1, "the-secret");
        awaitTroubles();
        awaitRefusals(3);
    }

    @Test
    void oneSenderOfTwoThatIsRefusedIsTroubleUntilItHasStoppedForFiveMinutes() {
        start("");
        for (int i = 0; i < 10; i++) {
            send(1, "the-old-secret");
            send(1, "the-secret");
        }
        awaitRefusals(10);
        awaitTroubles("Refusing");

        clock.advance(Duration.ofMinutes(6));
        awaitTroubles();
    }

    @Test
    void oneFailureIsABlipUntilItsDeliveryHasWaitedAMinuteAndEndsWithTheWork() {
        start(orders("orders", "retry: {delays: [1h]}", ""));
        target.answer(request -> Target.Answer.of(500, "the text of an answer"));
        String first = clock.instant().toString();
        hermes.post("/hooks/in", "{\"id\": \"o-1\"}");
        eventually().until(() -> hermes.api("/events/o-1").path("attempts").size() == 1);
        assertThat(hermes.api("/health").path("troubles")).isEmpty();
        eventually().until(() -> asked.api("/health").at("/backlog/waiting").asInt() == 1);

        clock.advance(Duration.ofMinutes(10));
        JsonNode failing = awaitTroubles("Failing");
        assertThat(failing.path("since").asText()).isEqualTo(first);
        assertThat(failing.path("message").asText()).contains("HTTP 500").doesNotContain("text of an answer");
        assertThat(asked.api("/map").at("/executors/0/oldestSeconds").asInt()).isEqualTo(600);
        assertThat(reported("HermesRoute", "orders").at("/degraded/message").asText())
                .startsWith("HermesExecutor warehouse: ");
        eventually()
                .until(() -> asked.get("/metrics")
                        .body()
                        .contains("hermes_trouble{kind=\"HermesExecutor\",name=\"warehouse\",reason=\"Failing\"} 1"));

        hermes.api("/cancellations", "{\"filter\": {\"id\": \"o-1\"}}");
        awaitTroubles();
        eventually().until(() -> !asked.get("/metrics").body().contains("hermes_trouble{"));
    }

    @Test
    void aTemplateThatFailsIsNotBlamedOnTheTarget() {
        start(orders("orders", "", "")
                .replace("executorRef:", "params: {headers.X-Id: '${payload.absent}'}, executorRef:"));
        for (int i = 0; i < 3; i++) {
            hermes.post("/hooks/in", "{\"id\": \"o-" + i + "\"}");
        }

        assertThat(awaitTroubles("Failing", "DeadLetters").path("remedy").asText())
                .startsWith("Correct the template");
    }

    @Test
    void aTargetThatFailsEveryOtherCallIsFailingOften() {
        start(orders("orders", "retry: {delays: [1h]}, circuitBreaker: {enabled: false}", ""));
        target.answer(request -> Target.Answer.of(request.text().contains("bad") ? 500 : 200));

        eventually().pollInterval(Duration.ofMillis(300)).until(() -> {
            int calls = target.requests().size();
            hermes.post("/hooks/in", "{\"id\": \"bad-" + calls + "\"}");
            hermes.post("/hooks/in", "{\"id\": \"good-" + calls + "\"}");
            target.await(calls + 2);
            clock.advance(Duration.ofSeconds(3));
            return asked.api("/health").findValuesAsText("reason").contains("FailingOften");
        });
    }

    @Test
    void theAgeOfADeliveryCountsWhileItsCallIsUnderWay() {
        start(orders("orders", "timeout: 10m", ""));
        var answer = new CompletableFuture<Target.Answer>();
        target.answer(request -> answer.join());
        hermes.post("/hooks/in", "{\"id\": \"o-1\"}");
        target.await(1);

        clock.advance(Duration.ofSeconds(4));
        try {
            eventually()
                    .until(() ->
                            asked.api("/health").at("/backlog/oldestSeconds").asInt() == 4);
        } finally {
            answer.complete(Target.Answer.of(200));
        }
    }

    @Test
    void aRenameStrandsEvenDeliveriesThatAreNotDueAndRaisesOneAlert() {
        start(orders("orders", "", "delay: 12h"));
        hermes.post("/hooks/in", "{\"id\": \"o-1\"}");
        pods.forEach(pod -> pod.apply(SIGNED + orders("sales", "", "delay: 12h")));

        String since = awaitTroubles("RouteMissing").path("since").asText();
        JsonNode runtime = reported("HermesRuntime", "default");
        assertThat(runtime.path("backlog").asInt()).isEqualTo(1);
        assertThat(runtime.at("/degraded/message").asText())
                .contains("HermesRoute orders: 1 delivery waits", "`kubectl hermes replay --reroute");

        eventually()
                .until(() ->
                        hermes.api("/health").at("/troubles/0/since").asText().equals(since));
        clock.advance(Duration.ofMinutes(1));
        eventually()
                .until(() ->
                        asked.api("/events?type=hermes.stranded").path("items").size() == 1);

        // A new process neither forgets the start nor raises the alert again.
        pods.forEach(TestRuntime::close);
        clock.advance(Duration.ofHours(1));
        asked.start(SIGNED + orders("sales", "", "delay: 12h"));
        assertThat(awaitTroubles("RouteMissing").path("since").asText()).isEqualTo(since);
        eventually()
                .until(() -> asked.get("/metrics").body().contains("collector=\"hermes\",outcome=\"duplicate\"} 1"));
        assertThat(asked.api("/events?type=hermes.stranded").path("items")).hasSize(1);
    }
}

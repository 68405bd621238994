package io.hermes.runtime.deliver;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.rules.engine.DeliveryFilter;
import io.hermes.rules.engine.State;
import io.hermes.runtime.EngineTest;
import io.hermes.runtime.TestRuntime;
import io.hermes.testkit.Postgres;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Edits, reroutes and other pods' rules, where they meet a backlog. */
class RuleChangesTest extends EngineTest {
    private static String route(String name, String more, String... executors) {
        String actions = Stream.of(executors)
                .map(each -> "{name: " + each + ", executorRef: {name: " + each + "}}")
                .collect(Collectors.joining(", "));
        return Yaml.route(name, "match: {collectors: [in]}, " + more + " actions: [" + actions + "]");
    }

    private String executor(String name, String more) {
        return Yaml.http(name, target, more);
    }

    private int reroute(String status) {
        int changed =
                hermes.hermes().manualChanges().reroute(refs(status), false).changed();
        awaitRest();
        return changed;
    }

    @Test
    void aRenamedRouteKeepsItsProgressAndItsKeys() {
        String executors = executor("charge", "") + executor("ship", "");
        failOn("ship", 500);
        start(executors + route("fulfil", "", "charge", "ship"));
        send("a");
        awaitRest();
        target.answer(200);

        apply(executors + route("fulfil-v2", "", "charge", "ship"));
        reroute("pending");
        advance(Duration.ofSeconds(10));

        assertThat(calls()).containsExactly("charge:a", "ship:a", "ship:a");
        assertThat(keys().get(2)).isEqualTo(keys().get(1));
        assertThat(reroute("succeeded")).isZero();
    }

    @Test
    void aRerouteMergesARenamedRoutesBacklogInOrder() {
        String ordered = "ordering: {key: k},";
        start(executor("out", "suspend: true") + route("old", ordered, "out"));
        for (int i = 1; i <= 4; i++) {
            if (i == 3) {
                apply(executor("out", "suspend: true") + route("new", ordered + "suspend: true,", "out"));
            }
            send("e" + i);
            clock.advance(Duration.ofMillis(1));
        }
        eventually().until(() -> deliveries().get(0).state() == State.PARKED);

        reroute("pending");
        apply(executor("out", "") + route("new", ordered, "out"));

        hermes.awaitCount("succeeded", 4);
        assertThat(calls()).containsExactly("out:e1", "out:e2", "out:e3", "out:e4");
        assertThat(hermes.count("pending")).isZero();
    }

    @Test
    void aRerouteStartsAnActionThatWasRenamedBesideAnUnfinishedOne() {
        String executors = executor("crm", "") + executor("bill", "") + executor("invoice", "");
        target.answer(400);
        start(executors + route("r", "actionOrder: Parallel,", "crm", "bill"));
        send("a");
        awaitRest();
        target.answer(200);
        target.forget();

        apply(executors + route("r", "actionOrder: Parallel,", "crm", "invoice"));
        reroute("dead");

        assertThat(calls()).containsExactlyInAnyOrder("crm:a", "invoice:a");
    }

    @Test
    void aRerouteRevivesACancelledEventOnlyWhenAskedTo() {
        start(TO_OUT + out("suspend: true"));
        send("a");
        hermes.hermes().manualChanges().cancel(refs("pending"), DeliveryFilter.UNFINISHED, "test");
        apply(TO_OUT + out(""));

        assertThat(reroute("cancelled")).isZero();
        assertThat(hermes.hermes()
                        .manualChanges()
                        .reroute(refs("cancelled"), true)
                        .changed())
                .isOne();
        hermes.awaitCount("succeeded", 1);
    }

    @Test
    void aResumedExecutorStartsWithAFreshCircuit() {
        String breaker = "circuitBreaker: {consecutiveFailures: 1, maxAge: 1m}";
        target.answer(503);
        start(TO_OUT + out(breaker));
        send("a");
        awaitRest();
        apply(TO_OUT + out(breaker + ", suspend: true"));
        send("b");
        advance(Duration.ofMinutes(5));
        target.answer(200);

        apply(TO_OUT + out(breaker));

        hermes.awaitCount("succeeded", 2);
    }

    @Test
    void aDeathForAMissingExecutorLetsTheChainAndTheKeyGoOn() {
        start(
                executor("notice", "")
                        + Yaml.route(
                                "r",
                                "match: {collectors: [in]}, ordering: {key: k}, actions: [{name: gone, executorRef: {name: gone}, continueOnFailure: true}, {name: notice, executorRef: {name: notice}}]"));
        send("a");

        advance(Duration.ofHours(25));

        target.await(1);
        assertThat(calls()).containsExactly("notice:a");
        assertThat(hermes.count("dead")).isOne();
    }

    @Test
    void aSkippedActionIsOnRecord() {
        start(out("") + TO_OUT.replace("name: send,", "name: send, when: 'false',"));
        send("a");

        assertThat(hermes.api("/events/a").path("attempts"))
                .singleElement()
                .satisfies(
                        attempt -> assertThat(attempt.path("outcome").asText()).isEqualTo("skipped"));
    }

    @Test
    void aDuplicateIsCalledDeliveredOnlyIfTheAwaitedRouteHadIt() {
        failOn("out", 400);
        start(out(""));
        send("unmatched");
        apply(out("") + route("r", "respondAfter: Delivered,", "out"));
        send("dead");
        apply(out("") + route("r2", "respondAfter: Delivered,", "out"));

        assertThat(send("unmatched")).isEqualTo("duplicate");
        assertThat(hermes.post("/hooks/in", "{\"id\": \"dead\"}").statusCode()).isEqualTo(502);
    }

    @Test
    void aProcessOnOlderRulesCutsNoChain(@TempDir Path otherFolder) {
        String database = Postgres.shared().newDatabase();
        hermes.on(database);
        start(executor("a", "") + executor("b", "") + route("r", "", "a"));
        clock.advance(Duration.ofSeconds(1));
        String newer = Yaml.OPEN_COLLECTOR + executor("b", "") + route("r", "", "a", "b");
        try (var other =
                new TestRuntime(otherFolder).on(database).clock(clock).start(newer + executor("a", "suspend: true"))) {
            other.post("/hooks/in", "{\"id\": \"e\"}");
            eventually().until(() -> deliveries().get(0).state() == State.SCHEDULED);
            assertThat(calls()).isEmpty();

            apply(executor("a", "") + executor("b", "") + route("r", "", "a", "b"));
            eventually().pollInterval(Duration.ofMillis(20)).until(() -> {
                clock.advance(Duration.ofMillis(100));
                return calls().size() == 2;
            });
        }
        assertThat(calls()).containsExactly("a:e", "b:e");
    }

    @Test
    void aRerouteWaitsForTheCallOfAStrandedEventAndKeepsItsKeysOrder() {
        var release = new CountDownLatch(1);
        target.answer(request -> {
            release.await();
            return Target.Answer.of(200);
        });
        String executors = executor("a", "timeout: 1h") + executor("b", "");
        start(executors + route("old", "ordering: {key: k},", "a", "b"));
        send("e1");
        send("e2");
        target.await(1);
        apply(executors + route("new", "ordering: {key: k},", "a", "b"));

        String job = hermes.api("/replays", "{\"filter\": {\"route\": \"old\"}, \"reroute\": true}")
                .path("id")
                .asText();
        eventually()
                .until(() -> hermes.api("/jobs/" + job).path("error").asText().contains("waits for a call"));
        release.countDown();

        eventually().pollInterval(Duration.ofMillis(20)).until(() -> {
            clock.advance(Duration.ofMillis(20));
            return hermes.count("succeeded") == 2;
        });
        assertThat(calls()).containsExactly("a:e1", "b:e1", "a:e2", "b:e2");
    }

    @Test
    void anActionThatNeedsOneThatWasPutInFrontOfItLetsThatRunFirst() {
        target.answer(request -> Target.Answer.of(200, "42"));
        start(executor("b", "suspend: true") + route("r", "", "b"));
        send("e");

        apply(executor("a", "")
                + executor("b", "")
                + route("r", "", "a", "b").replace("{name: b, ", "{name: b, body: {text: '${steps.a.output}'}, "));

        hermes.awaitCount("succeeded", 1);
        assertThat(calls()).containsExactly("a:e", "b:e");
    }

    @Test
    void aDeliveryExpiresWhileItsExecutorIsSuspended() {
        start(out("suspend: true") + TO_OUT.replace("name: send,", "name: send, expireAfter: 1m,"));
        send("a");

        advance(Duration.ofSeconds(61));

        hermes.awaitCount("dead", 1);
    }
}

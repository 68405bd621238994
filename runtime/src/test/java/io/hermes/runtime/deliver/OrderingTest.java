package io.hermes.runtime.deliver;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Stopwatch;
import io.hermes.rules.engine.DeliveryFilter;
import io.hermes.runtime.EngineTest;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class OrderingTest extends EngineTest {
    private void startOrdered(String onDead, int statusOfA1) {
        target.answer(request -> Target.Answer.of(request.eventId().equals("a1") ? statusOfA1 : 200));
        start(out("")
                + Yaml.route(
                        "all",
                        "match: {collectors: [in]}, ordering: {key: '${payload.key}', onDead: " + onDead
                                + "}, actions: [{name: send, executorRef: {name: out}}]"));
        for (String id : List.of("a1", "a2", "b1", "b2", "a3")) {
            send(id, "'key': '" + id.charAt(0) + "'");
        }
        awaitRest();
    }

    private List<String> callsOf(String key) {
        return target.requests().stream()
                .map(Target.Request::eventId)
                .filter(id -> id.startsWith(key))
                .toList();
    }

    @Test
    void aFailingEventHoldsUpItsOwnKeyOnly() {
        startOrdered("Block", 500);
        assertThat(callsOf("a")).containsExactly("a1");
        assertThat(callsOf("b")).containsExactly("b1", "b2");

        target.answer(200);
        advance(Duration.ofSeconds(10));

        assertThat(callsOf("a")).containsExactly("a1", "a1", "a2", "a3");
    }

    @Test
    void aDeadLetterBlocksItsKeyUntilItIsCancelled() {
        startOrdered("Block", 400);
        assertThat(callsOf("a")).containsExactly("a1");

        hermes.hermes().manualChanges().cancel(refs("dead"), DeliveryFilter.UNFINISHED, "test");
        awaitRest();

        assertThat(callsOf("a")).containsExactly("a1", "a2", "a3");
        assertThat(hermes.count("cancelled")).isEqualTo(1);
    }

    @Test
    void aKeyDoesNotGoOnWhileAnAbortPausesItsBacklog() {
        var answer = new CountDownLatch(1);
        target.answer(request -> {
            answer.await();
            return Target.Answer.of(200);
        });
        start(
                out("timeout: 1h")
                        + Yaml.route(
                                "all",
                                "match: {collectors: [in]}, ordering: {key: k}, actions: [{name: send, executorRef: {name: out}}]"));
        send("a1");
        send("a2");
        target.await(1);

        var paused = Stopwatch.createStarted();
        hermes.hermes().manualChanges().pauseBacklogs(Set.of("out"));
        answer.countDown();
        target.await(2);

        assertThat(paused.elapsed()).isGreaterThanOrEqualTo(Duration.ofSeconds(1));
    }

    @Test
    void withContinueTheKeyGoesOnPastADeadLetter() {
        startOrdered("Continue", 400);

        assertThat(callsOf("a")).containsExactly("a1", "a2", "a3");
    }

    @Test
    void routesOfOneGroupShareTheirKeysAndAnEventWithoutAKeyIsDead() {
        failOn("out", 500);
        String ordering = "ordering: {key: '${payload.key}', group: orders}, ";
        start(out("")
                + Yaml.http("other", target, "")
                + Yaml.route(
                        "paid",
                        "match: {eventTypes: [paid]}, " + ordering
                                + "actions: [{name: send, executorRef: {name: out}}]")
                + Yaml.route(
                        "shipped",
                        "match: {eventTypes: [shipped]}, " + ordering
                                + "actions: [{name: send, executorRef: {name: other}}]"));
        send("1", "'type': 'paid'", "'key': 'a'");
        send("2", "'type': 'shipped'", "'key': 'a'");
        send("3", "'type': 'shipped'", "'key': ''");
        send("4", "'type': 'shipped'");
        awaitRest();

        assertThat(calls()).containsExactlyInAnyOrder("out:1", "other:3");
        assertThat(hermes.get("/api/v1/events/" + refs("dead").get(0)).body()).contains("ordering.key");
    }
}

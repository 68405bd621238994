package io.hermes.runtime.deliver;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.DeliveryFilter;
import io.hermes.rules.engine.State;
import io.hermes.runtime.EngineTest;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class RetryTest extends EngineTest {
    @Test
    void aFailedCallIsRetriedAfterItsDelaysUnderOneKeyAndIsThenDead() {
        target.answer(500);
        start(TO_OUT + out("retry: {delays: [10s, 1m], maxRetries: 3}"));
        send("a");

        advance(Duration.ofMillis(9_999));
        assertThat(calls()).hasSize(1);
        advance(Duration.ofSeconds(3));
        assertThat(calls()).hasSize(2);
        advance(Duration.ofSeconds(59));
        assertThat(calls()).hasSize(2);
        advance(Duration.ofSeconds(14));
        advance(Duration.ofSeconds(73));

        assertThat(target.requests())
                .extracting(request -> request.header("Hermes-Attempt"))
                .containsExactly("1", "2", "3", "4");
        assertThat(Set.copyOf(keys())).hasSize(1);
        assertThat(deliveries())
                .singleElement()
                .extracting(Delivery::state, Delivery::reason)
                .containsExactly(State.DEAD, "HTTP 500");

        target.answer(200);
        assertThat(replay("dead", DeliveryFilter.UNFINISHED)).isEqualTo(1);
        hermes.awaitCount("succeeded", 1);
        assertThat(Set.copyOf(keys()))
                .as("the target may have acted on a call that failed")
                .hasSize(1);
    }

    @Test
    void aFinalRefusalIsNotRetriedAndItsReplayHasANewKey() {
        target.answer(422);
        start(TO_OUT + out(""));
        send("a");
        hermes.awaitCount("dead", 1);

        target.answer(200);
        replay("dead", DeliveryFilter.UNFINISHED);
        hermes.awaitCount("succeeded", 1);
        assertThat(replay("succeeded", DeliveryFilter.UNFINISHED)).isZero();
        assertThat(replay("succeeded", DeliveryFilter.ALL)).isEqualTo(1);

        target.await(3);
        assertThat(keys()).hasSize(3).doesNotHaveDuplicates();
    }

    @Test
    void retryAfterIsObeyed() {
        target.answer(request -> new Target.Answer(429, Map.of("Retry-After", "120"), ""));
        start(TO_OUT + out(""));
        send("a");

        advance(Duration.ofSeconds(119));
        assertThat(calls()).hasSize(1);
        advance(Duration.ofSeconds(1));
        assertThat(calls()).hasSize(2);
    }

    @Test
    void aCallThatHangsTimesOutAndTheActionsOwnSettingsWin() {
        target.answer(request -> {
            new CountDownLatch(1).await();
            return null;
        });
        start(
                out("timeout: 1h")
                        + Yaml.route(
                                "all",
                                "match: {collectors: [in]}, actions: [{name: send, executorRef: {name: out}, timeout: 100ms, retry: {maxRetries: 0}}]"));
        send("a");

        hermes.awaitCount("dead", 1);
        assertThat(deliveries()).extracting(Delivery::reason).containsExactly("Timeout");
    }

    @Test
    void whenRetriesAreUsedUpTheFallbackGetsIt() {
        failOn("out", 500);
        start(out("retry: {delays: [1s]}")
                + Yaml.http("spare", target, "")
                + Yaml.route(
                        "all",
                        "actions: [{name: send, executorRef: {name: out}, fallback: {executorRef: {name: spare}}}]"));
        send("a");

        advance(Duration.ofSeconds(2));

        assertThat(calls()).containsExactly("out:a", "out:a", "spare:a");
        assertThat(hermes.count("succeeded")).isEqualTo(1);
    }

    @Test
    void anActionWaitsForItsDelayAndIsDeadOnceItHasExpired() {
        target.answer(500);
        start(
                out("retry: {delays: [1h]}")
                        + Yaml.route(
                                "all",
                                "match: {collectors: [in]}, actions: [{name: send, executorRef: {name: out}, delay: 5m, expireAfter: 10m}]"));
        send("a");

        advance(Duration.ofSeconds(299));
        assertThat(calls()).isEmpty();
        advance(Duration.ofSeconds(1));
        advance(Duration.ofMinutes(5));

        assertThat(calls()).hasSize(1);
        assertThat(deliveries())
                .singleElement()
                .extracting(Delivery::state, Delivery::reason)
                .containsExactly(State.DEAD, "Expired");
    }

    @Test
    void aCallThatOutlastsItsFirstLeaseRunsOnce() {
        var release = new CountDownLatch(1);
        target.answer(request -> {
            release.await();
            return Target.Answer.of(200);
        });
        start(TO_OUT + out("timeout: 1h"));
        send("a");
        target.await(1);

        for (int i = 0; i < 6; i++) {
            clock.advance(Duration.ofSeconds(5));
            hermes.hermes().dispatcher().catchUp();
            eventually().until(() -> deliveries().get(0).dueAt() == clock.millis() + LeaseRenewer.LENGTH.toMillis());
        }
        release.countDown();

        hermes.awaitCount("succeeded", 1);
        assertThat(calls()).hasSize(1);
    }

    @Test
    void aDeliveryWhoseOwnerKeepsVanishingIsDeadInTheEnd() {
        String queue = Yaml.executor(
                        "out", "queue: {tokenSecretRefs: [{name: q, key: t}], ackTimeout: 1m}, retry: {delays: [0s]}")
                + Yaml.secret("q", "t", "queue-token");
        start(TO_OUT + queue);
        send("a");
        PullQueues queues = hermes.hermes().dispatcher().queues();

        for (int attempt = 1; attempt <= 2; attempt++) {
            assertThat(queues.pull("out", 10, Duration.ofMinutes(1)).join())
                    .extracting(pulled -> pulled.call().attempt())
                    .containsExactly(attempt);
            clock.advance(Duration.ofMinutes(1));
        }
        var last = queues.pull("out", 10, Duration.ofMinutes(1));

        hermes.awaitCount("dead", 1);
        assertThat(deliveries()).extracting(Delivery::reason).containsExactly("LeaseExpired");
        assertThat(last).isNotDone();
    }
}

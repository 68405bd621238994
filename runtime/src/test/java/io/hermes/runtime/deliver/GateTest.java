package io.hermes.runtime.deliver;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.State;
import io.hermes.runtime.EngineTest;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GateTest extends EngineTest {
    @Test
    void aSuspendedExecutorKeepsItsDeliveriesAndThenStartsTheHighestPriorityFirst() {
        start(TO_OUT + out("concurrency: 1, suspend: true"));
        send("low", "'priority': -1");
        send("plain");
        send("high", "'priority': 9");
        awaitRest();
        assertThat(calls()).isEmpty();

        apply(TO_OUT + out("concurrency: 1"));

        target.await(3);
        assertThat(calls()).containsExactly("out:high", "out:plain", "out:low");
    }

    @Test
    void aSuspendedRouteKeepsItsDeliveriesForAnyLengthOfTime() {
        start(out("") + TO_OUT.replace("match:", "suspend: true, match:"));
        send("a");
        advance(Duration.ofDays(30));
        assertThat(deliveries()).extracting(Delivery::reason).containsExactly("RouteSuspended");

        apply(out("") + TO_OUT);

        assertThat(target.await(1)).extracting(Target.Request::eventId).containsExactly("a");
    }

    @Test
    void deliveriesWaitForAMissingExecutorAndAreDeadAfterMaxAge() {
        start(TO_OUT);
        send("old");
        advance(Duration.ofHours(20));
        send("new");
        advance(Duration.ofHours(5));
        hermes.awaitCount("dead", 1);

        apply(TO_OUT + out(""));

        hermes.awaitCount("succeeded", 1);
        assertThat(calls()).containsExactly("out:new");
        assertThat(deliveries()).extracting(Delivery::reason).containsExactly("ExecutorMissing");
    }

    @Test
    void pointingARouteElsewhereMovesItsBacklog() {
        String executors = out("suspend: true") + Yaml.http("other", target, "");
        start(executors + TO_OUT);
        send("a");

        apply(executors + TO_OUT.replace("{name: out}", "{name: other}"));

        hermes.awaitCount("succeeded", 1);
        assertThat(calls()).containsExactly("other:a");
    }

    @Test
    void handedOverDeliveriesObeyTheRateLimit() {
        start(TO_OUT + out("rateLimit: {limit: 5, per: 1s}"));
        IntStream.range(0, 6).forEach(i -> send("e" + i));

        for (int sent = 1; sent < 6; sent++) {
            hermes.awaitCount("succeeded", sent);
            eventually()
                    .until(() -> hermes.hermes().dispatcher().lanes().get("out").rateLimited());
            assertThat(calls()).hasSize(sent);
            clock.advance(Duration.ofMillis(200));
        }
        hermes.awaitCount("succeeded", 6);
    }

    @Test
    void aBatchGoesWhenItIsFullOrHasWaited() {
        start(TO_OUT + out("batch: {maxSize: 3, maxWait: 1h}"));
        IntStream.range(0, 7).forEach(i -> send("e" + i));
        hermes.awaitCount("succeeded", 6);
        assertThat(target.requests()).hasSize(2);

        apply(TO_OUT + out("batch: {maxSize: 3, maxWait: 50ms}"));

        hermes.awaitCount("succeeded", 7);
        assertThat(target.requests()).hasSize(3);
    }

    @Test
    void aShutdownGivesBackWhatHasNotStartedAndARestartDeliversIt() {
        String yaml = TO_OUT + out("batch: {maxSize: 100, maxWait: 1h}");
        start(yaml);
        send("a");
        assertThat(deliveries()).extracting(Delivery::state).containsExactly(State.LEASED);

        hermes.close();
        start(TO_OUT + out(""));

        assertThat(target.await(1))
                .extracting(request -> request.header("Hermes-Attempt"))
                .containsExactly("1");
    }

    @Test
    void whatArrivesWhileTheExecutorIsBusyStartsByPriority() {
        var release = new CountDownLatch(1);
        target.answer(request -> {
            release.await();
            return Target.Answer.of(200);
        });
        start(TO_OUT + out("concurrency: 1, timeout: 1h"));
        send("first");
        target.await(1);
        send("low", "'priority': -1");
        send("high", "'priority': 9");

        release.countDown();

        target.await(3);
        assertThat(calls()).containsExactly("out:first", "out:high", "out:low");
    }

    @Test
    void aWaitForTheRateLimitThatOutlastsALeaseCostsNoAttempt() {
        start(TO_OUT + out("rateLimit: {limit: 1, per: 1m}"));
        send("a");
        hermes.awaitCount("succeeded", 1);
        send("b");
        eventually().until(() -> hermes.hermes().dispatcher().lanes().get("out").rateLimited());

        for (int i = 0; i < 11; i++) {
            clock.advance(Duration.ofSeconds(5));
            hermes.hermes().dispatcher().catchUp();
            eventually().until(() -> deliveries().get(0).dueAt() == clock.millis() + LeaseRenewer.LENGTH.toMillis());
        }
        clock.advance(Duration.ofSeconds(5));

        assertThat(target.await(2))
                .extracting(request -> request.eventId() + request.header("Hermes-Attempt"))
                .containsExactly("a1", "b1");
    }
}

package io.hermes.runtime.deliver;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.rules.engine.DeliveryFilter;
import io.hermes.runtime.EngineTest;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** One event's trouble is its own, in a batch, behind a breaker and under a rate limit. */
class BadEventsTest extends EngineTest {
    @Test
    void aRunOfEventsThatGetErrorsHoldsUpAndDivertsNoGoodOne() {
        target.answer(request -> Target.Answer.of(request.eventId().startsWith("bad") ? 500 : 200));
        start(out("")
                + Yaml.http("spare", target, "")
                + TO_OUT.replace("{name: out}", "{name: out}, fallback: {executorRef: {name: spare}}"));
        IntStream.range(0, 40).forEach(i -> send("bad" + i));
        eventually().until(() -> hermes.hermes().dispatcher().circuit("out").isOpen());

        send("good");

        eventually().until(() -> calls().contains("out:good"));
        assertThat(calls()).doesNotContain("spare:good");
    }

    @Test
    void aFewEventsThatTimeOutHoldUpAndDivertNoGoodOne() {
        target.answer(request -> Target.Answer.of(request.eventId().startsWith("bad") ? 504 : 200));
        start(out("")
                + Yaml.http("spare", target, "")
                + TO_OUT.replace("{name: out}", "{name: out}, fallback: {executorRef: {name: spare}}"));
        IntStream.range(0, 19).forEach(i -> send("bad" + i));
        awaitRest();
        assertThat(hermes.hermes().dispatcher().circuit("out").isOpen()).isTrue();

        send("good");

        hermes.awaitCount("succeeded", 1);
        assertThat(calls()).contains("out:good").doesNotContain("spare:good");
    }

    @Test
    void theNewestEventIsTheProbeAfterARunOfTimeouts() {
        target.answer(request -> Target.Answer.of(request.eventId().startsWith("bad") ? 504 : 200));
        start(TO_OUT + out("concurrency: 1"));
        IntStream.range(0, 30).forEach(i -> send("bad" + i));
        advance(Duration.ofMillis(1));
        send("good");

        advance(Duration.ofSeconds(1));

        assertThat(hermes.count("succeeded")).isOne();
    }

    @Test
    void aRefusedBatchIsHalvedUntilTheBadEventIsAlone() {
        target.answer(request -> Target.Answer.of(request.text().contains("\"e5\"") ? 400 : 200));
        start(TO_OUT + out("batch: {maxSize: 16, maxWait: 1h}"));
        IntStream.range(0, 16).forEach(i -> send("e" + i));

        hermes.awaitCount("succeeded", 15);
        hermes.awaitCount("dead", 1);
        assertThat(hermes.api("/events/e5").path("status").asText()).isEqualTo("dead");
        assertThat(target.requests()).hasSizeLessThan(16);
    }

    @Test
    void cancellingOneEventOfABatchLeavesTheCallToTheOthers() {
        var release = new CountDownLatch(1);
        target.answer(request -> {
            release.await();
            return Target.Answer.of(200);
        });
        start(TO_OUT + out("timeout: 1h, batch: {maxSize: 3, maxWait: 1h}"));
        IntStream.range(0, 3).forEach(i -> send("e" + i));
        target.await(1);
        hermes.hermes().manualChanges().cancel(refs("pending").subList(0, 1), DeliveryFilter.UNFINISHED, "test");
        for (int i = 0; i < 3; i++) {
            clock.advance(Duration.ofSeconds(5));
            hermes.hermes().dispatcher().catchUp();
            eventually()
                    .until(() -> deliveries().stream()
                            .anyMatch(each -> each.dueAt() == clock.millis() + LeaseRenewer.LENGTH.toMillis()));
        }

        release.countDown();

        hermes.awaitCount("succeeded", 3);
        assertThat(target.requests()).hasSize(1);
    }

    @Test
    void onlyCallsUseUpARateLimit() {
        start(Yaml.executor(
                        "out", "http: {url: '" + target.url() + "/${payload.path}'}, rateLimit: {limit: 1, per: 1h}")
                + TO_OUT.replace("name: send,", "name: send, body: {text: '${payload.text}'},"));
        send("no-text", "'path': 'out'");
        send("no-path", "'text': 'a'");
        hermes.awaitCount("dead", 2);

        send("good", "'path': 'out'", "'text': 'a'");

        hermes.awaitCount("succeeded", 1);
    }

    @Test
    void anEmptyPullUsesUpNoRateLimit() {
        start(TO_OUT
                + Yaml.executor("out", "queue: {tokenSecretRefs: [{name: q, key: t}]}, rateLimit: {limit: 1, per: 1h}")
                + Yaml.secret("q", "t", "queue-token"));
        PullQueues queues = hermes.hermes().dispatcher().queues();
        assertThat(queues.pull("out", 10, Duration.ZERO).join()).isEmpty();
        send("a");

        assertThat(queues.pull("out", 10, Duration.ZERO).join()).hasSize(1);
    }

    @Test
    void aCutAnswerIsNotPassedOnAndADeepOneIs() {
        String deep = "[".repeat(256) + "]".repeat(256);
        target.answer(request ->
                Target.Answer.of(200, request.eventId().equals("deep") ? deep : "x".repeat((1 << 20) + 1)));
        start(
                out("")
                        + Yaml.http("next", target, "")
                        + Yaml.route(
                                "r",
                                "match: {collectors: [in]}, actions: [{name: a, executorRef: {name: out}}, {name: b, executorRef: {name: next}, body: {json: '${steps.a.output}'}}]"));
        send("deep");
        send("long");
        awaitRest();

        assertThat(calls()).containsExactlyInAnyOrder("out:deep", "next:deep", "out:long");
        assertThat(target.requests()).extracting(Target.Request::text).contains(deep);
        assertThat(hermes.api("/events/long").toString()).contains("The answer of a is not there whole");
    }

    @Test
    void largeStepsStayInTheStoreUntilTheyAreNeeded() {
        String large = "x".repeat(100_000);
        target.answer(request -> Target.Answer.of(200, large));
        String route = Yaml.route(
                "r",
                "match: {collectors: [in]}, actions: [{name: a, executorRef: {name: out}}, {name: b, executorRef: {name: next}, body: {text: '${steps.a.output}'}}]");
        start(out("") + Yaml.http("next", target, "suspend: true") + route);
        send("a");
        awaitRest();
        assertThat(deliveries().get(0).progress().isUnread()).isTrue();
        hermes.hermes().manualChanges().cancel(refs("pending"), DeliveryFilter.UNFINISHED, "test");
        apply(out("") + route);
        replay("cancelled", DeliveryFilter.UNFINISHED);

        apply(out("") + Yaml.http("next", target, "") + route);

        assertThat(target.await(2).get(1).text()).isEqualTo(large);
    }
}

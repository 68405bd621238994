package io.hermes.runtime.deliver;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Task;
import io.hermes.runtime.EngineTest;
import io.hermes.runtime.store.EventLog;
import io.hermes.runtime.store.Fixtures;
import io.hermes.runtime.store.Handover;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OutageTest extends EngineTest {
    private static final Duration HALF_A_MINUTE = Duration.ofSeconds(30);

    @Test
    void anHourDownUnderLoadMakesOnlyProbesAndThenAllArrivesWithinTheLimits() {
        target.answer(503);
        start(TO_OUT + out("concurrency: 8"));
        IntStream.range(0, 200).parallel().forEach(i -> send("e" + i));
        awaitRest();
        int beforeOpening = calls().size();

        for (int i = 0; i < 120; i++) {
            advance(HALF_A_MINUTE);
        }
        assertThat(beforeOpening).isLessThan(20 + 8 + 1);
        assertThat(calls().size() - beforeOpening).as("probes").isBetween(100, 120);
        assertThat(hermes.count("dead")).isZero();

        var underWay = new AtomicInteger();
        Queue<Integer> widths = new ConcurrentLinkedQueue<>();
        Queue<String> delivered = new ConcurrentLinkedQueue<>();
        target.answer(request -> {
            widths.add(underWay.incrementAndGet());
            delivered.add(request.eventId());
            underWay.decrementAndGet();
            return Target.Answer.of(200);
        });
        advance(HALF_A_MINUTE);

        assertThat(hermes.count("succeeded")).isEqualTo(200);
        assertThat(delivered).hasSize(200).doesNotHaveDuplicates();
        assertThat(widths).startsWith(1).allMatch(width -> width <= 8);
        eventually()
                .until(() -> hermes.api("/events?type=hermes.circuit_opened")
                                .path("items")
                                .size()
                        == 1);
    }

    @Test
    void anHourDownAtOneEventAMinuteMakesNoDeadLetters() {
        target.answer(503);
        start(TO_OUT + out(""));

        for (int minute = 0; minute < 60; minute++) {
            send("e" + minute);
            advance(HALF_A_MINUTE);
            advance(HALF_A_MINUTE);
        }
        assertThat(calls())
                .as("a probe every 30s, and a first call for each event")
                .hasSizeLessThan(120 + 60 + 5);
        target.answer(200);
        advance(HALF_A_MINUTE);

        assertThat(hermes.count("succeeded")).isEqualTo(60);
    }

    @Test
    void afterMaxAgeWhatWaitedIsDead() {
        target.answer(503);
        start(TO_OUT + out("circuitBreaker: {consecutiveFailures: 1, maxAge: 2m}"));
        send("a");
        awaitRest();
        send("b");

        for (int i = 0; i < 8; i++) {
            advance(HALF_A_MINUTE);
        }
        hermes.awaitCount("dead", 2);

        assertThat(deliveries()).extracting(Delivery::reason).containsExactly("CircuitOpen", "CircuitOpen");
    }

    @Test
    void whileTheCircuitIsOpenTheFallbackServesAndAProbeFindsTheWayBack() {
        failOn("out", 503);
        start(
                out("circuitBreaker: {consecutiveFailures: 1}")
                        + Yaml.http("spare", target, "")
                        + Yaml.route(
                                "all",
                                "match: {collectors: [in]}, actions: [{name: send, executorRef: {name: out}, fallback: {executorRef: {name: spare}}}]"));
        IntStream.range(0, 20).forEach(i -> send("a" + i));
        hermes.awaitCount("succeeded", 20);
        send("b");
        hermes.awaitCount("succeeded", 21);

        target.answer(200);
        clock.advance(HALF_A_MINUTE);
        eventually().until(() -> hermes.hermes().dispatcher().circuit("out").admitsUntried());
        send("c");

        hermes.awaitCount("succeeded", 22);
        assertThat(calls()).hasSize(42).contains("out:a19", "spare:a19").endsWith("spare:b", "out:c");
    }

    @Test
    void aTargetThatHangsWithAHundredThousandWaitingHoldsUpNoOther() {
        var hanging = new AtomicInteger();
        target.answer(request -> {
            if (request.uri().getPath().equals("/sick")) {
                hanging.incrementAndGet();
                new CountDownLatch(1).await();
            }
            return Target.Answer.of(200);
        });
        start(TO_OUT
                + out("")
                + Yaml.http("sick", target, "timeout: 1h")
                + Yaml.route(
                        "orders", "match: {collectors: [hermes]}, actions: [{name: ship, executorRef: {name: sick}}]"));
        var log = new EventLog(hermes.hermes().database(), clock, Handover.NONE);
        var task = new Task("orders", "ship", "sick", false);
        for (int page = 0; page < 20; page++) {
            log.append(
                    IntStream.range(page * 5000, (page + 1) * 5000)
                            .mapToObj(i -> Fixtures.entry(
                                    Fixtures.event("s" + i, clock.instant()), UnaryOperator.identity(), task))
                            .toList(),
                    List.of());
        }
        eventually().until(() -> hanging.get() == 20);

        IntStream.range(0, 100).forEach(i -> send("e" + i));

        hermes.awaitCount("succeeded", 100);
        assertThat(hermes.count("pending")).isEqualTo(100_000);
        assertThat(hanging).hasValue(20);
    }
}

package io.hermes.rules.engine;

import static io.hermes.rules.engine.CallResult.Kind.ERROR;
import static io.hermes.rules.engine.CallResult.Kind.NO_ANSWER;
import static io.hermes.rules.engine.CallResult.Kind.NO_CONNECTION;
import static io.hermes.rules.engine.CallResult.Kind.REFUSED;
import static io.hermes.rules.engine.CallResult.Kind.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.crds.executor.CircuitBreaker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class BreakerTest {
    private final Breaker breaker = new Breaker(new CircuitBreaker(true, 80, 3, "30s", "24h"));
    private long now = 1_000_000;
    private long events;

    private Delivery untried() {
        var origin = new Delivery.Origin(new UUID(0, events++), now, 0, 1, 0, false);
        return new Delivery(
                origin,
                new Task("r", "a", "x", false),
                State.LEASED,
                "",
                now,
                Delivery.Tries.none(0),
                null,
                Progress.START,
                1,
                null);
    }

    private static Delivery retryOf(Delivery delivery) {
        return delivery.in(State.LEASED, "HTTP 504", delivery.dueAt());
    }

    private void call(Delivery delivery, CallResult.Kind result) {
        breaker.started(delivery);
        breaker.ended(List.of(delivery), result, now);
    }

    private void calls(CallResult.Kind result, int times) {
        for (int i = 0; i < times; i++) {
            call(untried(), result);
        }
    }

    private Circuit circuit() {
        return breaker.circuit(now);
    }

    @Test
    void oneEventCountsOnceHoweverManyBatchesItFails() {
        Delivery poison = untried();
        for (int i = 0; i < 5; i++, now += 5_000) {
            List<Delivery> batch = List.of(untried(), poison);
            breaker.started(batch.get(0));
            breaker.ended(batch, NO_ANSWER, now);
        }
        assertThat(circuit().isOpen()).isFalse();
    }

    @Test
    void thePartsOfOneFailedBatchOpenIt() {
        List<Delivery> batch = List.of(untried(), untried(), untried());
        breaker.started(batch.get(0));
        breaker.ended(batch, NO_ANSWER, now);
        batch.forEach(member -> call(retryOf(member), NO_ANSWER));

        assertThat(circuit().isOpen()).isTrue();
    }

    @Test
    void admitsAnUntriedDeliveryWheneverItAdmitsARetry() {
        calls(NO_ANSWER, 20);
        for (int i = 0; i < 200; i++, now += 300) {
            assertThat(circuit().admitsUntried() || !circuit().admitsRetry()).isTrue();
            if (circuit().admitsUntried()) {
                call(i % 3 == 0 ? retryOf(untried()) : untried(), NO_ANSWER);
            }
        }
    }

    @Test
    void opensWhenAQuietTargetLeavesThreeEventsInARowUnanswered() {
        for (int i = 0; i < 3; i++) {
            assertThat(circuit().isOpen()).isFalse();
            now += 60_000;
            calls(NO_ANSWER, 1);
        }

        assertThat(circuit().isOpen()).isTrue();
    }

    @Test
    void eventsThatTimeOutHoldBackNoNewEventUntilTwentyInARowHave() {
        for (int i = 0; i < 20; i++, now += 100) {
            assertThat(circuit().admits(untried())).isTrue();
            assertThat(breaker.limit(64)).isEqualTo(64);
            calls(NO_ANSWER, 1);
        }

        assertThat(circuit().down()).isTrue();
        assertThat(circuit().admits(untried())).isFalse();
    }

    @Test
    void timeoutsAmongSuccessesNeverHoldBackANewEvent() {
        for (int i = 1; i <= 1000; i++, now += 2_000) {
            calls(i % 15 == 0 ? SUCCEEDED : NO_ANSWER, 1);
            assertThat(circuit().admits(untried())).isTrue();
        }
    }

    @Test
    void aRetryThatHangsDoesNotDelayANewEvent() {
        calls(NO_ANSWER, 20);
        now += 1_000;

        breaker.started(retryOf(untried()));

        assertThat(circuit().down()).isTrue();
        assertThat(circuit().admitsUntried()).isTrue();
        assertThat(breaker.limit(64)).isEqualTo(2);
    }

    @Test
    void oneEventOpensItOnlyWhenThereIsNoConnection() {
        Delivery poison = untried();
        call(poison, NO_ANSWER);
        for (int i = 0; i < 100; i++, now += 5_000) {
            call(retryOf(poison), i % 2 == 0 ? NO_ANSWER : ERROR);
            assertThat(circuit().isOpen()).isFalse();
        }

        call(retryOf(poison).with(new Delivery.Tries(2, 2, 0)), NO_CONNECTION);
        call(retryOf(poison), NO_CONNECTION);
        call(retryOf(poison), NO_CONNECTION);
        assertThat(circuit().down()).isTrue();
    }

    @Test
    void countsTheFailuresThatADeliveryHadOnOtherPods() {
        call(retryOf(untried()).with(new Delivery.Tries(2, 2, 0)), NO_CONNECTION);

        assertThat(circuit().isOpen()).isTrue();
    }

    @Test
    void staysClosedWhileABusyTargetFailsAFifthOfItsCalls() {
        var random = new Random(1);
        for (int i = 0; i < 100_000; i++, now++) {
            calls(random.nextInt(5) == 0 ? NO_ANSWER : SUCCEEDED, 1);
            assertThat(circuit().isOpen()).isFalse();
        }
    }

    @Test
    void errorsHoldBackRetriesButNoNewEvent() {
        calls(REFUSED, 100);
        assertThat(circuit().isOpen()).isFalse();

        calls(ERROR, 16);

        assertThat(circuit().isOpen()).isTrue();
        assertThat(circuit().admits(untried())).isTrue();
        assertThat(circuit().admits(retryOf(untried()))).isFalse();
        assertThat(breaker.limit(64)).isEqualTo(64);
    }

    @Test
    void probesAtGrowingIntervalsAndThenResumesGradually() {
        calls(NO_ANSWER, 20);
        List<Long> waits = new ArrayList<>();
        for (int probe = 0; probe < 7; probe++) {
            long since = now;
            while (!circuit().admitsUntried()) {
                now += 1000;
            }
            assertThat(breaker.limit(64)).isEqualTo(1);
            waits.add((now - since) / 1000);
            calls(NO_ANSWER, 1);
        }
        assertThat(waits).containsExactly(1L, 2L, 4L, 8L, 16L, 30L, 30L);

        calls(SUCCEEDED, 1);
        assertThat(breaker.limit(64)).isEqualTo(2);
        calls(SUCCEEDED, 100);
        assertThat(breaker.limit(64)).isEqualTo(64);
    }

    @Test
    void aFailedRetryDoesNotDelayANewEvent() {
        Delivery poison = untried();
        call(poison, NO_ANSWER);
        calls(NO_ANSWER, 19);
        now += 30_000;

        call(retryOf(poison), NO_ANSWER);

        assertThat(circuit().admitsRetry()).isFalse();
        assertThat(circuit().admitsUntried()).isTrue();
    }

    @Test
    void closesWhenNothingHasBeenTriedForLong() {
        calls(NO_CONNECTION, 3);
        now += Duration.ofMinutes(11).toMillis();

        assertThat(circuit()).isEqualTo(Circuit.CLOSED);
    }
}

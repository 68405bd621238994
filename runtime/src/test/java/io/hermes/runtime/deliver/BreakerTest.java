package io.hermes.runtime.deliver;

import static io.hermes.runtime.execute.Outcome.Kind.FAILED;
import static io.hermes.runtime.execute.Outcome.Kind.RETRY;
import static io.hermes.runtime.execute.Outcome.Kind.SUCCEEDED;
import static io.hermes.runtime.execute.Outcome.Kind.UNREACHABLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.crds.executor.CircuitBreaker;
import io.hermes.rules.engine.Delivery;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.store.Fixtures;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BreakerTest {
    private static final CircuitBreaker DEFAULTS = new CircuitBreaker(true, 80, 3, "30s", "24h");

    private final Breaker breaker = new Breaker();
    private long now = 1_000_000;

    private Delivery delivery() {
        return Fixtures.entry("a", Instant.ofEpochMilli(now)).deliveries().get(0);
    }

    private void record(Outcome.Kind outcome, int times) {
        for (int i = 0; i < times; i++) {
            breaker.record(outcome, delivery(), DEFAULTS, now);
        }
    }

    @Test
    void opensWhenAQuietTargetCannotBeReachedThreeTimesInARow() {
        for (int i = 0; i < 3; i++) {
            assertThat(breaker.isOpen()).isFalse();
            now += 60_000;
            record(UNREACHABLE, 1);
        }
        assertThat(breaker.isOpen()).isTrue();
    }

    @Test
    void countsTheFailuresThatADeliveryHadOnOtherPods() {
        breaker.record(UNREACHABLE, delivery().with(new Delivery.Tries(2, 2, 0)), DEFAULTS, now);

        assertThat(breaker.isOpen()).isTrue();
    }

    @Test
    void staysClosedWhileABusyTargetFailsAFifthOfItsCalls() {
        var random = new Random(1);
        for (int i = 0; i < 100_000; i++, now++) {
            record(random.nextInt(5) == 0 ? UNREACHABLE : SUCCEEDED, 1);
            assertThat(breaker.isOpen()).isFalse();
        }
    }

    @Test
    void opensOnAHighFailureRateButNotForOneBadEventOrForRefusals() {
        Delivery poison = delivery();
        for (int i = 0; i < 100; i++) {
            breaker.record(RETRY, poison, DEFAULTS, now);
        }
        record(FAILED, 100);
        assertThat(breaker.isOpen()).isFalse();

        record(RETRY, 16);
        assertThat(breaker.isOpen()).isTrue();
    }

    @Test
    void probesAtGrowingIntervalsAndThenResumesGradually() {
        record(UNREACHABLE, 3);
        List<Long> waits = new ArrayList<>();
        for (int probe = 0; probe < 7; probe++) {
            long since = now;
            while (breaker.limit(64, now) == 0) {
                now += 1000;
            }
            assertThat(breaker.limit(64, now)).isEqualTo(1);
            waits.add((now - since) / 1000);
            record(UNREACHABLE, 1);
        }
        assertThat(waits).containsExactly(1L, 2L, 4L, 8L, 16L, 30L, 30L);

        record(SUCCEEDED, 1);
        assertThat(breaker.limit(64, now)).isEqualTo(2);
        record(SUCCEEDED, 100);
        assertThat(breaker.limit(64, now)).isEqualTo(64);
    }
}

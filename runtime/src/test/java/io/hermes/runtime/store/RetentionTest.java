package io.hermes.runtime.store;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RetentionTest {
    @Test
    void fewSparedEventsAreLookedAtAgainSoon() {
        assertThat(Retention.lookAgainAfter(ofDays(7), 5_000)).isEqualTo(ofMinutes(10));
        assertThat(Retention.lookAgainAfter(ofSeconds(8), 5_000)).isEqualTo(ofSeconds(8));
    }

    @Test
    void manyAreLookedAtLessOftenButWithinATenthOfThePeriod() {
        assertThat(Retention.lookAgainAfter(ofDays(10), 36_000_000)).isEqualTo(ofHours(1));
        assertThat(Retention.lookAgainAfter(ofDays(10), 10_000_000_000L)).isEqualTo(ofDays(1));
    }
}

package io.hermes.runtime.store;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CountersTest {
    @Test
    void aBusyStoreIsFoldedMoreOftenThanAQuietOne() {
        assertThat(Counters.restAfterFold(1000, ofMillis(1))).isEqualTo(ofMillis(50));
        assertThat(Counters.restAfterFold(2, ofMillis(1))).isEqualTo(ofMillis(500));
    }

    @Test
    void slowFoldsComeLessOften() {
        assertThat(Counters.restAfterFold(1000, ofMillis(8))).isEqualTo(ofMillis(200));
        assertThat(Counters.restAfterFold(1000, ofMillis(80))).isEqualTo(ofMillis(500));
    }
}

package io.hermes.runtime.store;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CensusTest {
    @Test
    void aBusyStoreIsFoldedMoreOftenThanAQuietOne() {
        assertThat(Census.restAfterFold(1000, ofMillis(1))).isEqualTo(ofMillis(50));
        assertThat(Census.restAfterFold(2, ofMillis(1))).isEqualTo(ofMillis(500));
    }

    @Test
    void slowFoldsComeLessOften() {
        assertThat(Census.restAfterFold(1000, ofMillis(8))).isEqualTo(ofMillis(200));
        assertThat(Census.restAfterFold(1000, ofMillis(80))).isEqualTo(ofMillis(500));
    }
}

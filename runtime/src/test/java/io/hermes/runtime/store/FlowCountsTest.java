package io.hermes.runtime.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FlowCountsTest {
    private final FlowCounts counts = new FlowCounts();

    private static String name(String collector, String type) {
        return new Flow(Flow.Outcome.UNMATCHED, collector, List.of(), List.of(), type).tallyName();
    }

    @Test
    void onlyTheFlowsWithTheMostTypesAreMerged() {
        counts.add(name("calm", "a|b"), 1);
        counts.add(name("calm", "c"), 2);
        for (int i = 0; i < 100_000; i++) {
            counts.add(name("wild", "type-" + i), 1);
        }

        assertThat(counts.sums())
                .containsOnly(
                        Map.entry(name("calm", "a|b"), 1L),
                        Map.entry(name("calm", "c"), 2L),
                        Map.entry(name("wild", Flow.MANY_TYPES), 100_000L));
    }

    @Test
    void aMergedFlowTakesInCountsFromBeforeAndAfterIt() {
        counts.add(name("wild", "removed"), -1);
        counts.add(name("wild", Flow.MANY_TYPES), 10);
        counts.add(name("wild", "new"), 3);

        assertThat(counts.sums()).containsOnly(Map.entry(name("wild", Flow.MANY_TYPES), 12L));
    }

    @Test
    void flowsThatShareNothingAreNeverMerged() {
        for (int i = 0; i < 50_000; i++) {
            counts.add(name("collector-" + i, "type"), 1);
        }

        assertThat(counts.sums()).hasSize(50_000).containsEntry(name("collector-0", "type"), 1L);
    }
}

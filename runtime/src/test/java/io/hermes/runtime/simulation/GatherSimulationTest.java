package io.hermes.runtime.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class GatherSimulationTest {
    /** The property {@code simulation.count} asks for more seeds. */
    @Test
    void seededScenariosKeepEveryPromiseAboutGroups() {
        long count = Long.getLong("simulation.count", 600);
        long groups = 0;
        for (long seed = 1; seed <= count; seed++) {
            var simulation = new GatherSimulation(seed);
            try {
                simulation.play();
            } catch (AssertionError | RuntimeException e) {
                System.out.println(String.join("\n", simulation.story));
                throw new AssertionError("seed " + seed + ": " + e.getMessage(), e);
            }
            groups += simulation.model.groups();
        }
        assertThat(groups).isGreaterThan(5 * count);
    }
}

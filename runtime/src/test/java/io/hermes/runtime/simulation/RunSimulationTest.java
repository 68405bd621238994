package io.hermes.runtime.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import org.junit.jupiter.api.Test;

class RunSimulationTest {
    /** The property {@code simulation.count} asks for more seeds. */
    @Test
    void seededScenariosKeepEveryPromiseAboutRuns() {
        long count = Long.getLong("simulation.count", 1_000);
        long jobs = 0;
        for (long seed = 1; seed <= count; seed++) {
            long shown = seed;
            var simulation = new RunSimulation(seed);
            assertThatCode(simulation::play)
                    .as(() -> "seed " + shown + "\n" + String.join("\n", simulation.story))
                    .doesNotThrowAnyException();
            jobs += simulation.model.made();
        }
        assertThat(jobs).isGreaterThan(10 * count);
    }
}

package io.hermes.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.testkit.Project;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ScenariosTest {
    @Test
    void everyScenarioLoadsAndTheCommandLineHasTheLastWord() throws IOException {
        Scenarios scenarios = new Scenarios(Project.root().resolve("bench/scenarios.yaml"));

        assertThat(scenarios.names())
                .isNotEmpty()
                .allSatisfy(name -> assertThat(
                                scenarios.runs(name, Map.of("warmUp", "7")).values())
                        .extracting(Job::warmUp)
                        .containsOnly(7));
    }

    @Test
    void everyGoalSpeaksOfRunsAndRatesThatItsScenarioHas() throws IOException {
        Scenarios scenarios = new Scenarios(Project.root().resolve("bench/scenarios.yaml"));

        assertThat(scenarios.choose(List.of("goals")))
                .contains("distant")
                .doesNotContain("wide")
                .isSubsetOf(scenarios.choose(List.of("all")));

        for (String name : scenarios.names()) {
            Map<String, Job> runs = scenarios.runs(name, Map.of());
            for (Goal goal : scenarios.goals(name)) {
                assertThat(runs.get(goal.run()).rates()).contains(goal.rate());
                if (goal.against() != null) {
                    goal.against()
                            .forEach(
                                    other -> assertThat(runs.get(other).rates()).contains(goal.rate()));
                }
            }
        }
    }
}

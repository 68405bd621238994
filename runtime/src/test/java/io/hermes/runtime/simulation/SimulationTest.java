package io.hermes.runtime.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class SimulationTest {
    @Test
    @Timeout(value = 1, unit = TimeUnit.HOURS) // For a run of a million.
    void seededScenariosKeepEveryPromise() {
        assertThat(Simulation.run()).isPositive();
    }

    @Test
    void aSeedAlwaysTellsTheSameStory() {
        assertThat(story(7)).isEqualTo(story(7)).isNotEqualTo(story(8));
    }

    @Test
    void aFailureShrinksToWhatCausesIt() {
        Predicate<Scenario> callsTheFallback = scenario -> {
            var story = new Story(scenario);
            return Simulation.failure(scenario, story).isEmpty()
                    && story.toString().contains("call to " + Config.FALLBACK);
        };
        Scenario large = LongStream.range(1, 1_000)
                .mapToObj(ScenarioGenerator::generate)
                .filter(scenario -> scenario.moves().size() > 20)
                .filter(callsTheFallback)
                .findFirst()
                .orElseThrow();

        Scenario small = Shrinker.shrink(large, callsTheFallback);

        assertThat(small).matches(callsTheFallback);
        assertThat(small.moves()).hasSizeLessThan(6);
    }

    private static String story(long seed) {
        Scenario scenario = ScenarioGenerator.generate(seed);
        var story = new Story(scenario);
        assertThat(Simulation.failure(scenario, story)).isEmpty();
        return story.toString();
    }
}

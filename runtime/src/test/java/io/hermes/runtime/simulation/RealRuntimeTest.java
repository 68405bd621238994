package io.hermes.runtime.simulation;

import io.hermes.runtime.TestRuntime;
import java.nio.file.Path;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Plays the simulation's scenarios on a real runtime, before the same model. The properties
 * {@code simulation.real.first} and {@code simulation.real.count} choose the seeds.
 */
class RealRuntimeTest {
    static Stream<Arguments> seeds() {
        long first = Long.getLong("simulation.real.first", 1);
        return LongStream.range(first, first + Long.getLong("simulation.real.count", 10))
                .boxed()
                .flatMap(seed -> Stream.of(TestRuntime.Store.values()).map(store -> Arguments.of(seed, store)));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void keepsEveryPromise(long seed, TestRuntime.Store store, @TempDir Path folder) {
        Scenario scenario = ScenarioGenerator.withoutBrokers(seed);
        var story = new Story(scenario);
        var model = new Model(scenario.config(), story);
        try (var deployment = new RealDeployment(model, new TestRuntime(folder).on(store))) {
            new Player(scenario, model, deployment).play();
        } catch (AssertionError | RuntimeException failure) {
            throw new AssertionError("seed " + seed + " on " + store + ": " + story + failure.getMessage(), failure);
        }
    }
}

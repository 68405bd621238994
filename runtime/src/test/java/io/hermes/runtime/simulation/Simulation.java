package io.hermes.runtime.simulation;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Runs seeded scenarios on simulated pods. The properties {@code simulation.first} and {@code simulation.count} choose
 * the seeds. Without a count, it runs for {@code simulation.seconds}.
 */
final class Simulation {
    private Simulation() {}

    /** For a long run, which needs neither Maven nor JUnit. */
    public static void main(String[] args) {
        System.out.println(run() + " scenarios kept every promise");
    }

    /** Gives the number of scenarios that it ran, or fails with the story of the first that broke a promise. */
    static long run() {
        long first = Long.getLong("simulation.first", 1);
        Long count = Long.getLong("simulation.count");
        long end = System.nanoTime()
                + Duration.ofSeconds(Long.getLong("simulation.seconds", 60)).toNanos();
        long done = 0;
        while (count != null ? done < count : System.nanoTime() < end) {
            check(first + done++);
        }
        return done;
    }

    static void check(long seed) {
        Scenario scenario = ScenarioGenerator.generate(seed);
        failure(scenario, happening -> {}).ifPresent(failure -> {
            Scenario small = Shrinker.shrink(
                    scenario,
                    other -> failure(other, happening -> {})
                            .filter(same -> kind(same).equals(kind(failure)))
                            .isPresent());
            var story = new Story(small);
            Throwable cause = failure(small, story).orElseThrow();
            throw new AssertionError("seed " + seed + ": " + story + cause.getMessage(), cause);
        });
    }

    static Optional<Throwable> failure(Scenario scenario, Consumer<Object> log) {
        try {
            var model = new Model(scenario.config(), log);
            new Player(scenario, model, new SimulatedCluster(scenario.pods(), model)).play();
            return Optional.empty();
        } catch (Promise.Broken | RuntimeException failure) {
            return Optional.of(failure);
        }
    }

    static Object kind(Throwable failure) {
        return failure instanceof Promise.Broken broken ? broken.promise : failure.getClass();
    }
}

package io.hermes.bench.match;

import io.hermes.bench.Figure;
import io.hermes.bench.Job;
import io.hermes.bench.Result;
import io.hermes.bench.Trial;
import java.util.Map;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** One case of {@link MatchBenchmark}, in a JVM of its own. */
public record MatchTrial(Job job) implements Trial {
    @Override
    public Map<Integer, Result> run() throws RunnerException {
        Options options = new OptionsBuilder()
                .include(MatchBenchmark.class.getName() + "." + job.gateway())
                .param("payload", job.github() ? "github" : "1kb")
                .param("shape", "oneType")
                .param("routes", Integer.toString(job.routes()))
                .warmupIterations(job.warmUp())
                .measurementIterations(job.seconds())
                .verbosity(VerboseMode.SILENT)
                .shouldFailOnError(true)
                .build();
        double micros = new Runner(options).runSingle().getPrimaryResult().getScore();
        return Map.of(0, new Result().with(Figure.MATCHED, 1e6 / micros));
    }
}

package io.hermes.runtime.deliver;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import io.hermes.crds.executor.ExecutorSpec;
import io.hermes.rules.engine.Run;
import io.hermes.rules.manifest.Specs;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.Runner;
import io.hermes.runtime.store.Runs;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds who can look after a run. An executor that has been edited or deleted is made again as it was, until its runs have ended. */
final class Runners implements AutoCloseable {
    private record Version(String executor, String spec) {}

    private final Runs runs;
    private final Function<String, Optional<RunningExecutor>> current;
    private final BiFunction<String, ExecutorSpec, Executor> factory;
    private final Map<String, Version> versionsByRun = new HashMap<>();
    private final Map<Version, Executor> former = new HashMap<>();

    Runners(
            Runs runs,
            Function<String, Optional<RunningExecutor>> current,
            BiFunction<String, ExecutorSpec, Executor> factory) {
        this.runs = runs;
        this.current = current;
        this.factory = factory;
    }

    /** The one that started it, and then today's, in case the former has lost its rights. */
    List<Runner> of(Run run) {
        String name = run.task().executor();
        Optional<RunningExecutor> today = current.apply(name);
        Optional<Executor> original = version(run)
                .filter(version -> today.filter(
                                live -> Specs.tree(live.spec).toString().equals(version.spec()))
                        .isEmpty())
                .map(this::make);
        return Stream.concat(original.stream(), today.map(live -> live.executor).stream())
                .flatMap(executor -> executor.runner().stream())
                .toList();
    }

    private synchronized Optional<Version> version(Run run) {
        return Optional.ofNullable(versionsByRun.computeIfAbsent(
                run.id(),
                id -> runs.spec(run)
                        .map(spec -> new Version(run.task().executor(), spec))
                        .orElse(null)));
    }

    private synchronized Executor make(Version version) {
        return former.computeIfAbsent(
                version, unused -> factory.apply(version.executor(), Specs.read(version.spec(), ExecutorSpec.class)));
    }

    synchronized void retain(Set<String> openRuns) {
        versionsByRun.keySet().retainAll(openRuns);
        for (Version unused : List.copyOf(Sets.difference(former.keySet(), Set.copyOf(versionsByRun.values())))) {
            requireNonNull(former.remove(unused)).close();
        }
    }

    @Override
    public void close() {
        retain(Set.of());
    }
}

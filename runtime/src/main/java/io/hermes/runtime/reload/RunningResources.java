package io.hermes.runtime.reload;

import io.hermes.crds.collector.CollectorSpec;
import io.hermes.crds.executor.ExecutorSpec;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.kind.Kinds;
import io.hermes.rules.manifest.ResourceId;
import io.hermes.runtime.chore.Threads;
import io.hermes.runtime.collect.Collector;
import io.hermes.runtime.config.Configuration;
import io.hermes.runtime.deliver.Dispatcher;
import io.hermes.runtime.execute.Executor;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The collectors and executors that run in this pod. */
public final class RunningResources {
    private final Running<CollectorSpec, Collector> collectors = new Running<>(ResourceId.COLLECTOR);
    private final Running<ExecutorSpec, Executor> executors = new Running<>(ResourceId.EXECUTOR);
    private final CollectorFactories collectorKinds;
    private final ExecutorFactories executorKinds;

    private final Dispatcher dispatcher;
    private volatile Configuration applied = Configuration.NONE;

    public RunningResources(CollectorFactories collectorKinds, ExecutorFactories executorKinds, Dispatcher dispatcher) {

        this.collectorKinds = collectorKinds;
        this.executorKinds = executorKinds;

        this.dispatcher = dispatcher;
    }

    /**
     * Puts a configuration in force. It is published once its executors run, and new collectors start before old ones stop,
     * so that no delivery and no request finds nobody.
     */
    public synchronized void apply(Configuration next, Consumer<Configuration> publish) {
        Rules rules = next.rules();
        executors.start(
                rules.executors(),
                (name, spec) -> executorKinds.inputsOf(name, spec, next),
                (name, spec) -> startExecutor(name, spec, next));
        executors.retain(rules.executors().keySet());
        dispatcher.enforce(
                next,
                name -> executors.get(name).map(Running.Instance::started),
                name -> executors.get(name).map(Running.Instance::problem).orElse(""));
        publish.accept(next);
        dispatcher.lookForWork();
        List<Collector> old =
                collectors.start(rules.collectors(), next::inputsOf, (name, spec) -> startCollector(name, spec, next));
        old.addAll(removeCollectorsBut(rules.collectors().keySet()));
        // A broker's client may take seconds to leave its group, and the next change must not wait for that.
        old.forEach(collector -> Threads.start("close-collector", collector::close));
        applied = next;
    }

    /** The configuration whose collectors and executors have all been started, or have failed to. */
    public Configuration applied() {
        return applied;
    }

    public boolean hasStarted() {
        return !applied.equals(Configuration.NONE);
    }

    /** Tries again those that could not start: a file or a plugin that they need may have appeared. */
    public synchronized void retryFailed() {
        if (collectors.anyFailed() || executors.anyFailed()) {
            apply(applied, same -> {});
        }
    }

    private @Nullable Executor startExecutor(String name, ExecutorSpec spec, Configuration next) {
        return Kinds.EXECUTORS.of(spec).isPulled()
                ? null
                : executorKinds.create(
                        name,
                        next.rules().resources().namespaceOf(ResourceId.EXECUTOR, name),
                        spec,
                        next.secrets().of(name),
                        next.allowsScripts());
    }

    private Collector startCollector(String name, CollectorSpec spec, Configuration next) {
        Collector collector = collectorKinds.create(
                name,
                next.rules().resources().namespaceOf(ResourceId.COLLECTOR, name),
                spec,
                next.secrets().of(name));
        collector.start();
        return collector;
    }

    private List<Collector> removeCollectorsBut(Set<String> names) {
        return collectors.retain(names).values().stream()
                .flatMap(gone -> Stream.ofNullable(gone.started()))
                .toList();
    }

    Optional<Running.Instance<Collector>> collector(String name) {
        return collectors.get(name);
    }

    public synchronized void stopCollectors() {
        applied = Configuration.NONE;
        removeCollectorsBut(Set.of()).parallelStream().forEach(Collector::close);
    }
}

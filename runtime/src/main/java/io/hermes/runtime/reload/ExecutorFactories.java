package io.hermes.runtime.reload;

import io.hermes.crds.executor.ExecutorSpec;
import io.hermes.rules.kind.Kinds;
import io.hermes.rules.manifest.ResourceName;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.config.Configuration;
import io.hermes.runtime.execute.EventEmitter;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.ExecutorContext;
import io.hermes.runtime.execute.ExecutorFactory;
import io.hermes.runtime.execute.SharedClients;
import io.hermes.runtime.net.HostGuard;
import io.hermes.runtime.store.sql.OwnStore;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;

/** Makes each executor by the factory that the class path has for its kind. */
public final class ExecutorFactories implements AutoCloseable {
    private final Map<String, ExecutorFactory<?>> factories = new HashMap<>();
    private final SharedClients shared = new SharedClients();
    private final EventEmitter emitter;
    private final Clock clock;
    private final Path plugins;
    private final boolean allowScripts;
    private final HostGuard guard;
    private final OwnStore store;

    public ExecutorFactories(EventEmitter emitter, Clock clock, Path plugins, boolean allowScripts) {
        this(emitter, clock, plugins, allowScripts, HostGuard.NONE, OwnStore.NONE);
    }

    public ExecutorFactories(
            EventEmitter emitter, Clock clock, Path plugins, boolean allowScripts, HostGuard guard, OwnStore store) {
        this.store = store;
        this.guard = guard;
        this.emitter = emitter;
        this.clock = clock;
        this.plugins = plugins;
        this.allowScripts = allowScripts;
        for (ExecutorFactory<?> factory :
                ServiceLoader.load(ExecutorFactory.class, getClass().getClassLoader())) {
            factories.put(factory.kind().name(), factory);
        }
    }

    /** Throws as {@link ExecutorFactory#create} does. */
    public Executor create(String name, ExecutorSpec spec, Secrets secrets, boolean runtimeAllowsScripts) {
        return create(name, ResourceName.parse(name).namespace(), spec, secrets, runtimeAllowsScripts);
    }

    /** The same, given the namespace that its manifest states. */
    Executor create(String name, String namespace, ExecutorSpec spec, Secrets secrets, boolean runtimeAllowsScripts) {
        ExecutorFactory<?> factory = factoryOf(spec)
                .orElseThrow(() -> new IllegalArgumentException(
                        Kinds.noConnector(Kinds.EXECUTORS.of(spec).name())));
        return create(
                factory,
                new ExecutorContext(
                        name,
                        namespace,
                        spec,
                        secrets,
                        emitter,
                        clock,
                        shared,
                        plugins,
                        allowScripts || runtimeAllowsScripts,
                        guard.forResource(name),
                        store));
    }

    private static <S> Executor create(ExecutorFactory<S> factory, ExecutorContext context) {
        return factory.create(Kinds.EXECUTORS.settings(factory.kind(), context.spec()), context);
    }

    /** All that an executor is made from. */
    Object inputsOf(String name, ExecutorSpec spec, Configuration configuration) {
        return List.of(
                configuration.inputsOf(name, spec), factoryOf(spec).map(factory -> factory.otherInputs(configuration)));
    }

    private Optional<ExecutorFactory<?>> factoryOf(ExecutorSpec spec) {
        return Optional.ofNullable(factories.get(Kinds.EXECUTORS.of(spec).name()));
    }

    @Override
    public void close() {
        shared.close();
    }
}

package io.hermes.runtime.reload;

import io.hermes.crds.collector.CollectorSpec;
import io.hermes.rules.kind.Kinds;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.collect.Collector;
import io.hermes.runtime.collect.CollectorContext;
import io.hermes.runtime.collect.CollectorFactory;
import io.hermes.runtime.collect.webhook.HookServer;
import io.hermes.runtime.intake.Intake;
import io.hermes.runtime.net.HostGuard;
import io.hermes.runtime.store.SourceLeases;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.ServiceLoader;

/** Makes each collector by the factory that the class path has for its kind. */
public final class CollectorFactories {
    private final Map<String, CollectorFactory<?>> factories = new HashMap<>();
    private final Intake intake;
    private final Clock clock;
    private final HookServer hooks;
    private final SourceLeases leases;
    private final HostGuard guard;

    public CollectorFactories(Intake intake, Clock clock, HookServer hooks, SourceLeases leases, HostGuard guard) {
        this.guard = guard;
        this.intake = intake;
        this.clock = clock;
        this.hooks = hooks;
        this.leases = leases;
        for (CollectorFactory<?> factory :
                ServiceLoader.load(CollectorFactory.class, getClass().getClassLoader())) {
            factories.put(factory.kind().name(), factory);
        }
    }

    /** Throws as {@link CollectorFactory#create} does. */
    public Collector create(String name, String namespace, CollectorSpec spec, Secrets secrets) {
        String kind = Kinds.COLLECTORS.of(spec).name();
        CollectorFactory<?> factory = factories.get(kind);
        if (factory == null) {
            throw new IllegalArgumentException(Kinds.noConnector(kind));
        }
        return create(
                factory,
                new CollectorContext(
                        name, namespace, spec, secrets, intake, clock, hooks, leases, guard.forResource(name)));
    }

    private static <S> Collector create(CollectorFactory<S> factory, CollectorContext context) {
        return factory.create(Kinds.COLLECTORS.settings(factory.kind(), context.spec()), context);
    }
}

package io.hermes.connectors.nats;

import io.hermes.crds.collector.NatsCollector;
import io.hermes.rules.kind.CollectorKind;
import io.hermes.runtime.collect.Collector;
import io.hermes.runtime.collect.CollectorContext;
import io.hermes.runtime.collect.CollectorFactory;

public final class NatsCollectorFactory implements CollectorFactory<NatsCollector> {
    @Override
    public CollectorKind<NatsCollector> kind() {
        return new NatsCollectorKind();
    }

    @Override
    public Collector create(NatsCollector settings, CollectorContext context) {
        return context.polling(new NatsSource(context.name(), settings, context.secrets()));
    }
}

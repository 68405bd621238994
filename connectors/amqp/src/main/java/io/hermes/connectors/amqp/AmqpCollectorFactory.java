package io.hermes.connectors.amqp;

import io.hermes.crds.collector.AmqpCollector;
import io.hermes.rules.kind.CollectorKind;
import io.hermes.runtime.collect.Collector;
import io.hermes.runtime.collect.CollectorContext;
import io.hermes.runtime.collect.CollectorFactory;

public final class AmqpCollectorFactory implements CollectorFactory<AmqpCollector> {
    @Override
    public CollectorKind<AmqpCollector> kind() {
        return new AmqpCollectorKind();
    }

    @Override
    public Collector create(AmqpCollector settings, CollectorContext context) {
        return context.polling(new AmqpSource(context.name(), settings, context.secrets()));
    }
}

package io.hermes.connectors.amqp;

import io.hermes.crds.collector.AmqpCollector;
import io.hermes.rules.kind.CollectorKind;
import io.hermes.runtime.collect.Collector;
import io.hermes.runtime.collect.CollectorContext;
import io.hermes.runtime.collect.CollectorFactory;
import io.hermes.runtime.collect.poll.GuardedSource;
import io.hermes.runtime.collect.poll.PollingCollector;

public final class AmqpCollectorFactory implements CollectorFactory<AmqpCollector> {
    @Override
    public CollectorKind<AmqpCollector> kind() {
        return new AmqpCollectorKind();
    }

    @Override
    public Collector create(AmqpCollector settings, CollectorContext context) {
        var source = new AmqpSource(context.name(), settings, context.secrets());
        return new PollingCollector(
                context.name(),
                new GuardedSource(source, context.guard()),
                source.keepingTwins(context.intake()),
                context.clock());
    }
}

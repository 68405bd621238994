package io.hermes.connectors.rocketmq;

import io.hermes.crds.collector.RocketMqCollector;
import io.hermes.rules.kind.CollectorKind;
import io.hermes.runtime.collect.Collector;
import io.hermes.runtime.collect.CollectorContext;
import io.hermes.runtime.collect.CollectorFactory;

public final class RocketMqCollectorFactory implements CollectorFactory<RocketMqCollector> {
    @Override
    public CollectorKind<RocketMqCollector> kind() {
        return new RocketMqCollectorKind();
    }

    @Override
    public Collector create(RocketMqCollector settings, CollectorContext context) {
        return context.polling(new RocketMqSource(context.name(), settings, context.secrets()));
    }
}

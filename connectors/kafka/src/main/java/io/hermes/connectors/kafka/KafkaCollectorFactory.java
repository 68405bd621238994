package io.hermes.connectors.kafka;

import io.hermes.crds.collector.KafkaCollector;
import io.hermes.rules.kind.CollectorKind;
import io.hermes.runtime.collect.Collector;
import io.hermes.runtime.collect.CollectorContext;
import io.hermes.runtime.collect.CollectorFactory;

public final class KafkaCollectorFactory implements CollectorFactory<KafkaCollector> {
    @Override
    public CollectorKind<KafkaCollector> kind() {
        return new KafkaCollectorKind();
    }

    @Override
    public Collector create(KafkaCollector settings, CollectorContext context) {
        return context.polling(new KafkaSource(context.name(), settings, context.secrets(), context.guard()));
    }
}

package io.hermes.connectors.sqs;

import io.hermes.crds.collector.SqsCollector;
import io.hermes.rules.kind.CollectorKind;
import io.hermes.runtime.collect.Collector;
import io.hermes.runtime.collect.CollectorContext;
import io.hermes.runtime.collect.CollectorFactory;

public final class SqsCollectorFactory implements CollectorFactory<SqsCollector> {
    @Override
    public CollectorKind<SqsCollector> kind() {
        return new SqsCollectorKind();
    }

    @Override
    public Collector create(SqsCollector settings, CollectorContext context) {
        return context.polling(new SqsSource(context.name(), settings, context.secrets(), context.guard()));
    }
}

package io.hermes.connectors.mqtt;

import io.hermes.crds.collector.MqttCollector;
import io.hermes.rules.kind.CollectorKind;
import io.hermes.runtime.collect.Collector;
import io.hermes.runtime.collect.CollectorContext;
import io.hermes.runtime.collect.CollectorFactory;

public final class MqttCollectorFactory implements CollectorFactory<MqttCollector> {
    @Override
    public CollectorKind<MqttCollector> kind() {
        return new MqttCollectorKind();
    }

    @Override
    public Collector create(MqttCollector settings, CollectorContext context) {
        return context.onOnePod(new MqttSource(context.name(), settings, context.secrets(), context.guard()));
    }
}

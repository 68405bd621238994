package io.hermes.connectors.kafka;

import io.hermes.crds.collector.KafkaCollector;
import io.hermes.rules.kind.BrokerChecks;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.kind.CollectorKind;

/** Consumes Kafka topics. */
public final class KafkaCollectorKind implements CollectorKind<KafkaCollector> {
    @Override
    public String name() {
        return "kafka";
    }

    @Override
    public Class<KafkaCollector> specClass() {
        return KafkaCollector.class;
    }

    @Override
    public void check(Checks settings) {
        settings.texts(BrokerChecks::server, "bootstrapServers.*");
    }

    @Override
    public String summary(String resource, KafkaCollector settings) {
        return "kafka " + String.join(",", settings.topics());
    }
}

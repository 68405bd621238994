package io.hermes.connectors.kafka;

import io.hermes.crds.collector.KafkaCollector;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.kind.CollectorKind;
import io.hermes.rules.kind.PodAccess;
import java.util.Set;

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
        KafkaChecks.check(settings);
    }

    @Override
    public Set<PodAccess> podAccess(KafkaCollector settings) {
        return KafkaChecks.podAccess(settings.sasl());
    }

    @Override
    public String summary(String resource, KafkaCollector settings) {
        return "kafka " + String.join(",", settings.topics());
    }
}

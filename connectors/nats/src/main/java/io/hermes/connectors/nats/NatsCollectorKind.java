package io.hermes.connectors.nats;

import io.hermes.crds.collector.NatsCollector;
import io.hermes.rules.kind.BrokerChecks;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.kind.CollectorKind;

/** Consumes a JetStream stream. */
public final class NatsCollectorKind implements CollectorKind<NatsCollector> {
    @Override
    public String name() {
        return "nats";
    }

    @Override
    public Class<NatsCollector> specClass() {
        return NatsCollector.class;
    }

    @Override
    public void check(Checks settings) {
        settings.texts(BrokerChecks::server, "servers.*")
                .texts(Subjects::checkFilter, "subject")
                .texts(Subjects::checkName, "stream", "consumer");
    }

    @Override
    public String summary(String resource, NatsCollector settings) {
        return "nats " + settings.subject();
    }
}

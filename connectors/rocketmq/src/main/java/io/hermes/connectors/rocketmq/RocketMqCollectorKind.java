package io.hermes.connectors.rocketmq;

import io.hermes.crds.collector.RocketMqCollector;
import io.hermes.rules.kind.BrokerChecks;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.kind.CollectorKind;

/** Consumes a RocketMQ topic. */
public final class RocketMqCollectorKind implements CollectorKind<RocketMqCollector> {
    @Override
    public String name() {
        return "rocketmq";
    }

    @Override
    public Class<RocketMqCollector> specClass() {
        return RocketMqCollector.class;
    }

    @Override
    public void check(Checks settings) {
        settings.texts(BrokerChecks::server, "nameServers.*");
    }

    @Override
    public String summary(String resource, RocketMqCollector settings) {
        return "rocketmq " + settings.topic();
    }
}

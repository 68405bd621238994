package io.hermes.connectors.rocketmq;

import io.hermes.crds.executor.RocketMqExecutor;
import io.hermes.rules.manifest.Secrets;
import io.hermes.rules.render.BrokerTemplates;
import io.hermes.runtime.broker.Broker;
import io.hermes.runtime.broker.Outgoing;
import io.hermes.runtime.broker.Target;
import io.hermes.runtime.execute.Call;
import java.time.Duration;
import org.apache.rocketmq.client.exception.MQClientException;

/** Produces to RocketMQ. */
final class RocketMqTarget implements Target {
    private final String name;
    private final RocketMqCluster cluster;
    private final BrokerTemplates templates;

    RocketMqTarget(String name, RocketMqExecutor spec, Secrets secrets) {
        this.name = name;
        cluster = new RocketMqCluster(spec.nameServers(), spec.acl(), spec.tls(), secrets);
        templates = RocketMqExecutorKind.templates(spec);
    }

    @Override
    public Broker broker() {
        return cluster;
    }

    @Override
    public Outgoing render(Call call) {
        return Outgoing.of(templates, call, call.body());
    }

    @Override
    public Producer connect(Duration timeout) throws MQClientException {
        return new RocketMqProducer(cluster, RocketMqCluster.group(name), timeout);
    }
}

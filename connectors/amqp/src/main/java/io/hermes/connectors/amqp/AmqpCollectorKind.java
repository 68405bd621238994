package io.hermes.connectors.amqp;

import io.hermes.crds.collector.AmqpCollector;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.kind.CollectorKind;

/** Consumes a RabbitMQ queue. */
public final class AmqpCollectorKind implements CollectorKind<AmqpCollector> {
    @Override
    public String name() {
        return "amqp";
    }

    @Override
    public Class<AmqpCollector> specClass() {
        return AmqpCollector.class;
    }

    @Override
    public void check(Checks settings) {
        settings.texts(AmqpUrl::parse, "url")
                .texts(name -> Checks.require(!name.isEmpty(), "the name is empty; give one"), "queue", "bind.exchange")
                .texts(AmqpTemplates::checkLength, "queue", "bind.exchange", "bind.routingKeys.*");
    }

    @Override
    public String summary(String resource, AmqpCollector settings) {
        return "amqp " + settings.queue();
    }
}

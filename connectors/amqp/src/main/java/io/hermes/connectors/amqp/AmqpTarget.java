package io.hermes.connectors.amqp;

import io.hermes.crds.executor.AmqpExecutor;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.broker.Broker;
import io.hermes.runtime.broker.Outgoing;
import io.hermes.runtime.broker.Target;
import io.hermes.runtime.execute.Call;
import java.time.Duration;

/** Publishes to RabbitMQ's exchanges. */
final class AmqpTarget implements Target {
    private final AmqpServer server;
    private final AmqpTemplates templates;
    private volatile boolean hasBeenRejected;

    AmqpTarget(String name, AmqpExecutor spec, Secrets secrets) {
        server = new AmqpServer(name, spec.url(), spec.username(), spec.passwordSecretRef(), spec.tls(), secrets);
        templates = new AmqpTemplates(spec);
    }

    @Override
    public Broker broker() {
        return server;
    }

    @Override
    public Outgoing render(Call call) {
        return Outgoing.of(
                templates.render(call.scope(), call.params(), call.body().contentType()), call, call.body());
    }

    /** A queue that rejects messages while it is full may take a later one. Few do, and none says so beforehand. */
    @Override
    public boolean keepsOrderInFlight() {
        return !hasBeenRejected;
    }

    @Override
    public Producer connect(Duration timeout) {
        return new AmqpProducer(server, timeout, () -> hasBeenRejected = true);
    }
}

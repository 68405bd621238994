package io.hermes.connectors.amqp;

import io.hermes.crds.SecretRef;
import io.hermes.crds.collector.AmqpCollector;
import io.hermes.crds.report.Trouble;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.collect.poll.Feed;
import io.hermes.runtime.collect.poll.Source;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeoutException;

/** Consumes a RabbitMQ queue. */
public final class AmqpSource implements Source {
    private static final Duration ANSWER = Duration.ofSeconds(5);

    private final AmqpCollector spec;
    private final AmqpServer server;
    private final EventIds ids = new EventIds();

    public AmqpSource(String name, AmqpCollector spec, Secrets secrets) {
        this.spec = spec;
        SecretRef user = spec.usernameSecretRef();
        server = new AmqpServer(
                name,
                spec.url(),
                user == null ? spec.username() : secrets.text(user),
                spec.passwordSecretRef(),
                spec.tls(),
                secrets);
    }

    @Override
    public Feed open() throws IOException, TimeoutException {
        AmqpConnection connection = server.connect(ANSWER);
        try {
            return new QueueFeed(connection, spec, ids);
        } catch (IOException | RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    @Override
    public List<String> hosts() {
        return server.hosts();
    }

    @Override
    public Trouble explain(Exception failure) {
        return server.trouble(failure);
    }
}

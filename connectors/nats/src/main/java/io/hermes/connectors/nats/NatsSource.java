package io.hermes.connectors.nats;

import io.hermes.crds.collector.NatsCollector;
import io.hermes.crds.report.Trouble;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.collect.poll.Feed;
import io.hermes.runtime.collect.poll.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Consumes a JetStream stream. */
public final class NatsSource implements Source {
    private final NatsServer server;
    private final DurableConsumer consumer;
    private final @Nullable String contentType;

    public NatsSource(String name, NatsCollector spec, Secrets secrets) {
        server = new NatsServer(spec, secrets);
        consumer = new DurableConsumer(name, spec);
        contentType = spec.contentType();
    }

    @Override
    public Feed open() throws Exception {
        NatsLink link = server.connect(NatsFeed.ANSWER);
        try {
            return new NatsFeed(link, consumer, contentType);
        } catch (Exception e) {
            try (link) {
                link.requireRights();
                throw link.cause(e);
            }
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

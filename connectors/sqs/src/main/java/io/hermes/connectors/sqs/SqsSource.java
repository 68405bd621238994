package io.hermes.connectors.sqs;

import io.hermes.crds.Durations;
import io.hermes.crds.collector.SqsCollector;
import io.hermes.crds.report.Trouble;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.collect.poll.Feed;
import io.hermes.runtime.collect.poll.Source;
import io.hermes.runtime.execute.http.OwnConnections;
import io.hermes.runtime.net.HostGuard;
import java.util.List;

/** Consumes an SQS queue, and deletes only what is stored. */
public final class SqsSource implements Source {
    private final String name;
    private final SqsCollector spec;
    private final OwnConnections connections;
    private final SqsService service;

    public SqsSource(String name, SqsCollector spec, Secrets secrets, HostGuard guard) {
        this.name = name;
        this.spec = spec;
        connections = new OwnConnections(guard);
        service = new SqsService(QueueUrl.parse(spec.queueUrl()), spec.aws(), spec.tls(), secrets, connections);
    }

    @Override
    public Feed open() {
        var reader = new QueueReader(service.client(SqsFeed.LONG_POLL.plus(SqsFeed.ANSWER)), spec);
        return new SqsFeed(name, reader, Durations.parse(spec.visibilityTimeout()));
    }

    @Override
    public Trouble explain(Exception failure) {
        return service.trouble(failure);
    }

    @Override
    public List<String> hosts() {
        return service.hosts();
    }

    @Override
    public void shutDown() {
        connections.close();
    }
}

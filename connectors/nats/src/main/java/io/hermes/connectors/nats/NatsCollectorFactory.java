package io.hermes.connectors.nats;

import io.hermes.crds.collector.NatsCollector;
import io.hermes.crds.report.Trouble;
import io.hermes.rules.kind.CollectorKind;
import io.hermes.runtime.collect.Collector;
import io.hermes.runtime.collect.CollectorContext;
import io.hermes.runtime.collect.CollectorFactory;
import io.hermes.runtime.collect.poll.Feed;
import io.hermes.runtime.collect.poll.LeasedSource;
import io.hermes.runtime.collect.poll.SourceLease;

public final class NatsCollectorFactory implements CollectorFactory<NatsCollector> {
    @Override
    public CollectorKind<NatsCollector> kind() {
        return new NatsCollectorKind();
    }

    @Override
    public Collector create(NatsCollector settings, CollectorContext context) {
        var source = new NatsSource(context.name(), settings, context.secrets());
        if (context.spec().event().key() == null) {
            return context.polling(source);
        }
        // A stream has no partitions, so pods that shared it would let a key's messages pass each other.
        return context.onOnePod(new LeasedSource() {
            @Override
            public Feed open(SourceLease lease) throws Exception {
                context.guard().checkHosts(source.hosts());
                return source.open();
            }

            @Override
            public Trouble explain(Exception failure) {
                return source.explain(failure);
            }
        });
    }
}

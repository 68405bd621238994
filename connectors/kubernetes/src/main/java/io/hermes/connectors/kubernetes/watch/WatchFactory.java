package io.hermes.connectors.kubernetes.watch;

import io.hermes.connectors.kubernetes.Account;
import io.hermes.connectors.kubernetes.ApiServer;
import io.hermes.connectors.kubernetes.Credentials;
import io.hermes.crds.collector.KubernetesCollector;
import io.hermes.rules.kind.CollectorKind;
import io.hermes.runtime.collect.Collector;
import io.hermes.runtime.collect.CollectorContext;
import io.hermes.runtime.collect.CollectorFactory;

public final class WatchFactory implements CollectorFactory<KubernetesCollector> {
    @Override
    public CollectorKind<KubernetesCollector> kind() {
        return new WatchKind();
    }

    @Override
    public Collector create(KubernetesCollector settings, CollectorContext context) {
        var api = new ApiServer(
                Credentials.ofThisProcess(), new Account(context.namespace(), settings.serviceAccountName()));
        return context.onOnePod(new WatchSource(settings, api, context.clock()));
    }
}

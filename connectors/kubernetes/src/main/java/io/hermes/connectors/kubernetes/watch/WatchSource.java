package io.hermes.connectors.kubernetes.watch;

import static java.util.Objects.requireNonNullElse;

import io.hermes.connectors.kubernetes.ApiResource;
import io.hermes.connectors.kubernetes.ApiServer;
import io.hermes.connectors.kubernetes.Need;
import io.hermes.crds.collector.KubernetesCollector;
import io.hermes.crds.report.Trouble;
import io.hermes.rules.event.Json;
import io.hermes.runtime.collect.poll.Feed;
import io.hermes.runtime.collect.poll.LeasedSource;
import io.hermes.runtime.collect.poll.SourceLease;
import io.hermes.runtime.store.Remembered;
import java.time.Clock;
import java.time.Instant;
import java.util.List;

/** The changes to one kind of Kubernetes object. */
final class WatchSource implements LeasedSource {
    private final KubernetesCollector settings;
    private final ApiServer api;
    // An object that is made while the watch still waits for its rights is new to it.
    private final Instant started;
    private List<Need> needs = List.of();

    WatchSource(KubernetesCollector settings, ApiServer api, Clock clock) {
        this.settings = settings;
        this.api = api;
        started = clock.instant();
    }

    @Override
    public Feed open(SourceLease lease) {
        KubernetesCollector.Watch watch = settings.watch();
        ApiResource resource = api.resource(watch.apiVersion(), watch.kind());
        String namespace =
                "*".equals(watch.namespace()) ? null : requireNonNullElse(watch.namespace(), api.namespace());
        needs = List.of(resource.need(namespace, "list", "watch"));

        var requests = new ObjectRequests(api.client(), resource.path(namespace), watch);
        String scope = Remembered.keyOf(Json.text(List.of(
                api.client().getMasterUrl().toString(),
                requests.path(),
                requireNonNullElse(watch.labelSelector(), ""),
                requireNonNullElse(watch.fieldSelector(), ""))));
        return new WatchFeed(
                settings,
                requests,
                lease,
                WatchPosition.parse(lease.position(), scope).orElseGet(() -> WatchPosition.first(scope, started)));
    }

    @Override
    public Trouble explain(Exception failure) {
        return api.explain(failure, needs);
    }

    @Override
    public void shutDown() {
        api.close();
    }
}

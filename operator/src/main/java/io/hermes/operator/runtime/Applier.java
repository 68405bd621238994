package io.hermes.operator.runtime;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.RequestConfigBuilder;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hermes.operator.desired.Drift;
import io.hermes.operator.desired.Names;
import io.hermes.operator.desired.Takeover;
import io.hermes.operator.desired.Trees;
import io.hermes.rules.manifest.ResourceId;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes one runtime's objects by server-side apply, and only those that differ from what they should be. */
final class Applier {
    private static final Logger LOG = LoggerFactory.getLogger(Applier.class);

    /** What the server made of a write. It rewrites some values, such as 1000m, which would else look like drift. */
    private record Written(ObjectNode desired, String resourceVersion) {}

    private final KubernetesClient client;
    private final Caches caches;
    private final Map<ResourceId, Written> written = new HashMap<>();

    Applier(KubernetesClient client, Caches caches) {
        // The server answers 500 to a field that it does not know, and asking again for long would hold up the status.
        this.client = client.newClient(
                        new RequestConfigBuilder(client.getConfiguration().getRequestConfig())
                                .withRequestRetryBackoffLimit(2)
                                .build())
                .adapt(KubernetesClient.class);
        this.caches = caches;
    }

    /** Brings an object about, and tells whether that took a write. */
    <T extends HasMetadata> boolean apply(Names names, Class<T> type, T object) {
        String name = object.getMetadata().getName();
        ObjectNode desired = Drift.marked(object);
        if (caches.owned(type, names, name)
                .filter(cached -> isCurrent(desired, cached))
                .isPresent()) {
            return false;
        }
        // The cache may be behind an earlier write, and holds nothing that is someone else's.
        T actual = fetch(names, type, name).orElse(null);
        if (actual != null && isCurrent(desired, actual)) {
            return false;
        }
        written.put(ResourceId.of(object), new Written(desired, version(write(type, desired, actual))));
        LOG.info("{} {} {}/{}", actual == null ? "Created" : "Updated", object.getKind(), names.namespace(), name);
        return true;
    }

    /** Finds one of the runtime's objects, asking the server when the cache has none. */
    <T extends HasMetadata> Optional<T> find(Names names, Class<T> type, String name) {
        return caches.owned(type, names, name).or(() -> fetch(names, type, name));
    }

    <T extends HasMetadata> void remove(Names names, Class<T> type, String name) {
        caches.owned(type, names, name)
                .ifPresent(object -> client.resource(object).delete());
    }

    private <T extends HasMetadata> Optional<T> fetch(Names names, Class<T> type, String name) {
        T actual = client.resources(type)
                .inNamespace(names.namespace())
                .withName(name)
                .get();
        if (actual != null && !names.owns(actual)) {
            throw new NameTakenException(actual);
        }
        return Optional.ofNullable(actual);
    }

    private <T extends HasMetadata> T write(Class<T> type, ObjectNode desired, @Nullable T actual) {
        T next = Trees.as(desired, type);
        if (actual != null) {
            T own = Takeover.patch(Trees.of(actual))
                    .map(patch -> merge(actual, patch))
                    .orElse(actual);
            next.getMetadata().setResourceVersion(version(own));
        }
        T result = client.resource(next)
                .fieldManager(Takeover.MANAGER)
                .forceConflicts()
                .serverSideApply();
        ObjectNode strayKeys = Drift.strayKeys(desired, Trees.of(result));
        return strayKeys.isEmpty() ? result : merge(result, strayKeys);
    }

    private <T extends HasMetadata> T merge(T object, JsonNode patch) {
        return client.resource(object).patch(PatchContext.of(PatchType.JSON_MERGE), patch.toString());
    }

    private static String version(HasMetadata object) {
        return object.getMetadata().getResourceVersion();
    }

    private boolean isCurrent(ObjectNode desired, HasMetadata actual) {
        Written last = written.get(ResourceId.of(actual));
        return (last != null
                        && last.resourceVersion().equals(version(actual))
                        && last.desired().equals(desired))
                || Drift.matches(desired, Trees.of(actual));
    }
}

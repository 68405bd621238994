package io.hermes.operator.desired;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.CustomResource;
import io.hermes.crds.HermesRoute;
import io.hermes.crds.HermesRuntime;
import io.hermes.crds.SecretRef;
import io.hermes.rules.manifest.ResourceId;
import io.hermes.rules.manifest.ResourceName;
import io.hermes.rules.manifest.SecretRefs;
import io.hermes.rules.manifest.Secrets;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * What a runtime's pods are to load.
 *
 * @param revision the epoch milliseconds of the last change, or later: it always rises. 0 means that none is known.
 * @param resources the versions that serve, with only the metadata that tells versions apart
 * @param labels of the attached namespaces, and of its own if the runtime is shared
 * @param secrets the keys that those refer to, by their stored names, in base64
 * @param since the revision from which each resource and its secrets have been as they are, where that is known
 */
public record MountedConfig(
        long revision,
        Map<ResourceId, CustomResource<?, ?>> resources,
        Map<String, Map<String, String>> labels,
        Map<SecretRef, String> secrets,
        Map<ResourceId, Long> since) {

    /** Gives this very bundle when nothing has changed, and else one with a higher revision. */
    public MountedConfig next(
            Collection<CustomResource<?, ?>> serving,
            Map<String, Map<String, String>> nextLabels,
            Map<SecretRef, String> values,
            Instant now) {
        long nextRevision = Math.max(revision + 1, now.toEpochMilli());
        Map<ResourceId, CustomResource<?, ?>> nextResources = new HashMap<>();
        Map<ResourceId, Long> nextSince = new HashMap<>();
        boolean sameSecrets = values.equals(secrets);
        for (CustomResource<?, ?> resource : serving) {
            ResourceId key = ResourceId.of(resource);
            CustomResource<?, ?> before = resources.get(key);
            boolean kept = before != null && sameVersion(before, resource);
            nextResources.put(key, kept ? requireNonNull(before) : bare(resource));
            nextSince.put(key, kept && (sameSecrets || keepsItsSecrets(resource, values)) ? since(key) : nextRevision);
        }
        if (revision != 0
                && nextResources.keySet().equals(resources.keySet())
                && !nextSince.containsValue(nextRevision)
                && nextLabels.equals(labels)
                && sameSecrets) {
            return this;
        }
        return new MountedConfig(nextRevision, nextResources, nextLabels, values, nextSince);
    }

    /** Gives the revision that a pod must have loaded in order to run a resource as it is here. */
    public long since(ResourceId key) {
        return since.getOrDefault(key, revision);
    }

    /**
     * Finds the last good version of a resource, whichever runtime it names now. One that was deleted and made again has
     * none.
     */
    public Optional<CustomResource<?, ?>> lastGood(HasMetadata resource) {
        ObjectMeta metadata = resource.getMetadata();
        for (String namespace : List.of(metadata.getNamespace(), "")) {
            CustomResource<?, ?> kept =
                    resources.get(new ResourceId(resource.getKind(), new ResourceName(namespace, metadata.getName())));
            if (kept != null && Objects.equals(kept.getMetadata().getUid(), metadata.getUid())) {
                return Optional.of(kept);
            }
        }
        return Optional.empty();
    }

    @Override
    public String toString() {
        return "revision " + revision;
    }

    private boolean keepsItsSecrets(CustomResource<?, ?> resource, Map<SecretRef, String> values) {
        return resource instanceof HermesRoute
                || SecretRefs.in(resource.getSpec()).stream()
                        .map(ref -> Secrets.stored(ResourceName.of(resource).namespace(), ref))
                        .allMatch(ref -> Objects.equals(secrets.get(ref), values.get(ref)));
    }

    private static boolean sameVersion(CustomResource<?, ?> one, CustomResource<?, ?> other) {
        return Objects.equals(one.getMetadata().getUid(), other.getMetadata().getUid())
                && Objects.equals(
                        one.getMetadata().getGeneration(), other.getMetadata().getGeneration())
                && (!(one instanceof HermesRuntime) || Gates.droppedFrom(one).equals(Gates.droppedFrom(other)))
                && one.getSpec().equals(other.getSpec());
    }

    private static CustomResource<?, ?> bare(CustomResource<?, ?> resource) {
        ObjectNode tree = Trees.of(resource).retain("apiVersion", "kind", "metadata", "spec");
        tree.withObjectProperty("metadata").retain("name", "namespace", "uid", "generation", "creationTimestamp");
        if (resource instanceof HermesRuntime && !Gates.droppedFrom(resource).isEmpty()) {
            tree.withObject("/metadata/annotations").put(Gates.DROPPED, String.join(",", Gates.droppedFrom(resource)));
        }
        CustomResource<?, ?> bare = Trees.as(tree, resource.getClass());
        return bare;
    }
}

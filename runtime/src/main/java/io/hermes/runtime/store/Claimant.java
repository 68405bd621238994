package io.hermes.runtime.store;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hermes.rules.manifest.Resources;
import java.util.List;
import java.util.Optional;

/**
 * A runtime that asks for a store.
 *
 * @param runtime {@code NAMESPACE/NAME}, or {@code NAME} where its manifests state no namespace
 * @param takeOverFrom the owner that it may replace
 */
public record Claimant(String runtime, Optional<String> takeOverFrom) {
    /** Names the runtime of these resources: by its HermesRuntime, or else by what the others agree on. */
    public static String nameOf(Resources resources, String runtime) {
        if (resources.namespaces().shared() && !resources.namespaces().own().isEmpty()) {
            return resources.namespaces().own() + "/" + runtime;
        }
        List<? extends HasMetadata> naming =
                resources.runtimes().isEmpty() ? List.copyOf(resources.all()) : List.copyOf(resources.runtimes());
        List<String> namespaces = naming.stream()
                .map(resource -> resource.getMetadata().getNamespace())
                .filter(namespace -> namespace != null && !namespace.isEmpty())
                .distinct()
                .toList();
        return namespaces.size() == 1 ? namespaces.get(0) + "/" + runtime : runtime;
    }

    /** Says why it cannot have this store, and what would work. */
    String refusal(Object store, String owner) {
        return "%s belongs to the runtime %s, and this one is %s. Give it a store of its own."
                        .formatted(store, owner, runtime)
                + takeOverFrom
                        .map(given ->
                                " It is set to take over from %s, which does not match the owner.".formatted(given))
                        .orElse("")
                + " To take this one over with its events, which shuts %s out, set spec.database.takeOverFrom: %s in the HermesRuntime, or run with --take-over-from %s"
                        .formatted(owner, owner, owner);
    }
}

package io.hermes.operator.status;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hermes.rules.manifest.ResourceId;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Hands what a runtime's reconciler has found to the reconcilers of collectors, routes and executors. */
public final class Findings {
    private final Map<ResourceID, Map<ResourceId, MemberFinding>> byRuntime = new ConcurrentHashMap<>();
    private final Map<String, Consumer<ResourceID>> listeners = new ConcurrentHashMap<>();

    /** Replaces a runtime's findings, and wakes the resources whose finding has changed. */
    public void publish(ResourceID runtime, Map<ResourceId, MemberFinding> findings) {
        Map<ResourceId, MemberFinding> before = requireNonNullElse(byRuntime.put(runtime, findings), Map.of());
        findings.forEach((key, finding) -> {
            if (!finding.equals(before.get(key))) {
                listeners
                        .getOrDefault(key.kind(), id -> {})
                        .accept(new ResourceID(
                                key.name().name(), runtime.getNamespace().orElseThrow()));
            }
        });
    }

    public void forget(ResourceID runtime) {
        byRuntime.remove(runtime);
    }

    void listen(String kind, Consumer<ResourceID> listener) {
        listeners.put(kind, listener);
    }

    /** Finds the finding on a resource, unless it is on an earlier generation. */
    Optional<MemberFinding> on(HasMetadata resource, ResourceID runtime) {
        return Optional.ofNullable(byRuntime.getOrDefault(runtime, Map.of()).get(ResourceId.of(resource)))
                .filter(finding -> finding.describes(resource));
    }
}

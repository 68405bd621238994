package io.hermes.operator.status;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Sets;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Hands what a runtime's reconciler has found to the reconcilers of collectors, routes and executors. */
public final class Findings {
    /** A collector, route or executor in the cluster. */
    public record Member(String kind, String namespace, String name) {
        public static Member of(HasMetadata resource) {
            return new Member(
                    resource.getKind(),
                    resource.getMetadata().getNamespace(),
                    resource.getMetadata().getName());
        }
    }

    private final Map<ResourceID, Map<Member, MemberFinding>> byRuntime = new ConcurrentHashMap<>();
    private final Map<String, Consumer<ResourceID>> listeners = new ConcurrentHashMap<>();

    /** Replaces a runtime's findings, and wakes the resources whose finding has changed. */
    public void publish(ResourceID runtime, Map<Member, MemberFinding> findings) {
        wake(requireNonNullElse(byRuntime.put(runtime, findings), Map.of()), findings);
    }

    public void forget(ResourceID runtime) {
        wake(requireNonNullElse(byRuntime.remove(runtime), Map.of()), Map.of());
    }

    void listen(String kind, Consumer<ResourceID> listener) {
        listeners.put(kind, listener);
    }

    boolean has(ResourceID runtime) {
        return byRuntime.containsKey(runtime);
    }

    /** Finds the finding on a resource, unless it is on an earlier generation. */
    Optional<MemberFinding> on(HasMetadata resource, ResourceID runtime) {
        return Optional.ofNullable(byRuntime.getOrDefault(runtime, Map.of()).get(Member.of(resource)))
                .filter(finding -> finding.describes(resource));
    }

    /** Finds the finding, on any generation, of another runtime that still has a version of a resource. */
    Optional<MemberFinding> elsewhere(HasMetadata resource, ResourceID named) {
        Member member = Member.of(resource);
        return byRuntime.entrySet().stream()
                .filter(entry -> !entry.getKey().equals(named))
                .flatMap(entry -> Stream.ofNullable(entry.getValue().get(member)))
                .filter(finding -> finding.inForce()
                        && finding.uid().equals(resource.getMetadata().getUid()))
                .findFirst();
    }

    private void wake(Map<Member, MemberFinding> before, Map<Member, MemberFinding> now) {
        for (Member member : Sets.union(now.keySet(), before.keySet())) {
            if (!Objects.equals(now.get(member), before.get(member))) {
                listeners
                        .getOrDefault(member.kind(), id -> {})
                        .accept(new ResourceID(member.name(), member.namespace()));
            }
        }
    }
}

package io.hermes.operator.report;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.readiness.Readiness;
import io.hermes.crds.report.PodReport;
import io.hermes.crds.report.ResourceReport;
import io.hermes.crds.report.Trouble;
import io.hermes.operator.desired.RuntimePod;
import io.hermes.rules.manifest.ResourceId;
import io.hermes.rules.manifest.ResourceName;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the operator knows about one runtime pod.
 *
 * @param template the fingerprint of the template that it was made from
 * @param waiting why it is not ready, as far as Kubernetes or the pod itself says
 * @param loaded its latest report
 */
public record PodState(
        String name,
        boolean ready,
        String template,
        @Nullable String waiting,
        @Nullable Loaded loaded) {
    /** A pod's report, by resource. */
    public record Loaded(long revision, Map<ResourceId, ResourceReport> resources) {
        public static Loaded of(PodReport report) {
            Map<ResourceId, ResourceReport> resources = new HashMap<>();
            report.resources()
                    .forEach(resource -> resources.put(
                            new ResourceId(resource.kind(), ResourceName.parse(resource.name())), resource));
            return new Loaded(report.revision(), resources);
        }
    }

    static PodState of(Pod pod, @Nullable Loaded loaded) {
        String template = pod.getMetadata().getAnnotations().getOrDefault(RuntimePod.TEMPLATE, "");
        return new PodState(
                pod.getMetadata().getName(), Readiness.isPodReady(pod), template, waiting(pod, loaded), loaded);
    }

    public boolean hasLoaded(long revision) {
        return loaded != null && loaded.revision() >= revision;
    }

    public Optional<ResourceReport> report(ResourceId key) {
        return Optional.ofNullable(loaded).map(report -> report.resources().get(key));
    }

    private static @Nullable String waiting(Pod pod, @Nullable Loaded loaded) {
        if (pod.getStatus() == null || Readiness.isPodReady(pod)) {
            return null;
        }
        Stream<String> unscheduled = pod.getStatus().getConditions().stream()
                .filter(condition -> "Unschedulable".equals(condition.getReason()))
                .map(condition -> "Unschedulable: " + condition.getMessage());
        Stream<String> stuck = pod.getStatus().getContainerStatuses().stream()
                .map(container -> container.getState().getWaiting())
                .filter(state -> state != null && state.getMessage() != null)
                .map(state -> state.getReason());
        Stream<String> ownAccount = Stream.ofNullable(loaded)
                .flatMap(report -> report.resources().values().stream())
                .filter(resource -> resource.kind().equals(ResourceId.RUNTIME))
                .flatMap(resource -> Stream.ofNullable(resource.degraded()))
                .map(Trouble::message);
        return Stream.of(unscheduled, stuck, ownAccount)
                .flatMap(causes -> causes)
                .findFirst()
                .orElse(null);
    }
}

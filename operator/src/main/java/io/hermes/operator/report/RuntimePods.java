package io.hermes.operator.report;

import io.hermes.crds.report.ResourceReport;
import io.hermes.rules.manifest.ResourceId;
import java.util.List;
import java.util.Optional;

/** The pods of one runtime, leaving out those that are being deleted. */
public record RuntimePods(List<PodState> pods) {
    public List<PodState> ready() {
        return pods.stream().filter(PodState::ready).toList();
    }

    /** Gives what the ready pods say about one resource. */
    public List<ResourceReport> reports(ResourceId key) {
        return pods.stream()
                .filter(PodState::ready)
                .flatMap(pod -> pod.report(key).stream())
                .toList();
    }

    /** Tells whether there is a ready pod, and every ready pod has loaded a revision. */
    public boolean hasLoaded(long revision) {
        List<PodState> ready = ready();
        return !ready.isEmpty() && ready.stream().allMatch(pod -> pod.hasLoaded(revision));
    }

    /** Finds a ready pod that has given no report. */
    public Optional<PodState> silent() {
        return pods.stream().filter(pod -> pod.ready() && pod.loaded() == null).findFirst();
    }
}

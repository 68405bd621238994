package io.hermes.operator.status;

import static java.util.Objects.requireNonNull;

import io.hermes.crds.report.ResourceReport;
import io.hermes.crds.report.Trouble;
import io.hermes.crds.runtime.RuntimeStatus;
import io.hermes.operator.desired.Gates;
import io.hermes.operator.desired.MountedConfig;
import io.hermes.operator.desired.Names;
import io.hermes.operator.desired.RuntimePod;
import io.hermes.operator.desired.Storage;
import io.hermes.operator.desired.Workload;
import io.hermes.operator.report.RuntimePods;
import io.hermes.rules.manifest.ResourceId;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a runtime fares.
 *
 * @param workload what was applied; absent when nothing could be
 * @param blocked why its objects or its pods cannot be made
 */
public record RuntimeFinding(
        SpecVerdict specVerdict,
        Names names,
        @Nullable Workload workload,
        @Nullable Trouble blocked,
        MountedConfig config,
        RuntimePods runtimePods) {

    /** Tells whether there is a ready pod, and every ready pod is of the current template. */
    public boolean isRolledOut() {
        if (workload == null) {
            return false;
        }
        String template = workload.deployment()
                .getSpec()
                .getTemplate()
                .getMetadata()
                .getAnnotations()
                .get(RuntimePod.TEMPLATE);
        return runtimePods.hasLoaded(config.since(ResourceId.of(names.owner())))
                && runtimePods.ready().stream().allMatch(pod -> pod.template().equals(template));
    }

    /** Gives the status that follows an earlier one. */
    public RuntimeStatus status(RuntimeStatus before, Instant now) {
        Optional<Counts> counts = counts();
        boolean rolledOut = isRolledOut();
        var health = new Health(
                specVerdict.refused(),
                specVerdict.unresolved(),
                unprogrammed(rolledOut),
                degraded(rolledOut),
                whenReady());
        return new RuntimeStatus(
                specVerdict.generation(),
                servingGeneration(rolledOut, before),
                health.conditions(specVerdict.generation(), before.conditions(), now),
                health.trouble(),
                names.url(),
                runtimePods.pods().size(),
                runtimePods.ready().size(),
                Names.RUNTIME_LABEL + "=" + names.runtime(),
                counts.map(Counts::backlog).orElse(before.backlog()),
                counts.map(Counts::deadLetters).orElse(before.deadLetters()));
    }

    private @Nullable Long servingGeneration(boolean rolledOut, RuntimeStatus before) {
        if (config.lastGood(names.owner())
                .filter(kept -> !Gates.droppedFrom(kept).isEmpty())
                .isPresent()) {
            return null;
        }
        return rolledOut
                ? requireNonNull(workload).names().owner().getMetadata().getGeneration()
                : before.servingGeneration();
    }

    private @Nullable Trouble unprogrammed(boolean rolledOut) {
        if (specVerdict.refused() != null) {
            return specVerdict.notAccepted(config);
        }
        if (blocked != null) {
            return blocked;
        }
        if (workload == null) {
            return Reason.Pending.because("The pods stay as they are until all that the spec refers to exists.");
        }
        if (workload.storage() == Storage.MIGRATING) {
            return Reason.Migrating.because("One pod is carrying the SQLite store over to PostgreSQL." + stuckPod());
        }
        if (runtimePods.ready().isEmpty()) {
            return Reason.NoReadyPod.because(
                    workload.replicas() == 0 ? "spec.replicas is 0." : "No pod is ready yet." + stuckPod());
        }
        return runtimePods
                .silent()
                .map(pod -> Reason.PodUnreachable.because("Pod %s gives no report. Let the operator reach its port %d."
                        .formatted(pod.name(), Names.ADMIN_PORT)))
                .orElse(
                        rolledOut
                                ? null
                                : Reason.Pending.because("Not every ready pod runs this generation yet." + stuckPod()));
    }

    private @Nullable Trouble degraded(boolean rolledOut) {
        boolean podsMissing = rolledOut
                && runtimePods.ready().size() < requireNonNull(workload).replicas();
        // A pod that the store refuses is not ready. Whatever else such a pod says may pass as it starts.
        List<Trouble> reported = runtimePods.pods().stream()
                .flatMap(pod -> pod
                        .report(ResourceId.of(names.owner()))
                        .map(ResourceReport::degraded)
                        .filter(trouble -> pod.ready() || trouble.reason().equals(Trouble.STORE_OWNED_BY_ANOTHER))
                        .stream())
                .toList();
        // The pods agree on all but whether each can use the store.
        return reported.stream()
                .filter(Trouble::isOfTheStore)
                .findFirst()
                .or(() -> Optional.of(Reason.PodsMissing.because(
                                "Fewer pods are ready than spec.replicas asks for." + stuckPod()))
                        .filter(trouble -> podsMissing))
                .or(() -> reported.stream().findFirst())
                .orElse(null);
    }

    private String whenReady() {
        return workload != null && workload.storage() == Storage.SQLITE
                ? "It serves from one pod on SQLite, which cannot restart or upgrade without a gap. Use postgres and two replicas to close it."
                : "It serves.";
    }

    private String stuckPod() {
        return runtimePods.pods().stream()
                .filter(pod -> pod.waiting() != null)
                .findFirst()
                .map(pod -> " Pod %s waits: %s".formatted(pod.name(), pod.waiting()))
                .orElse("");
    }

    private Optional<Counts> counts() {
        return Counts.of(runtimePods.reports(ResourceId.of(names.owner())));
    }
}

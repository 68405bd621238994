package io.hermes.operator.runtime;

import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hermes.crds.HermesRuntime;
import io.hermes.crds.report.Trouble;
import io.hermes.operator.desired.Gates;
import io.hermes.operator.desired.MountedConfig;
import io.hermes.operator.desired.Workload;
import io.hermes.operator.status.Admitted;
import io.hermes.operator.status.Reason;
import io.hermes.operator.status.SpecVerdict;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Picks the version of a HermesRuntime that runs: the latest, or the last good one when that is refused. */
final class Versions {
    private static final Set<Integer> INVALID = Set.of(400, 422);

    /**
     * What came of a runtime's latest version.
     *
     * @param serving absent when no version has ever been accepted
     * @param workload absent when the pods were left as they are
     */
    record Choice(
            SpecVerdict specVerdict,
            @Nullable HermesRuntime serving,
            @Nullable Workload workload,
            @Nullable Trouble blocked) {}

    private final Gates gates;
    private final Prerequisites prerequisites;
    private final Rollout rollout;
    private @Nullable SpecVerdict refusedByServer;

    Versions(Gates gates, Prerequisites prerequisites, Rollout rollout) {
        this.prerequisites = prerequisites;
        this.gates = gates;
        this.rollout = rollout;
    }

    /** Chooses a version and applies it. The two are one step because only the API server can judge a pod template. */
    Choice apply(HermesRuntime latest, MountedConfig config) {
        var specVerdict = new SpecVerdict(
                latest, refusal(latest), prerequisites.missing(latest).orElse(null));
        HermesRuntime serving = specVerdict.refused() == null
                ? latest
                : config.lastGood(latest)
                        .map(kept -> kept.getMetadata().getGeneration() == specVerdict.generation()
                                ? latest
                                : (HermesRuntime) kept)
                        .map(gates::enforcedOn)
                        .orElse(null);
        // New pods could not start, and under Recreate the old one would be gone.
        if (serving == null || (specVerdict.refused() == null && specVerdict.unresolved() != null)) {
            return new Choice(specVerdict, serving, null, null);
        }
        try {
            return new Choice(specVerdict, serving, rollout.apply(serving), null);
        } catch (KubernetesClientException | NameTakenException | IllegalArgumentException e) {
            if (specVerdict.refused() == null && isInvalid(e)) {
                refusedByServer = new SpecVerdict(
                        latest,
                        Reason.Invalid.because("Kubernetes refuses what this spec leads to: " + Failures.message(e)),
                        null);
                return apply(latest, config);
            }
            return new Choice(specVerdict, serving, null, Failures.trouble(e));
        }
    }

    private @Nullable Trouble refusal(HermesRuntime runtime) {
        List<String> gated = gates.violatedBy(runtime.getSpec());
        if (!gated.isEmpty()) {
            return Reason.GateClosed.because(gated.stream()
                    .map(field ->
                            "spec.%s is not allowed in this cluster. Remove it, or install the chart with gates.%s=true."
                                    .formatted(field, field))
                    .collect(joining(" ")));
        }
        if (refusedByServer != null
                && refusedByServer.generation() == runtime.getMetadata().getGeneration()) {
            return refusedByServer.refused();
        }
        return Admitted.refusal(runtime);
    }

    private static boolean isInvalid(RuntimeException e) {
        return e instanceof IllegalArgumentException
                || (e instanceof KubernetesClientException failure && INVALID.contains(failure.getCode()))
                // How an apply refuses a field that its schema lacks, with the code 500.
                || Failures.message(e).contains("failed to create typed patch object");
    }
}

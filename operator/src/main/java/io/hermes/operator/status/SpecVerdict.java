package io.hermes.operator.status;

import io.fabric8.kubernetes.client.CustomResource;
import io.hermes.crds.report.Trouble;
import io.hermes.operator.desired.MountedConfig;
import org.jspecify.annotations.Nullable;

/** What can be said about the latest version of a resource without asking a pod. */
public record SpecVerdict(
        CustomResource<?, ?> resource,
        @Nullable Trouble refused,
        @Nullable Trouble unresolved) {
    public long generation() {
        return resource.getMetadata().getGeneration();
    }

    /** Explains a refused generation, for the Programmed condition. */
    Trouble notAccepted(MountedConfig config) {
        return Reason.NotAccepted.because(config.lastGood(resource)
                .map(kept -> "Generation " + kept.getMetadata().getGeneration()
                        + " stays in force until this one is mended.")
                .orElse("No version of it is in force."));
    }
}

package io.hermes.operator.status;

import io.fabric8.kubernetes.client.CustomResource;
import io.hermes.crds.report.Trouble;
import io.hermes.operator.desired.Gates;
import io.hermes.operator.desired.MountedConfig;
import java.util.List;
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
        return Reason.NotAccepted.because(
                config.lastGood(resource).map(SpecVerdict::inForce).orElse("No version of it is in force."));
    }

    private static String inForce(CustomResource<?, ?> kept) {
        long generation = kept.getMetadata().getGeneration();
        List<String> dropped = Gates.droppedFrom(kept);
        return dropped.isEmpty()
                ? "Generation " + generation + " stays in force until this one is mended."
                : "No generation is in force as it was written. A gate was closed, so the pods get generation %d without spec.%s."
                        .formatted(generation, String.join(" and spec.", dropped));
    }
}

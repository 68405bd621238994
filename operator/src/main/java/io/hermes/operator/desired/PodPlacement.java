package io.hermes.operator.desired;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.Affinity;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import io.fabric8.kubernetes.api.model.Toleration;
import io.hermes.crds.runtime.Scheduling;
import java.util.List;
import java.util.Map;

/** Turns {@code spec.scheduling} into the fields of a pod. */
final class PodPlacement {
    private static final Scheduling ANYWHERE = new Scheduling(Map.of(), List.of(), null, List.of(), null);
    private static final Scheduling.Spread OVER_NODES =
            new Scheduling.Spread("kubernetes.io/hostname", 1, Scheduling.Spread.WhenUnsatisfiable.ScheduleAnyway);

    private PodPlacement() {}

    static PodSpecBuilder of(Names names) {
        Scheduling scheduling = requireNonNullElse(names.owner().getSpec().scheduling(), ANYWHERE);
        var pod = new PodSpecBuilder()
                .withNodeSelector(scheduling.nodeSelector())
                .withPriorityClassName(scheduling.priorityClassName());
        if (scheduling.affinity() != null) {
            pod.withAffinity(Trees.as(scheduling.affinity(), Affinity.class));
        }
        scheduling
                .tolerations()
                .forEach(toleration -> pod.addToTolerations(Trees.as(Trees.of(toleration), Toleration.class)));
        List<Scheduling.Spread> spreads = scheduling.topologySpreadConstraints();
        for (Scheduling.Spread spread : spreads.isEmpty() ? List.of(OVER_NODES) : spreads) {
            pod.addNewTopologySpreadConstraint()
                    .withMaxSkew(spread.maxSkew())
                    .withTopologyKey(spread.topologyKey())
                    .withWhenUnsatisfiable(spread.whenUnsatisfiable().name())
                    .withNewLabelSelector()
                    .withMatchLabels(names.selector())
                    .endLabelSelector()
                    .endTopologySpreadConstraint();
        }
        return pod;
    }
}

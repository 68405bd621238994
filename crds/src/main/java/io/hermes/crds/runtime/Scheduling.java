package io.hermes.crds.runtime;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.hermes.crds.NullFields;
import io.hermes.crds.OrEmpty;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a runtime's pods may run. */
public record Scheduling(
        @JsonPropertyDescription("The labels that a node must have.") @OrEmpty
        Map<String, String> nodeSelector,

        @JsonPropertyDescription("The taints that the pods tolerate.") @OrEmpty
        List<Toleration> tolerations,

        @JsonPropertyDescription("A pod's affinity, as Kubernetes spells it.") @Nullable
        ObjectNode affinity,

        @JsonPropertyDescription(
                "How the runtime's pods are spread. The default is over nodes, where that is possible.")
        @OrEmpty
        List<Spread> topologySpreadConstraints,

        @JsonPropertyDescription("The pods' PriorityClass.") @Nullable
        String priorityClassName) {

    public Scheduling {
        affinity = NullFields.dropped(affinity);
    }

    /** A taint that the pods tolerate. */
    public record Toleration(
            @JsonPropertyDescription("The taint's key. Without one, Exists matches every taint.") @Nullable
            String key,

            @JsonPropertyDescription("Whether the value is compared.") @Default("Equal")
            Operator operator,

            @JsonPropertyDescription("The taint's value.") @Nullable
            String value,

            @JsonPropertyDescription("The taint's effect. The default is any.") @Nullable
            Effect effect,

            @JsonPropertyDescription("How long a pod stays on a node after a NoExecute taint.")
            @Min(0)
            @Max(1000000000)
            @Nullable
            Long tolerationSeconds) {

        /** How a taint's value is compared. */
        public enum Operator {
            Equal,
            Exists
        }

        /** What a taint does. */
        public enum Effect {
            NoSchedule,
            PreferNoSchedule,
            NoExecute
        }
    }

    /** A topology spread constraint that selects the runtime's own pods. */
    public record Spread(
            @JsonPropertyDescription("The node label whose values the pods are spread over.") @Required @Size(min = 1)
            String topologyKey,

            @JsonPropertyDescription("The largest difference in the count of pods.") @Default("1") @Min(1) @Max(1000000)
            int maxSkew,

            @JsonPropertyDescription("What happens to a pod that would exceed it.") @Default("ScheduleAnyway")
            WhenUnsatisfiable whenUnsatisfiable) {

        /** What happens to a pod that cannot be spread. */
        public enum WhenUnsatisfiable {
            ScheduleAnyway,
            DoNotSchedule
        }
    }
}

package io.hermes.crds.runtime;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.model.annotation.LabelSelector;
import io.fabric8.kubernetes.model.annotation.StatusReplicas;
import io.hermes.crds.Observed;
import io.hermes.crds.OrEmpty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the operator knows about a runtime. */
public record RuntimeStatus(
        @JsonPropertyDescription("The generation that this status describes.")
        long observedGeneration,

        @JsonPropertyDescription("The generation in force. It stays behind while the latest edit is invalid.") @Nullable
        Long servingGeneration,

        @JsonPropertyDescription("Accepted, ResolvedRefs, Programmed, Ready and Degraded.") @OrEmpty
        List<Condition> conditions,

        @JsonPropertyDescription("The reason of the Degraded condition, while that is true.") @Nullable
        String trouble,

        @JsonPropertyDescription("Where the hooks port is served inside the cluster.") @Nullable
        String url,

        @JsonPropertyDescription("How many pods exist.") @StatusReplicas
        int replicas,

        @JsonPropertyDescription("How many pods are ready.") int readyReplicas,

        @JsonPropertyDescription("The label selector of the pods, for autoscalers.") @LabelSelector @Nullable
        String selector,

        @JsonPropertyDescription("Deliveries that have not finished. Refreshed at most every 30 seconds.") @Nullable
        Long backlog,

        @JsonPropertyDescription(
                "Deliveries that were given up and wait for a person. Refreshed at most every 30 seconds.")
        @Nullable
        Long deadLetters)
        implements Observed {}

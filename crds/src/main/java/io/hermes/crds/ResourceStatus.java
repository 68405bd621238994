package io.hermes.crds;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.kubernetes.api.model.Condition;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the operator knows about a collector, route or executor. */
public record ResourceStatus(
        @JsonPropertyDescription("The generation that this status describes.")
        long observedGeneration,

        @JsonPropertyDescription("The generation in force. It stays behind while the latest edit is invalid.") @Nullable
        Long servingGeneration,

        @JsonPropertyDescription("Accepted, ResolvedRefs, Programmed, Ready and Degraded.") @OrEmpty
        List<Condition> conditions,

        @JsonPropertyDescription("The reason of the Degraded condition, while that is true.") @Nullable
        String trouble,

        @JsonPropertyDescription("A collector's path or source, a route's executors, or an executor's target.")
        @Nullable
        String summary,

        @JsonPropertyDescription("Deliveries that have not finished. Refreshed at most every 30 seconds.") @Nullable
        Long backlog,

        @JsonPropertyDescription(
                "Deliveries that were given up and wait for a person. Refreshed at most every 30 seconds.")
        @Nullable
        Long deadLetters,

        @JsonPropertyDescription("When each signing key, as secret/key, last verified a request.") @OrEmpty
        Map<String, String> keysLastMatched)
        implements Observed {}

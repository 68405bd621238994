package io.hermes.crds.runtime;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.hermes.crds.LabelSelector;
import io.hermes.crds.NamespaceChoice;
import io.hermes.crds.OrEmpty;
import io.hermes.crds.Sizes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The other namespaces whose resources a runtime runs. */
public record AttachedNamespaces(
        @JsonPropertyDescription("Namespaces by name.") @OrEmpty
        List<String> names,

        @JsonPropertyDescription(
                "Namespaces by their labels, besides those that are named. An empty selector chooses all.")
        @Nullable
        LabelSelector selector,

        @JsonPropertyDescription("What each attached namespace may use. The runtime's own has no limits.")
        @Default("{}")
        Limits limits)
        implements NamespaceChoice {

    /** What one attached namespace may use. */
    public record Limits(
            @JsonPropertyDescription(
                    "How many events its collectors take in a second, in each pod. A webhook answers 503 beyond that.")
            @Min(1)
            @Max(1000000000)
            @Nullable
            Integer eventsPerSecond,

            @JsonPropertyDescription(
                    "How many of its deliveries may wait before its collectors take no more. Collectors that are shared with it go on.")
            @Min(1)
            @Max(1000000000)
            @Nullable
            Long backlog,

            @JsonPropertyDescription(
                    "How many steps its routes may take to match one event of another namespace. Past that, the event is its dead letter.")
            @Default("100000")
            @Min(1)
            @Max(1000000000)
            int stepsPerSharedEvent,

            @JsonPropertyDescription(
                    "How many actions its matching routes may have for one event of another namespace. Past that, the event is its dead letter.")
            @Default("100")
            @Min(1)
            @Max(1000000000)
            int actionsPerSharedEvent,

            @JsonPropertyDescription("How many collectors it may have.") @Default("50") @Min(0) @Max(1000000000)
            int collectors,

            @JsonPropertyDescription("How many routes it may have.") @Default("500") @Min(0) @Max(1000000000)
            int routes,

            @JsonPropertyDescription("How many executors it may have.") @Default("100") @Min(0) @Max(1000000000)
            int executors,

            @JsonPropertyDescription("How large all its specs may be together, as JSON.")
            @Default("512Ki")
            @Pattern(Sizes.PATTERN)
            String specSize) {}
}

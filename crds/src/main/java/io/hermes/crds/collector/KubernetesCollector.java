package io.hermes.crds.collector;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import org.jspecify.annotations.Nullable;

/** Makes an event of each change to Kubernetes objects. */
public record KubernetesCollector(
        @JsonPropertyDescription(
                "The ServiceAccount, in this resource's namespace, whose rights the watch has. Its owner must let the runtime impersonate it.")
        @Required
        @Pattern("^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$")
        @Size(max = 253)
        String serviceAccountName,

        @JsonPropertyDescription("The objects to watch.") @Required
        Watch watch,

        @JsonPropertyDescription(
                "CEL over `object`, `old` and `event_type`. A change for which it is false gives no event.")
        @Nullable
        String when,

        @JsonPropertyDescription("Whether objects that are older than the watch are reported as added.")
        @Default("Ignore")
        Existing existing) {

    /** The objects to watch. */
    public record Watch(
            @JsonPropertyDescription("Their API version, such as batch/v1.")
            @Required
            @Pattern("^([a-z0-9][-a-z0-9.]*/)?[a-z][-a-z0-9]*$")
            String apiVersion,

            @JsonPropertyDescription("Their kind, such as Job.") @Required @Pattern("^[A-Za-z][-A-Za-z0-9]*$")
            String kind,

            @JsonPropertyDescription("Their namespace, or * for all. The default is this resource's own.")
            @Pattern("^([*]|[a-z0-9]([-a-z0-9]*[a-z0-9])?)$")
            @Nullable
            String namespace,

            @JsonPropertyDescription("Takes only objects with these labels, as kubectl's --selector does.") @Nullable
            String labelSelector,

            @JsonPropertyDescription("Takes only objects with these fields, as kubectl's --field-selector does.")
            @Nullable
            String fieldSelector) {}

    /** What becomes of the objects that a new watch finds. */
    public enum Existing {
        Ignore,
        Report
    }
}

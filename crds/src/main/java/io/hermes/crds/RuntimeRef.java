package io.hermes.crds;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import org.jspecify.annotations.Nullable;

/** Names the runtime of a collector, route or executor. */
public record RuntimeRef(
        @JsonPropertyDescription("The resource's name.") @Required @Size(min = 1, max = 253)
        String name,

        @JsonPropertyDescription(
                "The runtime's namespace, if it is not this one. The runtime must admit this one in its namespaces.")
        @Pattern("^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$")
        @Nullable
        String namespace) {}

package io.hermes.crds.collector;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.hermes.crds.LabelSelector;
import io.hermes.crds.NamespaceChoice;
import io.hermes.crds.OrEmpty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The other namespaces whose routes may take a collector's events. */
public record ShareWith(
        @JsonPropertyDescription("Namespaces by name.") @OrEmpty
        List<String> names,

        @JsonPropertyDescription(
                "Namespaces by their labels, besides those that are named. An empty selector chooses all.")
        @Nullable
        LabelSelector selector,

        @JsonPropertyDescription(
                "Whether their routes with ordering get a webhook's events. Those cannot be spooled, so senders get 503 while the database is away.")
        @Default("false")
        boolean allowOrdering)
        implements NamespaceChoice {}

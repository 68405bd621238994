package io.hermes.crds.route;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.hermes.crds.Durations;
import io.hermes.crds.OrEmpty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which events cancel what a route has not finished. */
public record CancelOn(
        @JsonPropertyDescription(
                "A template for the key of this route's events. One whose key is empty is never cancelled.")
        @Required
        @Size(min = 1)
        String key,

        @JsonPropertyDescription(
                "The types that cancel: exact, a prefix such as order.*, or *. With the route's own types, a newer event supersedes older ones.")
        @Required
        @Size(min = 1, max = 64)
        List<String> eventTypes,

        @JsonPropertyDescription("A template for the key of the cancelling event. The default is key.")
        @Size(min = 1)
        @Nullable
        String otherKey,

        @JsonPropertyDescription(
                "The collectors of the cancelling events, written as in match. The default is match.collectors.")
        @OrEmpty
        List<String> collectors,

        @JsonPropertyDescription("How much earlier an event of another type may have come, and still cancel.")
        @Default("10m")
        @Pattern(Durations.PATTERN)
        String lookBack) {}

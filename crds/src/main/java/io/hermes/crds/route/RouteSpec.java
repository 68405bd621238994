package io.hermes.crds.route;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import io.hermes.crds.Attached;
import io.hermes.crds.Durations;
import io.hermes.crds.OrEmpty;
import io.hermes.crds.RuntimeRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which events lead to which actions. */
public record RouteSpec(
        @JsonPropertyDescription("The HermesRuntime that runs this resource.") @Default("{\"name\": \"default\"}")
        RuntimeRef runtimeRef,

        @JsonPropertyDescription("Which events fire this route. All its parts must hold.") @Default("{}")
        Match match,

        @JsonPropertyDescription("Added to the event's priority; higher starts first.") @Min(-1000000) @Max(1000000)
        int priority,

        @JsonPropertyDescription(
                "Of a group's matching routes only one fires: the exact type, then the longest prefix, then *. Ties go by priority, then name.")
        @Nullable
        String exclusiveGroup,

        @JsonPropertyDescription("What to do with a matching event.")
        @Required
        @Size(min = 1, max = 32)
        @ValidationRule(
                value = "self.all(a, self.exists_one(b, a.name == b.name))",
                message = "give each action a name of its own")
        List<Action> actions,

        @JsonPropertyDescription(
                "Sequential makes each action wait for the one before, and lets it read steps.<name>.output.")
        @Default("Sequential")
        ActionOrder actionOrder,

        @JsonPropertyDescription("Delivers events that share a key one at a time, in the order they were acknowledged.")
        @Nullable
        Ordering ordering,

        @JsonPropertyDescription("Lets an event with the same key cancel what this route has not finished.") @Nullable
        CancelOn cancelOn,

        @JsonPropertyDescription(
                "Routes of this namespace that must have succeeded for an event before this one starts, where they match it too.")
        @OrEmpty
        @Size(max = 8)
        List<@Pattern("^[a-z0-9][a-z0-9.-]{0,252}$") String> after,

        @JsonPropertyDescription(
                "Holds events that share a key, and runs the actions once for the group. Templates read its members as events.")
        @Nullable
        Gather gather,

        @JsonPropertyDescription(
                "Delivered holds the sender's answer until the actions end, die or respondWithin passes.")
        @Default("Stored")
        RespondAfter respondAfter,

        @JsonPropertyDescription("How long respondAfter: Delivered waits before it answers 202.")
        @Default("10s")
        @Pattern(Durations.POSITIVE_PATTERN)
        String respondWithin,

        @JsonPropertyDescription("Keeps deliveries waiting instead of sending them.")
        boolean suspend)
        implements Attached {

    /** How a route's actions follow each other. */
    public enum ActionOrder {
        Sequential,
        Parallel
    }

    /** When the sender gets its answer. */
    public enum RespondAfter {
        Stored,
        Delivered
    }
}

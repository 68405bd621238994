package io.hermes.crds.route;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.hermes.crds.Durations;
import io.hermes.crds.OrEmpty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which events run a route's actions together, and how long they wait for each other. */
public record Gather(
        @JsonPropertyDescription(
                "A template for the key that a group's events share. Without it, the route has one open group.")
        @Nullable
        @Size(min = 1)
        String key,

        @JsonPropertyDescription("Closes a group that has had no new member for this long.")
        @Nullable
        @Pattern(Durations.POSITIVE_PATTERN)
        String quiet,

        @JsonPropertyDescription("Closes a group this long after its first member joined.")
        @Required
        @Pattern(Durations.POSITIVE_PATTERN)
        String atMost,

        @JsonPropertyDescription("Closes a group that has this many members. A group also closes at 4 MiB of bodies.")
        @Default("1000")
        @Min(1)
        @Max(10000)
        int maxSize,

        @JsonPropertyDescription("Closes a group that has an event of each of these exact types.")
        @OrEmpty
        @Size(max = 32)
        List<String> all,

        @JsonPropertyDescription(
                "What becomes of a group that reaches atMost, or closes without all its types. The default is Dead with all, and else Run.")
        @Nullable
        OnTimeout onTimeout) {

    /** What becomes of a group that has waited in vain. */
    public enum OnTimeout {
        Run,
        Dead,
        Cancel
    }
}

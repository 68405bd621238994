package io.hermes.crds.route;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.hermes.crds.Durations;
import io.hermes.crds.NullFields;
import io.hermes.crds.OrEmpty;
import io.hermes.crds.Ref;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One thing that a route does. Nothing here has a schema default: defaults inside a list show as drift in GitOps tools. */
public record Action(
        @JsonPropertyDescription("Names the action in history and in steps.<name>. Progress is kept by this name.")
        @Required
        @Pattern(Ref.SHORT_NAME)
        @Size(max = 63)
        String name,

        @JsonPropertyDescription("The HermesExecutor to call.") @Required
        Ref executorRef,

        @JsonPropertyDescription("What to send: json or text, not both. The default is the event's own bytes.")
        @Nullable
        Body body,

        @JsonPropertyDescription("Templates for the parameters that the kind of executor names.") @OrEmpty
        Map<String, String> params,

        @JsonPropertyDescription("CEL; the action is skipped unless it gives true.") @Nullable
        String when,

        @JsonPropertyDescription("How long to wait before the first attempt.") @Pattern(Durations.PATTERN) @Nullable
        String delay,

        @JsonPropertyDescription(
                "A template for the earliest time of the first attempt, as in 2027-03-01T09:00:00+01:00. If it is empty, the action does not wait.")
        @Size(min = 1)
        @Nullable
        String notBefore,

        @JsonPropertyDescription("How long after the event arrived the action is no longer worth trying.")
        @Pattern(Durations.POSITIVE_PATTERN)
        @Nullable
        String expireAfter,

        @JsonPropertyDescription("Replaces the executor's timeout.") @Pattern(Durations.POSITIVE_PATTERN) @Nullable
        String timeout,

        @JsonPropertyDescription("Replaces the executor's retry settings, field by field.") @Nullable
        RetryOverride retry,

        @JsonPropertyDescription("Lets the next action run even when this one is dead.")
        boolean continueOnFailure,

        @JsonPropertyDescription("Where to deliver when retries are used up or the circuit is open.") @Nullable
        Fallback fallback,

        @JsonPropertyDescription("Must be true to use an executor that is marked dangerous.")
        boolean confirm) {

    /** A template for what an action sends. */
    public record Body(
            @JsonPropertyDescription(
                    "JSON whose strings are templates. A string that is exactly one ${...} keeps the JSON type of its value. A field that is null is left out; ${null} sends a null.")
            @Nullable
            JsonNode json,

            @JsonPropertyDescription("A template for text.") @Nullable
            String text) {
        public Body {
            json = NullFields.dropped(json);
        }
    }

    /** The retry settings that an action changes. */
    public record RetryOverride(
            @JsonPropertyDescription("The waits before each retry. The last one repeats.")
            @Size(min = 1, max = 64)
            @Nullable
            List<@Pattern(Durations.PATTERN) String> delays,

            @JsonPropertyDescription("How many retries there are.") @Min(0) @Max(1000000) @Nullable
            Integer maxRetries) {}

    /** A second executor for an action. */
    public record Fallback(
            @JsonPropertyDescription("The HermesExecutor to call instead.") @Required
            Ref executorRef,

            @JsonPropertyDescription("Templates for the parameters that the kind of executor names.") @OrEmpty
            Map<String, String> params) {}
}

package io.hermes.crds.collector;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.ValidationRule;
import io.hermes.crds.Durations;
import io.hermes.crds.NullFields;
import org.jspecify.annotations.Nullable;

/** Makes events on a schedule. */
@ValidationRule(
        value = "[has(self.schedule), has(self.every)].exists_one(x, x)",
        message = "set exactly one of schedule or every")
@ValidationRule(
        value = "!has(self.every) || self.timeZone == 'UTC'",
        message = "every is the same in all time zones; use schedule, or remove timeZone")
public record TimerCollector(
        @JsonPropertyDescription("A cron expression of five fields, such as \"0 9 * * MON-FRI\".") @Nullable
        String schedule,

        @JsonPropertyDescription("The IANA time zone of schedule.") @Default("UTC")
        String timeZone,

        @JsonPropertyDescription("A fixed period, aligned to the Unix epoch.")
        @Pattern(Durations.POSITIVE_PATTERN)
        @Nullable
        String every,

        @JsonPropertyDescription("Each event's payload. A field that is null is left out.") @Nullable
        JsonNode payload,

        @JsonPropertyDescription("Which instants fire after a time with no pod running.") @Default("Last")
        CatchUp catchUp) {

    public TimerCollector {
        payload = NullFields.dropped(payload);
    }

    /** Which missed instants still fire. */
    public enum CatchUp {
        Last,
        All,
        None
    }
}

package io.hermes.crds.runtime;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.hermes.crds.OrEmpty;
import java.util.List;

/** Where a runtime's spans go. */
public record Tracing(
        @JsonPropertyDescription("An OTLP receiver that speaks HTTP, such as http://otel-collector:4318.")
        @Required
        @Pattern("^https?://[^@$ ]+$")
        String endpoint,

        @JsonPropertyDescription("The kinds of trace headers that are read and sent, beside W3C's.") @OrEmpty
        List<Propagator> propagators,

        @JsonPropertyDescription("How many of the events that come without a trace get one.")
        @Default("100")
        @Min(0)
        @Max(100)
        int samplePercent) {

    /** The names are those of OTEL_PROPAGATORS. */
    public enum Propagator {
        b3,
        b3multi
    }
}

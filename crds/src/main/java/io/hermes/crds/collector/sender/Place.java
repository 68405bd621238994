package io.hermes.crds.collector.sender;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Size;
import org.jspecify.annotations.Nullable;

/** Where in a request a value stands. It is one of header, query and field. */
public record Place(
        @JsonPropertyDescription("A header.") @Pattern("^[A-Za-z0-9_-]+$") @Nullable
        String header,

        @JsonPropertyDescription("A query parameter.") @Nullable
        String query,

        @JsonPropertyDescription("A path in the body, such as items.0.signature.") @Nullable
        String field,

        @JsonPropertyDescription("Cuts the value into parts.") @Size(min = 1) @Nullable
        String separator,

        @JsonPropertyDescription("Keeps only this part, counted from 0.") @Min(0) @Max(15) @Nullable
        Integer part,

        @JsonPropertyDescription("Keeps the parts that start with this text, and drops it.") @Nullable
        String prefix) {}

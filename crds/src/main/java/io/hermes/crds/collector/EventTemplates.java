package io.hermes.crds.collector;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.jspecify.annotations.Nullable;

/** Templates for the fields that name an event. */
public record EventTemplates(
        @JsonPropertyDescription(
                "The id. An event whose collector, source, id and type are already stored is a duplicate. Falls back to the Idempotency-Key header, then to a new id.")
        @Nullable
        String id,

        @JsonPropertyDescription("The type that routes match on. Falls back to the collector's name.") @Nullable
        String type,

        @JsonPropertyDescription("The source. Falls back to the collector's name.") @Nullable
        String source,

        @JsonPropertyDescription("A business key, for search and ordering.") @Nullable
        String key,

        @JsonPropertyDescription("An integer; higher starts first.") @Nullable
        String priority) {}

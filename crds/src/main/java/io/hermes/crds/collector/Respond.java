package io.hermes.crds.collector;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Size;
import io.hermes.crds.NullFields;
import io.hermes.crds.OrEmpty;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An answer in the form that a sender needs. */
public record Respond(
        @JsonPropertyDescription("The HTTP status. The default is 200.") @Min(200) @Max(299) @Nullable
        Integer status,

        @JsonPropertyDescription("The default is application/json for json, and plain text for text.")
        @Size(max = 253)
        @Nullable
        String contentType,

        @JsonPropertyDescription("Templates for further headers.") @OrEmpty
        Map<String, String> headers,

        @JsonPropertyDescription("A template for the body. In XML, HTML or a form, its values are escaped.") @Nullable
        String text,

        @JsonPropertyDescription("The body as JSON whose strings are templates. Set text or json, not both.") @Nullable
        JsonNode json) {

    public Respond {
        json = NullFields.dropped(json);
    }
}

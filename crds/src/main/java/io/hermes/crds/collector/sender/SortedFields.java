package io.hermes.crds.collector.sender;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.hermes.crds.OrEmpty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Names and values, sorted by name and joined. */
public record SortedFields(
        @JsonPropertyDescription("Whose fields they are. The default is Form.") @Nullable
        Source of,

        @JsonPropertyDescription("What stands between a name and its value.") @Nullable
        String pair,

        @JsonPropertyDescription("What stands between two fields.") @Nullable
        String separator,

        @JsonPropertyDescription("The fields that are signed, if not all are.") @OrEmpty
        List<String> only,

        @JsonPropertyDescription("The fields that are not signed.") @OrEmpty
        List<String> except,

        @JsonPropertyDescription("Leaves out fields without a value.")
        boolean skipEmpty,

        @JsonPropertyDescription("Signs a repeated value of one name only once.")
        boolean distinctValues) {
    /** What has fields. */
    public enum Source {
        Form,
        Json,
        Query
    }
}

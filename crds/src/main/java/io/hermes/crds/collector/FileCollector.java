package io.hermes.crds.collector;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.hermes.crds.Durations;
import org.jspecify.annotations.Nullable;

/** Reads events from a folder. */
public record FileCollector(
        @JsonPropertyDescription("The folder to watch, as the pod sees it.") @Required @Size(min = 1)
        String directory,

        @JsonPropertyDescription("The file names to read.") @Default("*")
        String glob,

        @JsonPropertyDescription("File makes one event per finished file, Lines one per finished line.")
        @Default("File")
        Mode mode,

        @JsonPropertyDescription(
                "How long a file must stay unchanged to count as finished. In mode Lines, this holds for the last line of a rotated file.")
        @Default("2s")
        @Pattern(Durations.PATTERN)
        String settle,

        @JsonPropertyDescription(
                "How a file or line is read. JsonLines and Csv give an event for each record, and Auto goes by the file's extension. Without it, a file or line is one event, as JSON or else as text.")
        @Nullable
        Format format,

        @JsonPropertyDescription(
                "The charset of files that have no byte-order mark, such as GBK or windows-1252. Without it, UTF-8.")
        @Nullable
        String charset) {

    /** What one event is. */
    public enum Mode {
        File,
        Lines
    }
}

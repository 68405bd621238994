package io.hermes.crds.collector;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.hermes.crds.Sizes;
import org.jspecify.annotations.Nullable;

/** Takes events as HTTP requests. */
public record WebhookCollector(
        @JsonPropertyDescription("The path to serve. The default is /hooks/<name>.")
        @Pattern("^/[A-Za-z0-9._~/-]*$")
        @Size(max = 253)
        @Nullable
        String path,

        @JsonPropertyDescription("How a sender proves who it is.") @Required
        Verify verify,

        @JsonPropertyDescription("The largest body taken, also after gzip is undone.")
        @Default("25Mi")
        @Pattern(Sizes.PATTERN)
        String maxBodySize) {

    /** Where a collector of this name is served if it gives no path. */
    public static String defaultPath(String collector) {
        return "/hooks/" + collector;
    }
}

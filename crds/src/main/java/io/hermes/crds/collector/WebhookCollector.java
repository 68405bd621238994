package io.hermes.crds.collector;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.hermes.crds.Sizes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes events as HTTP requests. */
public record WebhookCollector(
        @JsonPropertyDescription(
                "The path to serve. With /* at its end, also the paths below it. The default is /hooks/<name>.")
        @Pattern("^/[A-Za-z0-9._~/-]*$|^(/[A-Za-z0-9._~/-]*)?/[*]$")
        @Size(max = 253)
        @Nullable
        String path,

        @JsonPropertyDescription("How a sender proves who it is.") @Required
        Verify verify,

        @JsonPropertyDescription("The largest body taken, also after gzip or deflate is undone.")
        @Default("25Mi")
        @Pattern(Sizes.PATTERN)
        String maxBodySize,

        @JsonPropertyDescription("The methods that bring events. The default is POST and PUT. HEAD always gets 200.")
        @Size(min = 1, max = 4)
        @Nullable
        List<Method> methods,

        @JsonPropertyDescription(
                "How a body is read. Auto goes by its content type. So does the default, but it leaves JSON lines and CSV whole, and passes on text, XML and multipart that it cannot read.")
        @Nullable
        Format format,

        @JsonPropertyDescription(
                "The charset, such as GBK, of a body that declares none, or one that it does not fit. The default is UTF-8.")
        @Size(max = 64)
        @Nullable
        String charset,

        @JsonPropertyDescription(
                "The answer for a stored event, in place of the receipt. With respondAfter: Delivered it sees steps.")
        @Nullable
        Respond respond,

        @JsonPropertyDescription("A request that is answered and not stored.") @Nullable
        Handshake handshake,

        @JsonPropertyDescription(
                "The addresses and CIDR ranges that may send, behind the runtime's trustedProxies. The default is all.")
        @Size(min = 1, max = 1000)
        @Nullable
        List<String> allowFrom) {

    /** The methods that can bring an event. */
    public enum Method {
        POST,
        PUT,
        PATCH,
        GET
    }

    /** Where a collector of this name is served if it gives no path. */
    public static String defaultPath(String collector) {
        return "/hooks/" + collector;
    }
}

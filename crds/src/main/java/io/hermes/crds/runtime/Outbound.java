package io.hermes.crds.runtime;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import io.hermes.crds.OrEmpty;
import io.hermes.crds.SecretRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a runtime's pods reach their targets. */
public record Outbound(
        @JsonPropertyDescription("The proxy for HTTP and HTTPS calls.") @Nullable
        Proxy proxy,

        @JsonPropertyDescription(
                "PEM certificates that all targets and brokers are verified against, beside the system's.")
        @Nullable
        CaBundle caBundle) {

    /** An HTTP proxy. */
    @ValidationRule(
            value = "has(self.url) != has(self.urlSecretRef)",
            message = "set exactly one of url or urlSecretRef")
    public record Proxy(
            @JsonPropertyDescription("The proxy, as http://HOST:PORT.")
            @Pattern("^http://[-A-Za-z0-9_.:\\[\\]]+/?$")
            @Nullable
            String url,

            @JsonPropertyDescription(
                    "The same with a login, as http://USER:PASSWORD@HOST:PORT. A pod reads it when it starts.")
            @Nullable
            SecretRef urlSecretRef,

            @JsonPropertyDescription(
                    "Domains, addresses and CIDR ranges that are called directly, as .svc and .cluster.local always are.")
            @OrEmpty
            List<String> noProxy) {}

    /** A key of a ConfigMap or of a Secret. */
    @ValidationRule(
            value = "has(self.configMapName) != has(self.secretName)",
            message = "set exactly one of configMapName or secretName")
    public record CaBundle(
            @JsonPropertyDescription("The ConfigMap that holds them.") @Size(min = 1, max = 253) @Nullable
            String configMapName,

            @JsonPropertyDescription("The Secret that holds them.") @Size(min = 1, max = 253) @Nullable
            String secretName,

            @JsonPropertyDescription("The key within it.") @Default("ca.crt") @Size(min = 1, max = 253)
            String key) {}
}

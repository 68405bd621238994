package io.hermes.crds.executor;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import io.hermes.crds.OrEmpty;
import io.hermes.crds.SecretRef;
import io.hermes.crds.Tls;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sends HTTP requests. */
@ValidationRule(
        value = "[has(self.url), has(self.urlSecretRef)].exists_one(x, x)",
        message = "set exactly one of url or urlSecretRef")
@ValidationRule(
        value = "self.method != 'GET' || !has(self.cloudEvents)",
        message = "a GET has no body, so it cannot carry a CloudEvent")
public record HttpExecutor(
        @JsonPropertyDescription(
                "The URL. Its path and query are a template; its scheme and host cannot come from an event.")
        @Nullable
        String url,

        @JsonPropertyDescription("The URL, when it holds a token.") @Nullable
        SecretRef urlSecretRef,

        @JsonPropertyDescription("The request method.") @Default("POST")
        Method method,

        @JsonPropertyDescription("Headers to add.") @OrEmpty @Size(max = 64)
        List<Header> headers,

        @JsonPropertyDescription("How Hermes proves who it is.") @Nullable
        HttpAuth auth,

        @JsonPropertyDescription("A custom CA, or a client certificate.") @Nullable
        Tls tls,

        @JsonPropertyDescription("Signs each request as Standard Webhooks describes.") @Nullable
        Signing signing,

        @JsonPropertyDescription("Sends each event as a CloudEvent in this mode.") @Nullable
        CloudEventsMode cloudEvents,

        @JsonPropertyDescription("The statuses that mean success. The default is every 2xx.") @OrEmpty
        List<@Min(100) @Max(599) Integer> successStatuses,

        @JsonPropertyDescription(
                "CEL over `response` (`status`, `headers`, `body`) that must hold for success. If it reads the status, it can accept any that successStatuses does not rule out.")
        @Nullable
        String succeededWhen,

        @JsonPropertyDescription("The statuses that are not retried.") @Default("[400, 405, 410, 413, 415, 422]")
        List<@Min(100) @Max(599) Integer> finalStatuses) {

    /** The request methods. */
    public enum Method {
        GET,
        POST,
        PUT,
        PATCH,
        DELETE
    }

    /** The HTTP content modes of CloudEvents. */
    public enum CloudEventsMode {
        Binary,
        Structured
    }

    /** One request header. */
    @ValidationRule(
            value = "[has(self.value), has(self.secretRef)].exists_one(x, x)",
            message = "set exactly one of value or secretRef")
    public record Header(
            @JsonPropertyDescription("The header's name.") @Required @Pattern("^[A-Za-z0-9_-]+$")
            String name,

            @JsonPropertyDescription("A template for its value.") @Nullable
            String value,

            @JsonPropertyDescription("Its value, when that is secret.") @Nullable
            SecretRef secretRef) {}

    /** The keys that sign requests. */
    public record Signing(
            @JsonPropertyDescription("The keys, as whsec_ and base64. Each adds a signature: list two while rotating.")
            @Required
            @Size(min = 1, max = 16)
            List<SecretRef> secretRefs) {}
}

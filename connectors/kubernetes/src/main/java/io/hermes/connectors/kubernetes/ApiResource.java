package io.hermes.connectors.kubernetes;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A kind, as the API server serves it. */
public record ApiResource(String apiVersion, String kind, String plural, boolean namespaced) {
    static String root(String apiVersion) {
        return (apiVersion.contains("/") ? "/apis/" : "/api/") + apiVersion;
    }

    /** Empty for the core API. */
    public String group() {
        return apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/')));
    }

    /** The path of the objects in one namespace, or in all. */
    public String path(@Nullable String namespace) {
        return root(apiVersion) + (namespaced && namespace != null ? "/namespaces/" + namespace : "") + "/" + plural;
    }

    public Need need(@Nullable String namespace, String... verbs) {
        return new Need(group(), plural, namespaced ? namespace : null, List.of(verbs));
    }
}

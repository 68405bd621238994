package io.hermes.rules.admit;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.crds.collector.WebhookCollector;
import io.hermes.rules.manifest.Problem;
import io.hermes.rules.manifest.ResourceName;
import io.hermes.rules.webhook.HookPath;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The rules for the paths of webhooks. What is under {@code /hooks/NAMESPACE/} belongs to that attached namespace. */
final class HookPaths {
    private static final String FIELD = "spec.webhook.path";

    private HookPaths() {}

    static Optional<String> of(ResourceName collector, JsonNode spec) {
        return spec.has("webhook")
                ? Optional.of(
                        spec.get("webhook").path("path").asText(WebhookCollector.defaultPath(collector.toString())))
                : Optional.empty();
    }

    static Problem taken(String path, ResourceName holder, ResourceName loser) {
        String who = holder.namespace().equals(loser.namespace())
                ? "the collector \"" + holder.name() + "\""
                : "a collector of another namespace";
        return new Problem(FIELD, who + " already serves " + HookPath.of(path).orAsked(null) + "; choose another path");
    }

    /** A path of an attached namespace that is not under its prefix. */
    static List<Problem> outsideItsNamespace(ResourceName collector, JsonNode spec) {
        String prefix = prefix(collector.namespace());
        return of(collector, spec)
                .filter(path -> !collector.namespace().isEmpty()
                        && !HookPath.trimmed(path).startsWith(prefix))
                .map(path -> new Problem(
                        FIELD,
                        "found " + path + ", and a collector of an attached namespace serves under " + prefix
                                + "; write a path such as " + prefix + collector.name() + ", or leave it out"))
                .stream()
                .toList();
    }

    /** A path of the runtime's own namespace that is under the prefix of an attached one. */
    static List<Problem> insideAnother(ResourceName collector, String path, Set<String> attached) {
        return collector.namespace().isEmpty()
                ? attached.stream()
                        .filter(namespace -> HookPath.trimmed(path).startsWith(prefix(namespace)))
                        .map(namespace -> new Problem(
                                FIELD,
                                prefix(namespace) + " belongs to the namespace " + namespace + "; choose another path"))
                        .toList()
                : List.of();
    }

    private static String prefix(String namespace) {
        return WebhookCollector.defaultPath(namespace + "/");
    }
}

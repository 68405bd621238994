package io.hermes.rules.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Suppliers;
import io.fabric8.kubernetes.client.CustomResource;
import java.util.Optional;
import java.util.function.Supplier;

/** One resource as it was written. */
public final class Manifest {
    /**
     * All that is needed to run it, which is far smaller than its document.
     *
     * @param resource made at first use, since binding loads much of Jackson, which validation does not need
     */
    record Content(
            ResourceId id,
            String namespace,
            String runtime,
            String runtimeNamespace,
            boolean crossesNamespaces,
            Supplier<Optional<CustomResource<?, ?>>> resource) {
        static Content of(ResourceId id, JsonNode root, boolean passedSchema) {
            boolean isRuntime = id.kind().equals(ResourceId.RUNTIME);
            String namespace = root.at("/metadata/namespace").asText();
            return new Content(
                    id,
                    namespace,
                    isRuntime
                            ? id.name().name()
                            : root.at("/spec/runtimeRef/name").asText("default"),
                    root.at("/spec/runtimeRef/namespace").asText(namespace),
                    !id.name().namespace().isEmpty()
                            || (isRuntime && root.path("spec").has("namespaces")),
                    Suppliers.memoize(() ->
                            Kind.named(id.kind()).filter(kind -> passedSchema).map(kind -> kind.bind(root))));
        }
    }

    private final Content content;
    private final Supplier<Document> document;

    Manifest(Content content, Supplier<Document> document) {
        this.content = content;
        this.document = Suppliers.memoize(document::get);
    }

    Content content() {
        return content;
    }

    public ResourceId id() {
        return content.id();
    }

    /** The document, with defaults applied and wrong fields removed. */
    public Document document() {
        return document.get();
    }

    /** The resource, if the document passed its schema. */
    public Optional<CustomResource<?, ?>> resource() {
        return content.resource().get();
    }

    /** The namespace, or empty if none is written. */
    public String namespace() {
        return content.namespace();
    }

    public JsonNode spec() {
        return document().root().path("spec");
    }

    /** The name of the runtime that it is, or belongs to. */
    public String runtime() {
        return content.runtime();
    }

    /** The namespace of that runtime, or empty if none is written. */
    public String runtimeNamespace() {
        return content.runtimeNamespace();
    }

    /** Whether it is a runtime that admits other namespaces, or asks the runtime of another to admit it. */
    public boolean crossesNamespaces() {
        return content.crossesNamespaces();
    }

    public Finding locate(Problem problem) {
        return document().locate(id().toString(), problem);
    }
}

package io.hermes.rules.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Suppliers;
import io.fabric8.kubernetes.client.CustomResource;
import java.util.Optional;
import java.util.function.Supplier;

/** One resource as it was written. */
public final class Manifest {
    private final ResourceId id;
    private final Document document;
    // Binding loads much of Jackson, which validation does not need.
    private final Supplier<Optional<CustomResource<?, ?>>> resource;

    Manifest(ResourceId id, Document document, boolean passedSchema) {
        this.id = id;
        this.document = document;
        this.resource = Suppliers.memoize(
                () -> Kind.named(id.kind()).filter(kind -> passedSchema).map(kind -> kind.bind(document.root())));
    }

    public ResourceId id() {
        return id;
    }

    /** The document, with defaults applied and wrong fields removed. */
    public Document document() {
        return document;
    }

    /** The resource, if the document passed its schema. */
    public Optional<CustomResource<?, ?>> resource() {
        return resource.get();
    }

    /** The namespace, or empty if none is written. */
    public String namespace() {
        return document.root().at("/metadata/namespace").asText();
    }

    public JsonNode spec() {
        return document.root().path("spec");
    }

    /** The name of the runtime that it is, or belongs to. */
    public String runtime() {
        return id.kind().equals(ResourceId.RUNTIME)
                ? id.name().name()
                : spec().at("/runtimeRef/name").asText("default");
    }

    /** The namespace of that runtime, or empty if none is written. */
    public String runtimeNamespace() {
        return spec().at("/runtimeRef/namespace").asText(namespace());
    }

    /** Whether it is a runtime that admits other namespaces, or asks the runtime of another to admit it. */
    public boolean crossesNamespaces() {
        return !id.name().namespace().isEmpty() || (id.kind().equals(ResourceId.RUNTIME) && spec().has("namespaces"));
    }

    public Finding locate(Problem problem) {
        return document.locate(id.toString(), problem);
    }
}

package io.hermes.rules.manifest;

import io.fabric8.kubernetes.api.model.HasMetadata;

/** A resource's kind, and what it is known by inside its runtime. */
public record ResourceId(String kind, ResourceName name) {
    public static final String RUNTIME = "HermesRuntime";
    public static final String COLLECTOR = "HermesCollector";
    public static final String ROUTE = "HermesRoute";
    public static final String EXECUTOR = "HermesExecutor";

    /** Of a resource in its runtime's own namespace. */
    public ResourceId(String kind, String name) {
        this(kind, new ResourceName("", name));
    }

    public static ResourceId of(HasMetadata resource) {
        return new ResourceId(resource.getKind(), ResourceName.of(resource));
    }

    @Override
    public String toString() {
        return kind + "/" + name;
    }
}

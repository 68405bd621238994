package io.hermes.rules.manifest;

import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.Set;

/**
 * The namespaces that one runtime serves. A resource that is in no attached one counts as the runtime's own, so that
 * files need not agree on a namespace, or state any.
 *
 * @param own the runtime's namespace, or empty if nothing needs to name it
 */
public record Namespaces(String own, Set<String> attached) {
    public static final Namespaces OWN_ONLY = new Namespaces("", Set.of());

    public Namespaces {
        attached = Set.copyOf(attached);
    }

    public ResourceName nameOf(HasMetadata resource) {
        String namespace = resource.getMetadata().getNamespace();
        boolean isAttached = namespace != null && !namespace.equals(own) && attached.contains(namespace);
        return new ResourceName(
                isAttached ? namespace : "", resource.getMetadata().getName());
    }

    public ResourceId idOf(HasMetadata resource) {
        return new ResourceId(resource.getKind(), nameOf(resource));
    }

    /** The stored form of what a route calls a collector: {@code name} in its own namespace, or {@code namespace/name}. */
    public String collector(ResourceName route, String written) {
        ResourceName named = ResourceName.parse(written);
        if (named.namespace().isEmpty()) {
            return route.sibling(written);
        }
        return named.namespace().equals(own) ? named.name() : written;
    }
}

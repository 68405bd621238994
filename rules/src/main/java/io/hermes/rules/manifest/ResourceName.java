package io.hermes.rules.manifest;

import com.google.common.base.Strings;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.CustomResource;
import io.hermes.crds.Attached;

/**
 * What a resource is known by inside a runtime.
 *
 * @param namespace empty for the runtime's own, whose resources are stored under their bare names
 */
public record ResourceName(String namespace, String name) {
    /** A resource is of an attached namespace if it states its own, and its {@code runtimeRef} states another. */
    public static ResourceName of(HasMetadata resource) {
        String runtime = resource instanceof CustomResource<?, ?> member && member.getSpec() instanceof Attached spec
                ? spec.runtimeRef().namespace()
                : null;
        return of(
                Strings.nullToEmpty(resource.getMetadata().getNamespace()),
                resource.getMetadata().getName(),
                Strings.nullToEmpty(runtime));
    }

    static ResourceName of(String namespace, String name, String runtimeNamespace) {
        return new ResourceName(
                runtimeNamespace.isEmpty() || runtimeNamespace.equals(namespace) ? "" : namespace, name);
    }

    /** The namespace of a stored name, which is empty for the runtime's own. */
    public static String namespaceOf(String stored) {
        int slash = stored.indexOf('/');
        return slash < 0 ? "" : stored.substring(0, slash);
    }

    /** Reads the stored form. */
    public static ResourceName parse(String stored) {
        int slash = stored.indexOf('/');
        return new ResourceName(stored.substring(0, Math.max(0, slash)), stored.substring(slash + 1));
    }

    /** The stored form of a name that this resource refers to, which is always in its own namespace. */
    public String sibling(String other) {
        return namespace.isEmpty() ? other : namespace + "/" + other;
    }

    /** The form in rows, counters, ordering hashes and idempotency keys. */
    @Override
    public String toString() {
        return sibling(name);
    }
}

package io.hermes.rules.manifest;

/**
 * What a resource is known by inside a runtime.
 *
 * @param namespace empty for the runtime's own, whose resources are stored under their bare names
 */
public record ResourceName(String namespace, String name) {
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

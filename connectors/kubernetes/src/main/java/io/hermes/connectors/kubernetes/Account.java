package io.hermes.connectors.kubernetes;

/**
 * The ServiceAccount that a collector or executor acts as.
 *
 * @param namespace that of the resource itself, and never one that it chooses; empty if its manifest states none
 */
public record Account(String namespace, String name) {
    String user() {
        return "system:serviceaccount:" + namespace + ":" + name;
    }

    @Override
    public String toString() {
        return namespace + "/" + name;
    }
}

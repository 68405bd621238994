package io.hermes.operator.desired;

import java.util.Set;

/** Says that the objects which pods mount have no room for what these namespaces have grown to. */
public final class NoRoomException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Set<String> namespaces;

    NoRoomException(Set<String> namespaces) {
        super("the pods' configuration has no room for the namespaces " + namespaces);
        this.namespaces = namespaces;
    }

    /** The runtime's own is the empty name. */
    public Set<String> namespaces() {
        return namespaces;
    }
}

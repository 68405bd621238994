package io.hermes.rules.kind;

import java.util.List;
import java.util.Set;

/** Stands for a kind whose connector is not on the class path. Its resources are admitted, and cannot start. */
record MissingKind(String name) implements CollectorKind<Object>, ExecutorKind<Object> {
    @Override
    public Class<Object> specClass() {
        return Object.class;
    }

    @Override
    public List<String> params() {
        return List.of("*");
    }

    @Override
    public ExecutorPreview preview(Object settings) {
        throw new IllegalArgumentException(Kinds.noConnector(name));
    }

    @Override
    public Set<PodAccess> podAccess(Object settings) {
        return Set.of(PodAccess.values());
    }
}

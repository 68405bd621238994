package io.hermes.crds;

/** The spec of a collector, route or executor: each belongs to one runtime. */
public interface Attached {
    RuntimeRef runtimeRef();
}

package io.hermes.rules.kind;

/** Describes a kind of collector. A module names its own in {@code META-INF/services}. */
public interface CollectorKind<S> extends KindDescriptor<S> {}

package io.hermes.rules.kind;

import java.util.Set;

/**
 * What Hermes knows of one kind of collector or executor without running it. The operator and the offline commands load
 * every descriptor, so a descriptor uses no client library and does no I/O.
 *
 * @param <S> the type of the kind's field in the spec, whose value is called its settings
 */
public interface KindDescriptor<S> {
    /** The kind's field in the spec, such as {@code http}. */
    String name();

    Class<S> specClass();

    /**
     * Finds the mistakes that the schema cannot see. Patterns start inside the kind's field. The settings may have failed
     * the schema, which is why they are JSON here.
     */
    default void check(Checks settings) {}

    /** Says in a few words, and without credentials, where the events of the named resource come from or go. */
    default String summary(String resource, S settings) {
        return name();
    }

    /** What these settings would use of the pod itself. Only the runtime's own namespace may be trusted with any. */
    default Set<PodAccess> podAccess(S settings) {
        return Set.of();
    }
}

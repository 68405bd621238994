package io.hermes.rules.kind;

import io.hermes.rules.event.Message;
import java.util.List;

/** Describes a kind of collector. A module names its own in {@code META-INF/services}. */
public interface CollectorKind<S> extends KindDescriptor<S> {
    /**
     * Gives what the collector would take in for a sample of {@code explain} or {@code test}.
     *
     * @throws IllegalArgumentException if no such sample could come
     */
    default List<Message> messages(S settings, Message sample) {
        return List.of(sample);
    }
}

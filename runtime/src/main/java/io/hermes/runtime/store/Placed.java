package io.hermes.runtime.store;

import java.util.UUID;

/**
 * Where an entry is stored. Another ref than its own means a duplicate.
 *
 * @param repeat whether it is a duplicate with another body, and what became of that body
 * @param firstUnmatched whether it is a duplicate of an event that no route has taken
 */
public record Placed(UUID ref, Repeat repeat, boolean firstUnmatched) {
    public Placed(UUID ref, Repeat repeat) {
        this(ref, repeat, false);
    }

    /** What became of a duplicate's body. */
    public enum Repeat {
        /** There is nothing to keep. */
        NONE,
        KEPT,
        /** Its event has as many as are kept. */
        COUNTED,
        /** It is not kept, because a repeat with its key was erased. */
        ERASED
    }

    static Placed at(UUID ref) {
        return new Placed(ref, Repeat.NONE);
    }
}

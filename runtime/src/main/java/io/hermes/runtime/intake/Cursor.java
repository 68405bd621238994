package io.hermes.runtime.intake;

import io.hermes.runtime.store.Checkpoint;
import org.jspecify.annotations.Nullable;

/**
 * How far a collector has read. It outlives the events.
 *
 * @param checkpoint of a leased source, whose position is kept with its lease
 */
public record Cursor(String name, String value, @Nullable Checkpoint checkpoint) {
    public Cursor(String name, String value) {
        this(name, value, null);
    }
}

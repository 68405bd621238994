package io.hermes.runtime.collect.poll;

import io.hermes.rules.event.Message;
import io.hermes.runtime.intake.Cursor;
import java.time.Duration;
import java.util.List;

/**
 * What one poll found.
 *
 * @param cursors positions to commit with the messages, for a source that keeps none itself
 * @param pause how long to wait before the next poll
 * @param losses what the source removed before it could be read
 */
public record Batch(List<Message> messages, List<Cursor> cursors, Duration pause, List<Loss> losses) {
    /** A feed stops adding to a batch at this many messages. */
    public static final int MAX_MESSAGES = 500;
    /** A feed stops adding to a batch at about this many bytes. */
    public static final int MAX_BYTES = 4 << 20;

    public Batch(List<Message> messages, List<Cursor> cursors, Duration pause) {
        this(messages, cursors, pause, List.of());
    }

    public Batch after(List<Loss> losses) {
        return new Batch(messages, cursors, pause, losses);
    }

    public static Batch of(List<Message> messages) {
        return new Batch(messages, List.of(), Duration.ZERO);
    }

    public static Batch of(List<Message> messages, Cursor cursor) {
        return new Batch(messages, List.of(cursor), Duration.ZERO);
    }

    public static Batch nothingFor(Duration pause) {
        return new Batch(List.of(), List.of(), pause);
    }

    boolean isEmpty() {
        return messages.isEmpty() && cursors.isEmpty() && losses.isEmpty();
    }
}

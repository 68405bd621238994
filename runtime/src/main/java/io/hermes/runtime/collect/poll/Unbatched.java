package io.hermes.runtime.collect.poll;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.ToLongFunction;

/** Messages that a broker has pushed, and that wait to be cut into batches. Its user does the locking. */
public final class Unbatched<T> {
    private final Queue<T> waiting = new ArrayDeque<>();
    private final ToLongFunction<T> size;
    private long bytes;

    public Unbatched(ToLongFunction<T> size) {
        this.size = size;
    }

    public void add(T message) {
        waiting.add(message);
        bytes += size.applyAsLong(message);
    }

    public int count() {
        return waiting.size();
    }

    public long bytes() {
        return bytes;
    }

    /** Removes the oldest, until they fill a batch. */
    public List<T> takeBatch() {
        List<T> batch = new ArrayList<>();
        long before = bytes;
        while (!waiting.isEmpty() && batch.size() < Batch.MAX_MESSAGES && before - bytes < Batch.MAX_BYTES) {
            T next = waiting.remove();
            bytes -= size.applyAsLong(next);
            batch.add(next);
        }
        return batch;
    }
}

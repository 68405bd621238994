package io.hermes.client.listen;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;

/** One listener's messages from one runtime that wait for a call, and the rule for when they get one. */
public final class Intray {
    // A call that hangs or takes its process down names no culprit, so its events come again together. Not for ever.
    private static final int ALONE_FROM_ATTEMPT = 3;

    private record Waiting(Message message, long since) {}

    private final Queue<Waiting> waiting = new ArrayDeque<>();
    private final Listener listener;
    private int running;

    public Intray(Listener listener) {
        this.listener = listener;
    }

    public void add(Message message, long now) {
        waiting.add(new Waiting(message, now));
    }

    /** How many more messages could start at once. It is negative if more than that are here. */
    long room() {
        return (long) (listener.options().concurrency() - running) * listener.size() - waiting.size();
    }

    /** The nanoseconds until {@link #start} gives a call, if nothing else happens. */
    Optional<Long> dueIn(long now) {
        Waiting first = waiting.peek();
        if (first == null || running == listener.options().concurrency()) {
            return Optional.empty();
        }
        return Optional.of(
                waiting.size() >= listener.size() || goesAlone(first)
                        ? 0
                        : Math.max(0, first.since() + listener.batchWait().toNanos() - now));
    }

    /** Takes the messages of the next call, which holds a place until it has {@link #ended}. */
    public List<Message> start() {
        Waiting first = waiting.remove();
        List<Message> batch = new ArrayList<>(List.of(first.message()));
        while (!goesAlone(first)
                && batch.size() < listener.size()
                && !waiting.isEmpty()
                && !goesAlone(waiting.element())) {
            batch.add(waiting.remove().message());
        }
        running++;
        return batch;
    }

    private static boolean goesAlone(Waiting one) {
        return one.message().attempt() >= ALONE_FROM_ATTEMPT;
    }

    public void ended() {
        running--;
    }

    public boolean isIdle() {
        return running == 0 && waiting.isEmpty();
    }

    List<Message> clear() {
        List<Message> all = waiting.stream().map(Waiting::message).toList();
        waiting.clear();
        return all;
    }
}

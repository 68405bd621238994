package io.hermes.client.send;

import io.hermes.client.SendResult;
import io.hermes.client.support.Settings;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The events that wait in memory, bounded by bytes, and the rule for when they make a batch. */
final class Waiting {
    /** An event, since when it has waited, and who waits for it. */
    record Item(Envelope event, long since, CompletableFuture<SendResult> result) {}

    private final Queue<Item> items = new ArrayDeque<>();
    private final Settings.Batching batching;
    private long bytes;
    private boolean closed;

    Waiting(Settings.Batching batching) {
        this.batching = batching;
    }

    /** Returns false when there is no room. */
    synchronized boolean offer(Item item) {
        if (closed) {
            throw new IllegalStateException("The agent is closed");
        }
        if (bytes + item.event().bytes().length > batching.memoryLimit()) {
            return false;
        }
        items.add(item);
        bytes += item.event().bytes().length;
        if (items.size() == 1 || hasEnough()) {
            notifyAll();
        }
        return true;
    }

    /**
     * Waits until a batch is due, and takes all that fits one request: a sender that has fallen behind catches up in
     * fewer round trips. The batch is empty once the queue is closed and drained.
     */
    synchronized List<Item> take() throws InterruptedException {
        while (!closed && !hasEnough()) {
            if (items.isEmpty()) {
                wait();
                continue;
            }
            long left = items.element().since() + batching.maxWait().toNanos() - System.nanoTime();
            if (left <= 0) {
                break;
            }
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
        List<Item> batch = new ArrayList<>();
        long room = Envelope.BATCH_BYTES - 1;
        while (!items.isEmpty() && batch.size() < batching.size()) {
            int size = items.element().event().bytes().length;
            room -= size + 1;
            if (room < 0 && !batch.isEmpty()) {
                break;
            }
            batch.add(items.remove());
            bytes -= size;
        }
        return batch;
    }

    private boolean hasEnough() {
        return items.size() >= batching.enough() || bytes >= Envelope.BATCH_BYTES;
    }

    synchronized long bytes() {
        return bytes;
    }

    synchronized boolean isClosed() {
        return closed;
    }

    synchronized void close() {
        closed = true;
        notifyAll();
    }
}

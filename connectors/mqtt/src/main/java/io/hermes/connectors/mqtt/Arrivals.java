package io.hermes.connectors.mqtt;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.hermes.runtime.collect.poll.Batch;
import io.netty.channel.Channel;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The messages that a connection has read and its feed has not taken. It stops reading while they fill a batch or two. */
final class Arrivals {
    private final Queue<Received> waiting = new ArrayDeque<>();
    private @Nullable Channel paused;
    private long bytes;
    private long reads;

    synchronized void add(Received message, Channel from) {
        waiting.add(message);
        bytes += message.body().length;
        if (isFull()) {
            paused = from;
            from.config().setAutoRead(false);
        }
    }

    private boolean isFull() {
        return bytes >= 2L * Batch.MAX_BYTES || waiting.size() > 2 * MqttServer.RECEIVE_MAXIMUM;
    }

    /** Notes that bytes have come, and hands over the messages among them together. */
    synchronized void heard() {
        reads++;
        notifyAll();
    }

    /** A number that changes whenever the server sends something. */
    synchronized long reads() {
        return reads;
    }

    /** Waits this long at most for a first message. */
    synchronized List<Received> take(Duration wait) throws InterruptedException {
        long deadline = System.nanoTime() + wait.toNanos();
        while (waiting.isEmpty() && deadline - System.nanoTime() > 0) {
            NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
        List<Received> taken = new ArrayList<>();
        long before = bytes;
        while (!waiting.isEmpty() && taken.size() < Batch.MAX_MESSAGES && before - bytes < Batch.MAX_BYTES) {
            Received next = waiting.remove();
            bytes -= next.body().length;
            taken.add(next);
        }
        if (paused != null && !isFull()) {
            paused.config().setAutoRead(true);
            paused = null;
        }
        return taken;
    }
}

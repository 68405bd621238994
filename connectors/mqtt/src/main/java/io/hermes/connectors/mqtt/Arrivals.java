package io.hermes.connectors.mqtt;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.hermes.runtime.collect.poll.Batch;
import io.hermes.runtime.collect.poll.Unbatched;
import io.netty.channel.Channel;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The messages that a connection has read and its feed has not taken. It stops reading while they fill a batch or two. */
final class Arrivals {
    private final Unbatched<Received> waiting = new Unbatched<>(message -> message.body().length);
    private @Nullable Channel paused;
    private long reads;

    synchronized void add(Received message, Channel from) {
        waiting.add(message);
        if (isFull()) {
            paused = from;
            from.config().setAutoRead(false);
        }
    }

    private boolean isFull() {
        return waiting.bytes() >= 2L * Batch.MAX_BYTES || waiting.count() > 2 * MqttServer.RECEIVE_MAXIMUM;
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

    synchronized int size() {
        return waiting.count();
    }

    /** Waits this long at most for a first message. */
    synchronized List<Received> take(Duration wait) throws InterruptedException {
        long deadline = System.nanoTime() + wait.toNanos();
        while (waiting.count() == 0 && deadline - System.nanoTime() > 0) {
            NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
        List<Received> taken = waiting.takeBatch();
        if (paused != null && !isFull()) {
            paused.config().setAutoRead(true);
            paused = null;
        }
        return taken;
    }
}

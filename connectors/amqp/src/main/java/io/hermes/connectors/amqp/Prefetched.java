package io.hermes.connectors.amqp;

import static java.util.Objects.requireNonNullElse;

import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.LongString;
import io.hermes.runtime.collect.poll.Batch;
import io.hermes.runtime.collect.poll.Unbatched;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The messages that have arrived and wait to be stored. RabbitMQ limits only their number, so their bytes are limited by
 * holding up the thread that reads the connection.
 */
final class Prefetched {
    static final int MAX_BYTES = 2 * Batch.MAX_BYTES;

    private final Unbatched<Delivery> waiting = new Unbatched<>(Prefetched::size);
    private @Nullable RuntimeException ended;

    synchronized void add(Delivery delivery) throws InterruptedIOException {
        if (ended != null) {
            return;
        }
        waiting.add(delivery);
        notifyAll();
        try {
            while (waiting.bytes() > MAX_BYTES && ended == null) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    /** Gives the next batch, which is empty if nothing comes in time. After the end it throws: the server has taken the rest back. */
    synchronized List<Delivery> take(Duration patience) throws InterruptedException {
        long deadline = System.nanoTime() + patience.toNanos();
        while (waiting.count() == 0 && ended == null && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
        if (ended != null) {
            throw ended;
        }
        List<Delivery> batch = waiting.takeBatch();
        notifyAll();
        return batch;
    }

    synchronized void end(RuntimeException cause) {
        ended = requireNonNullElse(ended, cause);
        notifyAll();
    }

    private static long size(Delivery delivery) {
        return delivery.getBody().length + size(delivery.getProperties().getHeaders());
    }

    private static long size(@Nullable Object header) {
        if (header instanceof Map<?, ?> table) {
            return table.values().stream().mapToLong(Prefetched::size).sum();
        } else if (header instanceof List<?> array) {
            return array.stream().mapToLong(Prefetched::size).sum();
        } else if (header instanceof LongString text) {
            return text.length();
        }
        return header instanceof byte[] binary ? binary.length : Long.BYTES;
    }
}

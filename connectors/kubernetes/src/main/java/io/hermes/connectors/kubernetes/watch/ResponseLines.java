package io.hermes.connectors.kubernetes.watch;

import io.fabric8.kubernetes.client.http.AsyncBody;
import io.hermes.runtime.collect.poll.Batch;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The whole lines of a response that keeps coming. It reads one batch ahead, and then lets the server wait. */
final class ResponseLines implements AsyncBody.Consumer<List<ByteBuffer>> {
    private final ArrayDeque<byte[]> lines = new ArrayDeque<>();
    private ByteArrayOutputStream partial = new ByteArrayOutputStream();
    private @Nullable AsyncBody paused;
    private long bytes;
    private boolean ended;

    @Override
    public void consume(List<ByteBuffer> buffers, AsyncBody body) {
        if (add(buffers, body)) {
            body.consume();
        }
    }

    /** Tells whether there is room for more. */
    private synchronized boolean add(List<ByteBuffer> buffers, AsyncBody body) {
        for (ByteBuffer buffer : buffers) {
            byte[] chunk = new byte[buffer.remaining()];
            buffer.get(chunk);
            int start = 0;
            for (int i = 0; i < chunk.length; i++) {
                if (chunk[i] == '\n') {
                    partial.write(chunk, start, i - start);
                    lines.add(partial.toByteArray());
                    bytes += partial.size();
                    partial = new ByteArrayOutputStream();
                    start = i + 1;
                }
            }
            partial.write(chunk, start, chunk.length - start);
        }
        notifyAll();
        paused = bytes < Batch.MAX_BYTES ? null : body;
        return paused == null;
    }

    synchronized void end() {
        ended = true;
        notifyAll();
    }

    /** Whether the response is over, and every whole line has been taken. */
    synchronized boolean isOver() {
        return ended && lines.isEmpty();
    }

    /** Takes a batch of lines, or none if none comes in time. */
    List<byte[]> take(Duration patience) throws InterruptedException {
        List<byte[]> taken = new ArrayList<>();
        AsyncBody resumed;
        synchronized (this) {
            long deadline = System.nanoTime() + patience.toNanos();
            while (lines.isEmpty() && !ended && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
            while (!lines.isEmpty() && taken.size() < Batch.MAX_MESSAGES) {
                bytes -= lines.element().length;
                taken.add(lines.remove());
            }
            resumed = bytes < Batch.MAX_BYTES ? paused : null;
            paused = resumed == null ? paused : null;
        }
        if (resumed != null) {
            resumed.consume();
        }
        return taken;
    }
}

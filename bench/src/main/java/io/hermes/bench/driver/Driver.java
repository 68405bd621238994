package io.hermes.bench.driver;

import io.hermes.bench.Job;
import java.io.IOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** The sender and the target on one thread, because they share the cores with what they measure. */
public final class Driver implements AutoCloseable {
    /** What to do with a channel that is ready. */
    interface Ready {
        void ready(SelectionKey key) throws IOException;
    }

    private interface Order {
        void run() throws IOException;
    }

    private final Selector selector = Selector.open();
    private final Queue<Order> orders = new ConcurrentLinkedQueue<>();
    private final Thread thread = new Thread(this::loop, "driver");
    private final Timings answers = new Timings();
    private final Timings gaps = new Timings();
    private final Sink sink;
    private final Sender sender;
    private volatile boolean closed;
    private volatile @Nullable Exception failure;

    public Driver(Job job, String path, Ledger ledger) throws IOException {
        sink = new Sink(selector, ledger, job, gaps);
        sender = new Sender(selector, job, path, ledger, answers);
        thread.start();
    }

    public String targetUrl() {
        return sink.url();
    }

    /** From sending a webhook to its answer. */
    public Timings answers() {
        return answers;
    }

    /** From the target's answer to the call that waited for it, in a chain or under one ordering key. */
    public Timings gaps() {
        return gaps;
    }

    /** Spreads the sender's connections over these loopback ports. */
    public void connect(List<Integer> ports) {
        orders.add(() -> sender.connect(ports));
    }

    public void apply(Load load) {
        orders.add(() -> sender.apply(load));
    }

    /** While the target is away it answers 503, and nothing counts as delivered. */
    public void targetAway(boolean away) {
        orders.add(() -> sink.away(away));
    }

    /** Throws if the driver has stopped, as it does when the gateway is gone. */
    public void check() throws IOException {
        if (failure != null) {
            throw new IOException("The driver stopped; see the gateway's log in bench/target/runs", failure);
        }
    }

    private void loop() {
        try {
            while (!closed) {
                selector.select(1);
                for (SelectionKey key : selector.selectedKeys()) {
                    if (key.isValid()) {
                        ((Ready) key.attachment()).ready(key);
                    }
                }
                selector.selectedKeys().clear();
                for (Order order = orders.poll(); order != null; order = orders.poll()) {
                    order.run();
                }
                long now = System.nanoTime();
                sink.answerDue(now);
                sender.sendDue(now);
            }
        } catch (IOException | RuntimeException e) {
            failure = e;
        }
    }

    @Override
    public void close() throws IOException {
        closed = true;
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        for (SelectionKey key : selector.keys()) {
            key.channel().close();
        }
        selector.close();
    }
}

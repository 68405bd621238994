package io.hermes.connectors.amqp;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.ShutdownSignalException;
import io.hermes.runtime.broker.Fault;
import io.hermes.runtime.broker.Outgoing;
import io.hermes.runtime.broker.Target;
import io.hermes.runtime.execute.Outcome;
import java.io.IOException;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Publishes batches over one connection, each on a channel of its own. RabbitMQ refuses a message by closing the channel,
 * which drops those behind it and leaves those before it in doubt.
 */
final class AmqpProducer implements Target.Producer {
    private static final int ALWAYS_TAKEN_BYTES = 16 << 10;

    private final AmqpServer server;
    private final Duration timeout;
    private final Runnable onRejection;
    private final Deque<ConfirmedChannel> idle = new ConcurrentLinkedDeque<>();
    private final AtomicInteger largestTaken = new AtomicInteger(ALWAYS_TAKEN_BYTES);
    private final Lock connecting = new ReentrantLock();
    private volatile @Nullable AmqpConnection connection;
    private volatile boolean closed;

    AmqpProducer(AmqpServer server, Duration timeout, Runnable onRejection) {
        this.onRejection = onRejection;
        this.server = server;
        this.timeout = timeout;
    }

    @Override
    public List<Outcome> send(String exchange, List<Outgoing> messages) throws InterruptedException {
        long deadline = System.nanoTime() + timeout.toNanos();
        var batch = new Publications(messages);
        int singlyBefore = 0;
        for (var run = batch.next(0, largestTaken.get());
                !run.isEmpty();
                run = batch.next(singlyBefore, largestTaken.get())) {
            try {
                publish(run, deadline);
            } catch (IOException | TimeoutException | ShutdownSignalException e) {
                String refusal = refusalOfOneMessage(e).orElse(null);
                if (refusal == null) {
                    batch.endRest(server.outcome(e));
                } else if (run.size() == 1) {
                    run.get(0)
                            .end(
                                    server.fault(e) == Fault.DENIED
                                            ? server.outcome(e)
                                            : Fault.INVALID.outcome(server, refusal));
                } else {
                    // The server does not say which one it meant. Its limit may have been lowered.
                    singlyBefore = run.get(run.size() - 1).index() + 1;
                    largestTaken.set(ALWAYS_TAKEN_BYTES);
                }
            }
        }
        return batch.outcomes();
    }

    /** A message is too large or malformed, or the user may not use its routing key. */
    private static Optional<String> refusalOfOneMessage(Exception failure) {
        return AmqpServer.Reply.in(failure)
                .filter(reply -> reply.code() == AMQP.PRECONDITION_FAILED
                        || (reply.code() == AMQP.ACCESS_REFUSED && reply.text().contains("access to topic")))
                .map(AmqpServer.Reply::text);
    }

    private void publish(List<Publication> run, long deadline)
            throws IOException, TimeoutException, InterruptedException {
        if (System.nanoTime() - deadline > 0) {
            run.forEach(
                    late -> late.end(Fault.OTHER.outcome(server, "the messages before this one took all the time")));
            return;
        }
        use(channel -> channel.publish(run, deadline));
        run.stream()
                .filter(Publication::hasSucceeded)
                .forEach(taken -> largestTaken.accumulateAndGet(taken.message().body().length, Math::max));
    }

    @Override
    public void probe() throws IOException, TimeoutException, InterruptedException {
        use(ConfirmedChannel::ping);
    }

    private interface Work {
        void on(ConfirmedChannel channel) throws IOException, TimeoutException, InterruptedException;
    }

    private void use(Work work) throws IOException, TimeoutException, InterruptedException {
        AmqpConnection open = connected();
        open.checkNotBlocked();
        ConfirmedChannel channel = idle.poll();
        while (channel != null && !channel.isUsable()) {
            channel.abandon();
            channel = idle.poll();
        }
        try {
            channel = channel == null ? new ConfirmedChannel(open, server, onRejection) : channel;
            work.on(channel);
            idle.push(channel);
            channel = null;
        } catch (IOException | TimeoutException e) {
            open.checkNotBlocked();
            throw e;
        } finally {
            if (channel != null) {
                channel.abandon();
            }
        }
    }

    private AmqpConnection connected() throws IOException, TimeoutException, InterruptedException {
        connecting.lockInterruptibly();
        try {
            AmqpConnection open = connection;
            if (open == null || !open.isOpen()) {
                open = server.connect(timeout);
                connection = open;
            }
            if (closed) {
                open.close();
                throw new InterruptedException("the executor is closed");
            }
            return open;
        } finally {
            connecting.unlock();
        }
    }

    @Override
    public void close() {
        closed = true;
        AmqpConnection open = connection;
        if (open != null) {
            open.close();
        }
    }
}

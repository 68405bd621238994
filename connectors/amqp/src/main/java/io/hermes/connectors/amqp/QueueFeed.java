package io.hermes.connectors.amqp;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.AlreadyClosedException;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Delivery;
import io.hermes.crds.collector.AmqpCollector;
import io.hermes.crds.report.Trouble;
import io.hermes.rules.event.Message;
import io.hermes.runtime.collect.poll.Batch;
import io.hermes.runtime.collect.poll.Feed;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Takes a queue's messages, and acknowledges a batch in one frame. The next batch arrives while one is being stored. */
final class QueueFeed implements Feed {
    private static final int PREFETCH = 2 * Batch.MAX_MESSAGES;
    private static final Duration POLL = Duration.ofMillis(250);

    private final AmqpConnection connection;
    private final AmqpCollector spec;
    private final EventIds ids;
    private final Channel channel;
    private final Prefetched prefetched = new Prefetched();
    private List<Delivery> taken = List.of();
    private List<String> named = List.of();

    QueueFeed(AmqpConnection connection, AmqpCollector spec, EventIds ids) throws IOException {
        this.connection = connection;
        this.spec = spec;
        this.ids = ids;
        channel = spec.bind() == null ? connection.openChannel() : withQueueDeclared();
        bind();
        channel.basicQos(PREFETCH);
        channel.addShutdownListener(prefetched::end);
        channel.basicConsume(
                spec.queue(),
                false,
                (consumer, delivery) -> prefetched.add(delivery),
                consumer -> prefetched.end(new IllegalStateException("it cancelled the consumer of the queue "
                        + spec.queue() + ", which was deleted or has lost its node")));
    }

    /** Asks first, because declaring a queue that has another type or other arguments is an error. */
    private Channel withQueueDeclared() throws IOException {
        Channel asking = connection.openChannel();
        try {
            asking.queueDeclarePassive(spec.queue());
            return asking;
        } catch (IOException e) {
            if (AmqpServer.Reply.in(e)
                    .filter(reply -> reply.code() == AMQP.NOT_FOUND)
                    .isEmpty()) {
                throw e;
            }
            Channel declaring = connection.openChannel();
            declaring.queueDeclare(spec.queue(), true, false, false, Map.of());
            return declaring;
        }
    }

    private void bind() throws IOException {
        AmqpCollector.Bind bind = spec.bind();
        if (bind != null) {
            for (String key : bind.routingKeys().isEmpty() ? List.of("#") : bind.routingKeys()) {
                channel.queueBind(spec.queue(), bind.exchange(), key);
            }
        }
    }

    @Override
    public Batch poll() throws InterruptedException {
        taken = prefetched.take(POLL);
        named = ids.name(taken);
        List<Message> messages = new ArrayList<>(taken.size());
        for (Delivery delivery : taken) {
            messages.add(AmqpMessages.of(delivery, named.get(messages.size()), spec));
        }
        return Batch.of(messages);
    }

    @Override
    public void acknowledge() throws IOException {
        try {
            channel.basicAck(taken.get(taken.size() - 1).getEnvelope().getDeliveryTag(), true);
        } catch (AlreadyClosedException | IOException e) {
            ids.expectAgain(taken, named);
            throw e;
        }
    }

    /** A binding goes with its exchange, and nothing tells the consumer: the queue only falls silent. */
    @Override
    public Optional<Trouble> check() throws IOException {
        if (taken.isEmpty()) {
            bind();
        }
        return Optional.empty();
    }

    @Override
    public void close() {
        prefetched.end(new IllegalStateException("the collector is closed"));
        connection.close();
    }
}

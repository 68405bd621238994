package io.hermes.connectors.amqp;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Return;
import io.hermes.rules.event.Json;
import io.hermes.runtime.broker.Fault;
import io.hermes.runtime.broker.Outgoing;
import io.hermes.runtime.execute.Outcome;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/** A channel that publishes persistent messages without a pause, and then waits for the server's word on each. */
final class ConfirmedChannel {
    private static final int PERSISTENT = 2;

    private record Sent(String exchange, String routingKey) {}

    private final AmqpConnection connection;
    private final Channel channel;
    private final AmqpServer server;
    private final ConcurrentNavigableMap<Long, Publication> unconfirmed = new ConcurrentSkipListMap<>();
    private boolean outOfStep;

    ConfirmedChannel(AmqpConnection connection, AmqpServer server, Runnable onRejection) throws IOException {
        this.connection = connection;
        channel = connection.openChannel();
        this.server = server;
        channel.addShutdownListener(cause -> wake());
        channel.addReturnListener(this::returned);
        channel.addConfirmListener(
                (tag, multiple) -> confirm(tag, multiple, ConfirmedChannel::succeeded), (tag, multiple) -> {
                    onRejection.run();
                    confirm(tag, multiple, message -> rejected());
                });
        channel.confirmSelect();
    }

    /** Publishes as much of the run as can be sent now, and gives that part its outcomes. */
    void publish(List<Publication> run, long deadline) throws IOException, InterruptedException, TimeoutException {
        for (Publication each : run) {
            if (connection.isBlocked() || Thread.currentThread().isInterrupted()) {
                break; // A write that the server does not read cannot be given up.
            }
            Outgoing message = each.message();
            long number = channel.getNextPublishSeqNo();
            unconfirmed.put(number, each);
            try {
                channel.basicPublish(message.topic(), message.key(), true, properties(each), message.body());
            } catch (IllegalArgumentException tooManyHeaders) {
                unconfirmed.remove(number);
                each.end(Fault.INVALID.outcome(server, String.valueOf(tooManyHeaders.getMessage())));
                // The client has counted a message that the server never saw.
                outOfStep = true;
                break;
            }
        }
        awaitConfirms(deadline);
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }

    private synchronized void awaitConfirms(long deadline) throws InterruptedException, TimeoutException {
        while (!unconfirmed.isEmpty()) {
            long left = deadline - System.nanoTime();
            if (!channel.isOpen()) {
                throw channel.getCloseReason();
            } else if (left <= 0) {
                throw new TimeoutException("it did not confirm the message in time");
            }
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
    }

    private synchronized void wake() {
        notifyAll();
    }

    private static AMQP.BasicProperties properties(Publication each) {
        Map<String, String> given = each.message().headers();
        Map<String, Object> headers = new HashMap<>(given);
        headers.keySet().removeIf("content-type"::equalsIgnoreCase);
        return new AMQP.BasicProperties.Builder()
                .deliveryMode(PERSISTENT)
                .messageId(each.messageId())
                .contentType(given.get("content-type"))
                .headers(headers)
                .build();
    }

    private void confirm(long tag, boolean multiple, Function<Outgoing, Outcome> outcome) {
        var answered = unconfirmed.subMap(multiple ? 0 : tag, true, tag, true);
        answered.values().forEach(each -> each.end(outcome.apply(each.message())));
        answered.clear();
        if (unconfirmed.isEmpty()) {
            wake();
        }
    }

    private static Outcome succeeded(Outgoing message) {
        return Outcome.succeeded(Json.write(new Sent(message.topic(), message.key())));
    }

    private Outcome rejected() {
        return Fault.OTHER.outcome(server, "a queue rejected the message, as one that is full does");
    }

    private void returned(Return back) {
        String problem = back.getExchange().isEmpty()
                ? "has no queue \"%s\". Create it".formatted(back.getRoutingKey())
                : "routes \"%s\" from the exchange \"%s\" to no queue. Bind one"
                        .formatted(back.getRoutingKey(), back.getExchange());
        unconfirmed.values().stream()
                .filter(each -> each.outcome() == null
                        && each.messageId().equals(back.getProperties().getMessageId()))
                .findFirst()
                .ifPresent(each -> each.end(Outcome.failed("Unroutable", server + " " + problem + ", and replay.")));
    }

    /** Asks something that changes nothing and needs no right. */
    void ping() throws IOException {
        channel.basicQos(0);
    }

    boolean isUsable() {
        return channel.isOpen() && !outOfStep;
    }

    void abandon() {
        AmqpConnection.abandon(channel);
    }
}

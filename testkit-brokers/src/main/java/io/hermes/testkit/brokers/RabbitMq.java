package io.hermes.testkit.brokers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import com.google.common.collect.Queues;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.Delivery;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A RabbitMQ node with an open port and one that wants a client certificate. A topic is a fanout exchange and its queue. */
public final class RabbitMq implements Broker {
    private static final int PATIENCE_MILLIS = 30_000;

    private final RabbitMqNode node = new RabbitMqNode();
    private final Credentials credentials = new Credentials("rabbitmq");
    private final AtomicInteger topics = new AtomicInteger();
    private volatile String password = Credentials.PASSWORD;
    private @Nullable Connection connection;
    private @Nullable Channel publisher;

    public RabbitMq() {
        start();
    }

    /** A new channel of the bare client, for the caller to close. */
    public synchronized Channel channel() throws IOException, TimeoutException {
        if (connection == null || !connection.isOpen()) {
            var settings = new ConnectionFactory();
            settings.setHost("127.0.0.1");
            settings.setPort(node.port);
            settings.setUsername(Credentials.USER);
            settings.setPassword(password);
            settings.setAutomaticRecoveryEnabled(false);
            settings.setChannelRpcTimeout(PATIENCE_MILLIS);
            settings.setThreadFactory(new ThreadFactoryBuilder().setDaemon(true).build());
            connection = settings.newConnection();
        }
        return connection.createChannel();
    }

    /** Evaluates Erlang on the node. */
    public void evaluate(String expression) {
        node.evaluate(expression);
    }

    @Override
    public void start() {
        node.start();
    }

    @Override
    public long pid() {
        return node.pid();
    }

    @Override
    public void kill() {
        node.kill();
    }

    @Override
    public String newTopic() {
        return newTopic(Map.of());
    }

    /** A topic whose queue has these arguments. */
    public String newTopic(Map<String, Object> arguments) {
        String name = "topic" + topics.incrementAndGet();
        try (Channel channel = channel()) {
            channel.exchangeDeclare(name, "fanout", true);
            channel.queueDeclare(name, true, false, false, arguments);
            channel.queueBind(name, name, "");
        } catch (IOException | TimeoutException e) {
            throw new IllegalStateException(e);
        }
        return name;
    }

    /** Each message is persistent and has a message id. Its key is its routing key. */
    @Override
    public synchronized void publish(String topic, List<Published> records) throws Exception {
        if (publisher == null || !publisher.isOpen()) {
            publisher = channel();
            publisher.confirmSelect();
        }
        for (Published record : records) {
            var properties = new AMQP.BasicProperties.Builder()
                    .deliveryMode(2)
                    .messageId(UUID.randomUUID().toString())
                    .headers(new HashMap<>(record.headers()));
            publisher.basicPublish(topic, Strings.nullToEmpty(record.key()), true, properties.build(), record.body());
        }
        publisher.waitForConfirmsOrDie(PATIENCE_MILLIS);
    }

    @Override
    public List<Published> read(String topic) throws Exception {
        return deliveries(topic).stream().map(RabbitMq::published).toList();
    }

    /** Takes all that a queue holds, and gives it back. */
    public List<Delivery> deliveries(String queue) throws Exception {
        BlockingQueue<Delivery> arriving = new LinkedBlockingQueue<>();
        List<Delivery> found = new ArrayList<>();
        try (Channel channel = channel()) {
            int count = channel.queueDeclarePassive(queue).getMessageCount();
            channel.basicConsume(queue, false, (consumer, delivery) -> arriving.add(delivery), consumer -> {});
            Queues.drain(arriving, found, count, Duration.ofMillis(PATIENCE_MILLIS));
        }
        return found;
    }

    private static Published published(Delivery delivery) {
        AMQP.BasicProperties properties = delivery.getProperties();
        Map<String, String> headers = new HashMap<>();
        requireNonNullElse(properties.getHeaders(), Map.<String, Object>of())
                .forEach((name, value) -> headers.put(name, value.toString()));
        if (properties.getContentType() != null) {
            headers.put("content-type", properties.getContentType());
        }
        return new Published(
                delivery.getBody(), Strings.emptyToNull(delivery.getEnvelope().getRoutingKey()), headers);
    }

    @Override
    public void lockOut(String password) {
        node.evaluate("rabbit_auth_backend_internal:change_password(<<\"%s\">>, base64:decode(\"%s\"), <<\"tests\">>)"
                .formatted(Credentials.USER, Base64.getEncoder().encodeToString(password.getBytes(UTF_8))));
        this.password = password;
    }

    @Override
    public String secret() {
        return credentials.secret(password, node.certificate);
    }

    @Override
    public String collector(String topic) {
        return Flows.with(secure(), "queue: " + topic);
    }

    @Override
    public String collectorThatStoresOnce(String topic) {
        return collector(topic) + ", event: {id: \"${headers[?'amqp-message-id'].orValue(event_id)}\"}";
    }

    @Override
    public String executor(String topic) {
        return Flows.with(secure(), "exchange: \"" + topic + "\"");
    }

    @Override
    public String topicParams(String topic) {
        return "exchange: \"" + topic + "\", ";
    }

    @Override
    public String badTopic() {
        return "x".repeat(256);
    }

    /** The kind's entry with only what it takes to connect over TLS. */
    public String secure() {
        return Flows.with(entry("amqps", node.securePort), credentials.tls());
    }

    /** The same without TLS. */
    public String plain() {
        return entry("amqp", node.port);
    }

    private String entry(String scheme, int port) {
        return "amqp: {url: \"%s://127.0.0.1:%d\", username: %s, passwordSecretRef: %s}"
                .formatted(scheme, port, Credentials.USER, credentials.ref("password"));
    }

    @Override
    public void close() {
        node.close();
    }
}

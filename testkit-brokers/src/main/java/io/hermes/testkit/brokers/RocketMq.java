package io.hermes.testkit.brokers;

import io.hermes.testkit.Ports;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.rocketmq.acl.common.AclClientRPCHook;
import org.apache.rocketmq.acl.common.SessionCredentials;
import org.apache.rocketmq.client.consumer.DefaultMQPullConsumer;
import org.apache.rocketmq.client.consumer.PullResult;
import org.apache.rocketmq.client.consumer.store.ReadOffsetType;
import org.apache.rocketmq.client.consumer.store.RemoteBrokerOffsetStore;
import org.apache.rocketmq.client.exception.MQClientException;
import org.apache.rocketmq.client.impl.MQClientManager;
import org.apache.rocketmq.client.producer.DefaultMQProducer;
import org.apache.rocketmq.common.message.Message;
import org.apache.rocketmq.common.message.MessageQueue;

/** A RocketMQ name server and a broker that wants an access key. They take TLS, with a client certificate, or none. A message's tag is its header {@code TAGS}. */
@SuppressWarnings("deprecation") // Only the old pull consumer reads a queue without a thread of its own.
public final class RocketMq implements Broker {
    private static final int BATCH_BYTES = 1 << 20;

    private final ServerProcess server = new ServerProcess("rocketmq");
    private final Certificate certificate = Certificate.generate(server.folder());
    private final int namesPort = Ports.free();
    private final int brokerPort = Ports.free();
    private final Credentials credentials = new Credentials("rocketmq");
    private final AtomicInteger calls = new AtomicInteger();
    private final AtomicInteger topics = new AtomicInteger();
    private final SessionCredentials login = new SessionCredentials(Credentials.USER, Credentials.PASSWORD);
    private final DefaultMQProducer producer = new DefaultMQProducer("tests", new AclClientRPCHook(login));
    private final DefaultMQPullConsumer consumer = new DefaultMQPullConsumer("tests", new AclClientRPCHook(login));

    public RocketMq() {
        start();
        for (var client : List.of(producer, consumer)) {
            client.setNamesrvAddr(nameServer());
            client.setInstanceName(UUID.randomUUID().toString());
        }
        producer.setSendMsgTimeout(30_000);
        try {
            producer.start();
            consumer.start();
        } catch (MQClientException e) {
            throw new IllegalStateException(e);
        }
    }

    public String nameServer() {
        return "127.0.0.1:" + namesPort;
    }

    @Override
    public void start() {
        server.write("server.crt", certificate.pem());
        server.write("server.key", certificate.keyPem());
        server.startJava("RocketMqServer", namesPort, brokerPort, Credentials.USER, Credentials.PASSWORD);
    }

    @Override
    public long pid() {
        return server.pid();
    }

    @Override
    public void kill() {
        server.kill();
    }

    @Override
    public String newTopic() {
        String name = "topic" + topics.incrementAndGet();
        server.order("topic", name);
        return name;
    }

    /** Sends all the records of one call to one queue. */
    @Override
    public void publish(String topic, List<Published> records) throws Exception {
        var queue = new MessageQueue(topic, "broker", calls.incrementAndGet() % 3);
        List<Message> batch = new ArrayList<>();
        int bytes = 0;
        for (Published published : records) {
            var message = new Message(topic, "", published.key(), published.body());
            message.getProperties().putAll(published.headers());
            if (!batch.isEmpty() && (batch.size() == 200 || bytes > BATCH_BYTES)) {
                producer.send(batch, queue);
                batch = new ArrayList<>();
                bytes = 0;
            }
            batch.add(message);
            bytes += published.body().length;
        }
        producer.send(batch, queue);
    }

    @Override
    public List<Published> read(String topic) throws Exception {
        List<Published> found = new ArrayList<>();
        for (MessageQueue queue : consumer.fetchSubscribeMessageQueues(topic)) {
            PullResult page = consumer.pull(queue, "*", 0, 256);
            for (; page.getMsgFoundList() != null; page = consumer.pull(queue, "*", page.getNextBeginOffset(), 256)) {
                for (Message message : page.getMsgFoundList()) {
                    found.add(new Published(
                            message.getBody(), message.getKeys(), new HashMap<>(message.getProperties())));
                }
            }
        }
        return found;
    }

    /** Removes all that a topic holds, as if it had expired. */
    public void expire(String topic) {
        server.order("expire", topic);
    }

    /** How many of a topic's messages the group of {@link #collector} has committed. */
    public long committed(String topic) throws Exception {
        var offsets =
                new RemoteBrokerOffsetStore(MQClientManager.getInstance().getOrCreateMQClientInstance(consumer), topic);
        return consumer.fetchSubscribeMessageQueues(topic).stream()
                .mapToLong(queue -> Math.max(0, offsets.readOffset(queue, ReadOffsetType.READ_FROM_STORE)))
                .sum();
    }

    @Override
    public void lockOut(String password) {
        server.order("password", password);
        login.setSecretKey(password);
    }

    @Override
    public String secret() {
        return credentials.secret(Map.of(
                "user",
                Credentials.USER,
                "password",
                login.getSecretKey(),
                "crt",
                certificate.pem(),
                "key",
                certificate.keyPem()));
    }

    @Override
    public String collector(String topic) {
        return "rocketmq: {%s, topic: %s, group: %2$s}".formatted(connection(), topic);
    }

    @Override
    public String executor(String topic) {
        return "rocketmq: {%s, topic: \"%s\"}".formatted(connection(), topic);
    }

    /** An entry of {@link #collector} or {@link #executor}, without TLS. */
    public String plain(String entry) {
        return entry.replace(credentials.tls() + ", ", "");
    }

    private String connection() {
        return "nameServers: [\"%s\"], %s, acl: {accessKeySecretRef: %s, secretKeySecretRef: %s}"
                .formatted(nameServer(), credentials.tls(), credentials.ref("user"), credentials.ref("password"));
    }

    @Override
    public void close() {
        producer.shutdown();
        consumer.shutdown();
        server.close();
    }
}

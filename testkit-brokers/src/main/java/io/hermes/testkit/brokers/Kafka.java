package io.hermes.testkit.brokers;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hermes.testkit.Ports;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Kafka with two listeners: an open one, and one that wants a client certificate and a SASL password or token. */
public final class Kafka implements Broker {
    private final ServerProcess server = new ServerProcess("kafka");
    private final Certificate certificate = Certificate.generate(server.folder());
    private final String address = "127.0.0.1:" + Ports.free();
    private final String secureAddress = "127.0.0.1:" + Ports.free();
    private final Credentials credentials = new Credentials("kafka");
    private final AtomicInteger topics = new AtomicInteger();
    private final KafkaProducer<String, byte[]> producer;
    private String password = Credentials.PASSWORD;

    public Kafka() {
        server.write("server.properties", """
                process.roles=broker,controller
                node.id=1
                log.dirs=%s
                listeners=OPEN://%s,SECURE://%s,CONTROLLER://%4$s
                controller.quorum.voters=1@%4$s
                controller.listener.names=CONTROLLER
                inter.broker.listener.name=OPEN
                listener.security.protocol.map=OPEN:PLAINTEXT,SECURE:SASL_SSL,CONTROLLER:PLAINTEXT
                sasl.enabled.mechanisms=PLAIN,SCRAM-SHA-512,OAUTHBEARER
                listener.name.secure.oauthbearer.sasl.jaas.config=\
                  org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule required;
                listener.name.secure.oauthbearer.sasl.server.callback.handler.class=\
                  io.hermes.testkit.brokers.server.BearerTokens
                listener.name.secure.oauthbearer.connections.max.reauth.ms=3600000
                listener.name.secure.plain.sasl.jaas.config=\
                  org.apache.kafka.common.security.plain.PlainLoginModule required user_%5$s="%6$s";
                listener.name.secure.scram-sha-512.sasl.jaas.config=\
                  org.apache.kafka.common.security.scram.ScramLoginModule required;
                listener.name.secure.ssl.client.auth=required
                ssl.keystore.type=PEM
                ssl.keystore.location=%7$s
                ssl.truststore.type=PEM
                ssl.truststore.location=%7$s
                auto.create.topics.enable=false
                offsets.topic.replication.factor=1
                offsets.topic.num.partitions=1
                transaction.state.log.replication.factor=1
                transaction.state.log.min.isr=1
                transaction.state.log.num.partitions=1
                group.initial.rebalance.delay.ms=0
                group.min.session.timeout.ms=1000
                broker.heartbeat.interval.ms=200
                broker.session.timeout.ms=3000
                log.cleaner.dedupe.buffer.size=2097152
                """.formatted(
                        server.folder().resolve("data"),
                        address,
                        secureAddress,
                        "127.0.0.1:" + Ports.free(),
                        Credentials.USER,
                        Credentials.PASSWORD,
                        server.write("server.pem", certificate.keyPem() + certificate.pem())));
        start();
        producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", address, "batch.size", 262_144),
                new StringSerializer(),
                new ByteArraySerializer());
    }

    /** The listener that wants neither TLS nor a password. */
    public String address() {
        return address;
    }

    @Override
    public void start() {
        server.startJava("KafkaServer", address, Credentials.USER, Credentials.PASSWORD);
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

    @Override
    public void publish(String topic, List<Published> records) throws Exception {
        List<Future<?>> answers = new ArrayList<>();
        for (Published published : records) {
            var record = new ProducerRecord<>(topic, published.key(), published.body());
            published.headers().forEach((name, value) -> record.headers().add(name, value.getBytes(UTF_8)));
            answers.add(producer.send(record));
        }
        producer.flush();
        for (Future<?> answer : answers) {
            answer.get();
        }
    }

    @Override
    public List<Published> read(String topic) {
        Map<String, Object> settings =
                Map.of("bootstrap.servers", address, "auto.offset.reset", "earliest", "fetch.max.wait.ms", 10);
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new ByteArrayDeserializer())) {
            consumer.assign(consumer.partitionsFor(topic).stream()
                    .map(partition -> new TopicPartition(topic, partition.partition()))
                    .toList());
            var ends = consumer.endOffsets(consumer.assignment()).entrySet();
            List<Published> found = new ArrayList<>();
            while (ends.stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
                for (var record : consumer.poll(Duration.ofMillis(100))) {
                    Map<String, String> headers = new HashMap<>();
                    record.headers().forEach(header -> headers.put(header.key(), new String(header.value(), UTF_8)));
                    found.add(new Published(record.value(), record.key(), headers));
                }
            }
            return found;
        }
    }

    /** Changes the SCRAM password. The one for PLAIN stays. */
    @Override
    public void lockOut(String password) {
        server.order("password", password);
        this.password = password;
    }

    @Override
    public String secret() {
        return credentials.secret(password, certificate);
    }

    @Override
    public String collector(String topic) {
        return "kafka: {%s, topics: [%s], group: %2$s, sessionTimeout: 3s}".formatted(connection(), topic);
    }

    @Override
    public String executor(String topic) {
        return "kafka: {%s, topic: \"%s\"}".formatted(connection(), topic);
    }

    private String connection() {
        return "bootstrapServers: [\"%s\"], %s, sasl: {mechanism: ScramSha512, username: %s, passwordSecretRef: %s}"
                .formatted(secureAddress, credentials.tls(), Credentials.USER, credentials.ref("password"));
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
        server.close();
    }
}

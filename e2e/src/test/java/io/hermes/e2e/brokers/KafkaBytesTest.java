package io.hermes.e2e.brokers;

import static io.hermes.testkit.Endpoints.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.testkit.Target.Request;
import io.hermes.testkit.brokers.Flows;
import io.hermes.testkit.brokers.Kafka;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The bytes of Kafka's records: keys, tombstones, headers and compression. */
class KafkaBytesTest {
    private static final byte[] BINARY = {0, -1, 7, -128};

    @RegisterExtension
    final Rig rig = new Rig();

    private Kafka kafka;
    private String topic;
    private String name;

    @BeforeEach
    void makeATopic() {
        kafka = (Kafka) rig.broker(Connector.KAFKA);
        topic = kafka.newTopic();
        name = rig.name("kafka");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void recordsPassFromKafkaToKafkaUnchanged(boolean retriedAfterARestart) throws Exception {
        String copy = topic + "-copy";
        var cloudEvent = record(BINARY, bytes("{}"), BINARY);
        Map.of("specversion", "1.0", "id", name, "source", "/s", "type", "t", "partitionkey", "other")
                .forEach((attribute, value) -> cloudEvent.headers().add("ce_" + attribute, bytes(value)));
        var claimsToBeATombstone = record(bytes("claim"), new byte[0], bytes("t"));
        claimsToBeATombstone.headers().add("kafka-tombstone", bytes("true"));
        List<ProducerRecord<byte[], byte[]>> records = List.of(
                record(BINARY, null, BINARY),
                record(new byte[] {0, 0, 0, 1}, new byte[0], bytes("text")),
                record(bytes("base64:AP8HgA=="), BINARY, bytes("base64:AP8HgA==")),
                record(bytes("long".repeat(200)), null, new byte[] {-1}),
                record(new byte[700], bytes("long binary key"), bytes("é")),
                record(new byte[0], bytes("empty key"), bytes("t")),
                record(null, bytes("no key"), bytes("t")),
                record(null, null, bytes("t")),
                record(bytes("plain é"), null, bytes("t")),
                cloudEvent,
                claimsToBeATombstone);
        send("none", records);
        if (!retriedAfterARestart) {
            create(copy);
        }
        String executor = Flows.with(kafka.executor(copy), "headers: {trace: '${headers.trace}'}") + ", timeout: 3s";

        rig.apply(kafka.secret() + Flows.flow(name, kafka.collector(topic), executor, ""));
        if (retriedAfterARestart) {
            eventually()
                    .until(() -> rig.hermes()
                            .api("/events?collector=" + name)
                            .toString()
                            .contains("TopicMissing"));
            rig.hermes().stop();
            create(copy);
            rig.hermes().start();
        }

        rig.awaitEvents(name, "succeeded", records.size());
        assertThat(describe(copy)).hasSize(records.size()).containsExactlyInAnyOrderElementsOf(describe(topic));
    }

    @Test
    void recordsOfEveryCompressionAreRead() throws Exception {
        List<String> bodies = new ArrayList<>();
        for (String codec : List.of("snappy", "lz4", "gzip", "zstd")) {
            bodies.add(codec.repeat(20_000));
            send(codec, List.of(record(null, bytes(codec.repeat(20_000)), bytes("t"))));
        }

        rig.apply(kafka.secret() + rig.source(name, kafka.collector(topic), ""));

        assertThat(rig.target().await(4)).map(Request::text).containsExactlyInAnyOrderElementsOf(bodies);
    }

    @Test
    void lz4IsNotAlsoBundledUnderItsOldGroupId() {
        assertThat(getClass().getClassLoader().resources("net/jpountz/lz4/LZ4Factory.class"))
                .singleElement()
                .asString()
                .contains("/at/yawk/lz4/");
    }

    private ProducerRecord<byte[], byte[]> record(byte[] key, byte[] value, byte[] trace) {
        var record = new ProducerRecord<>(topic, key, value);
        record.headers().add("Trace", trace);
        return record;
    }

    private void send(String codec, List<ProducerRecord<byte[], byte[]>> records) throws Exception {
        Map<String, Object> settings = Map.of("bootstrap.servers", kafka.address(), "compression.type", codec);
        try (var producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer())) {
            for (var record : records) {
                producer.send(record).get();
            }
        }
    }

    /** Makes a topic with as many partitions as the first. */
    private void create(String copy) throws Exception {
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", kafka.address()))) {
            var first =
                    admin.describeTopics(List.of(topic)).allTopicNames().get().get(topic);
            admin.createTopics(List.of(new NewTopic(copy, first.partitions().size(), (short) 1)))
                    .all()
                    .get();
        }
    }

    /** Each record's key, value and trace header, and its partition if a key chose that. */
    private List<String> describe(String from) {
        Map<String, Object> settings = Map.of("bootstrap.servers", kafka.address(), "auto.offset.reset", "earliest");
        try (var consumer = new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            consumer.assign(consumer.partitionsFor(from).stream()
                    .map(partition -> new TopicPartition(from, partition.partition()))
                    .toList());
            long count = consumer.endOffsets(consumer.assignment()).values().stream()
                    .mapToLong(end -> end)
                    .sum();
            List<String> found = new ArrayList<>();
            while (found.size() < count) {
                for (var record : consumer.poll(Duration.ofMillis(100))) {
                    var trace = record.headers().lastHeader(from.equals(topic) ? "Trace" : "trace");
                    found.add(Arrays.deepToString(new byte[][] {record.key(), record.value(), trace.value()})
                            + (record.key() == null ? "" : " in " + record.partition()));
                }
            }
            return found;
        }
    }

    private static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }
}

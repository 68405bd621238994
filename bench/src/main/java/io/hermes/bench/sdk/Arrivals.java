package io.hermes.bench.sdk;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.hermes.testkit.Endpoints;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.HdrHistogram.Histogram;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Times each event from its send until Kafka appended it. It reads afterwards, so as to take nothing from the run. */
final class Arrivals implements AutoCloseable {
    private static final int SENT_AT = "{\"sentAt\":".length();
    private static final int SEQ = ",\"seq\":".length();
    private static final long PATIENCE_NANOS = Duration.ofSeconds(45).toNanos();

    /** The events that arrived, when the last did, and how long they took. */
    record Figures(long events, long repeated, long lastMillis, long medianMillis, long p99Millis) {}

    private final BitSet seen = new BitSet();
    private final KafkaConsumer<byte[], byte[]> consumer;

    Arrivals(String address, String topic) throws InterruptedException, ExecutionException {
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", address))) {
            var stamp = new AlterConfigOp(
                    new ConfigEntry("message.timestamp.type", "LogAppendTime"), AlterConfigOp.OpType.SET);
            admin.incrementalAlterConfigs(Map.of(new ConfigResource(ConfigResource.Type.TOPIC, topic), List.of(stamp)))
                    .all()
                    .get();
        }
        consumer = new KafkaConsumer<>(
                Map.of("bootstrap.servers", address, "auto.offset.reset", "earliest", "max.poll.records", 5000),
                new ByteArrayDeserializer(),
                new ByteArrayDeserializer());
        consumer.assign(consumer.partitionsFor(topic).stream()
                .map(partition -> new TopicPartition(topic, partition.partition()))
                .toList());
    }

    /** Waits until the topic has this many unread records. */
    void await(long records) {
        Endpoints.eventually().until(() -> unread() >= records);
    }

    void skip() {
        consumer.endOffsets(consumer.assignment()).forEach(consumer::seek);
    }

    private long unread() {
        return consumer.endOffsets(consumer.assignment()).entrySet().stream()
                .mapToLong(end -> end.getValue() - consumer.position(end.getKey()))
                .sum();
    }

    /** Reads until so many distinct events have come, or nothing comes any more. */
    Figures read(long events) {
        Histogram millis = new Histogram(3);
        long repeated = 0;
        long last = 0;
        long moved = System.nanoTime();
        while (millis.getTotalCount() < events && System.nanoTime() - moved < PATIENCE_NANOS) {
            for (var record : consumer.poll(Duration.ofMillis(50))) {
                moved = System.nanoTime();
                String start = new String(record.value(), SENT_AT, 50, US_ASCII);
                int comma = start.indexOf(',');
                int seq = Integer.parseInt(start, comma + SEQ, start.indexOf(',', comma + 1), 10);
                if (seen.get(seq)) {
                    repeated++;
                } else {
                    seen.set(seq);
                    last = Math.max(last, record.timestamp());
                    millis.recordValue(record.timestamp() - Long.parseLong(start, 0, comma, 10));
                }
            }
        }
        return new Figures(
                millis.getTotalCount(),
                repeated,
                last,
                millis.getValueAtPercentile(50),
                millis.getValueAtPercentile(99));
    }

    @Override
    public void close() {
        consumer.close();
    }
}

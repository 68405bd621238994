package io.hermes.bench.sdk;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.HdrHistogram.Histogram;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Reads a Kafka topic, and times each event from its send. */
final class Arrivals implements AutoCloseable {
    private static final int SENT_AT = "{\"sentAt\":".length();
    private static final int SEQ = ",\"seq\":".length();
    private static final long PATIENCE_NANOS = Duration.ofSeconds(45).toNanos();

    /** The events that arrived, when the last did, and how long they took. */
    record Figures(long events, long repeated, long lastNanos, double medianMillis, double p99Millis) {}

    private final BitSet seen = new BitSet();
    private final KafkaConsumer<byte[], byte[]> consumer;

    Arrivals(String address, String topic) {
        consumer = new KafkaConsumer<>(
                Map.of("bootstrap.servers", address, "auto.offset.reset", "earliest", "max.poll.records", 5000),
                new ByteArrayDeserializer(),
                new ByteArrayDeserializer());
        List<TopicPartition> partitions = consumer.partitionsFor(topic).stream()
                .map(partition -> new TopicPartition(topic, partition.partition()))
                .toList();
        consumer.assign(partitions);
    }

    /** Reads until all that the sender reports as stored has come, or nothing comes any more. */
    Figures await(Future<Application.Report> sender) throws Exception {
        Histogram micros = new Histogram(3);
        long repeated = 0;
        long last = System.nanoTime();
        while ((!sender.isDone() || micros.getTotalCount() < sender.get().events())
                && System.nanoTime() - last < PATIENCE_NANOS) {
            for (var record : consumer.poll(Duration.ofMillis(50))) {
                last = System.nanoTime();
                String start = new String(record.value(), SENT_AT, 50, US_ASCII);
                int comma = start.indexOf(',');
                int seq = Integer.parseInt(start, comma + SEQ, start.indexOf(',', comma + 1), 10);
                if (seen.get(seq)) {
                    repeated++;
                } else {
                    seen.set(seq);
                    micros.recordValue((last - Long.parseLong(start, 0, comma, 10)) / 1000);
                }
            }
        }
        return new Figures(
                micros.getTotalCount(),
                repeated,
                last,
                micros.getValueAtPercentile(50) / 1000.0,
                micros.getValueAtPercentile(99) / 1000.0);
    }

    @Override
    public void close() {
        consumer.close();
    }
}

package io.hermes.connectors.kafka;

import static java.util.Objects.requireNonNullElse;

import io.hermes.crds.Durations;
import io.hermes.crds.collector.KafkaCollector;
import io.hermes.crds.report.Trouble;
import io.hermes.rules.event.Message;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.broker.Fault;
import io.hermes.runtime.broker.Incoming;
import io.hermes.runtime.collect.poll.Batch;
import io.hermes.runtime.collect.poll.Feed;
import io.hermes.runtime.collect.poll.Loss;
import io.hermes.runtime.collect.poll.Source;
import io.hermes.runtime.execute.http.OwnConnections;
import io.hermes.runtime.net.HostGuard;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.InvalidOffsetException;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Consumes Kafka topics in a group, and commits offsets only for what is stored. */
public final class KafkaSource implements Source {
    private static final Duration POLL = Duration.ofMillis(250);
    private static final Duration ANSWER = Duration.ofSeconds(3);

    private final KafkaCollector spec;
    private final OwnConnections connections;
    private final KafkaCluster cluster;
    private final String group;

    public KafkaSource(String name, KafkaCollector spec, Secrets secrets, HostGuard guard) {
        this.spec = spec;
        connections = new OwnConnections(guard);
        cluster = new KafkaCluster(name, spec.bootstrapServers(), spec.tls(), spec.sasl(), secrets, connections);
        group = requireNonNullElse(spec.group(), "hermes-" + name);
    }

    @Override
    public Feed open() {
        cluster.checkToken();
        int session = (int) Math.min(Durations.parse(spec.sessionTimeout()).toMillis(), Integer.MAX_VALUE);
        Map<String, Object> settings = cluster.settings(Map.of(
                "group.id",
                group,
                "enable.auto.commit",
                false,
                "auto.offset.reset",
                "none",
                "isolation.level",
                "read_committed",
                "allow.auto.create.topics",
                false,
                "session.timeout.ms",
                session,
                "heartbeat.interval.ms",
                session / 5,
                "metadata.max.age.ms",
                30_000,
                "max.poll.records",
                Batch.MAX_MESSAGES,
                "fetch.max.bytes",
                Batch.MAX_BYTES));
        var consumer = new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        return new Subscription(consumer);
    }

    @Override
    public List<String> hosts() {
        return cluster.hosts();
    }

    @Override
    public Trouble explain(Exception failure) {
        return cluster.trouble(failure);
    }

    @Override
    public void shutDown() {
        connections.close();
    }

    private Message message(ConsumerRecord<byte[], byte[]> record) {
        var incoming = new Incoming().key(Incoming.text(record.key()));
        Map<String, byte[]> headers = new HashMap<>();
        for (Header header : record.headers()) {
            if (header.value() != null) {
                headers.put(header.key().toLowerCase(Locale.ROOT), header.value());
            }
        }
        headers.forEach((name, value) -> incoming.header(name, Incoming.text(value)));
        incoming.header("kafka-topic", record.topic())
                .header("kafka-partition", Integer.toString(record.partition()))
                .header("kafka-offset", Long.toString(record.offset()));
        // Offsets start again when a topic is made anew; the timestamp keeps its records from looking like repeats.
        String place = record.partition() + "/" + record.offset() + "@" + record.timestamp();
        byte[] body = requireNonNullElse(record.value(), new byte[0]);
        Message message = KafkaCloudEvents.read(incoming.message(record.topic(), place, body, spec.contentType()));
        return KafkaOriginal.note(message, record.key(), headers, record.value() == null);
    }

    private final class Subscription implements Feed {
        private final Consumer<byte[], byte[]> consumer;

        Subscription(Consumer<byte[], byte[]> consumer) {
            this.consumer = consumer;
        }

        @Override
        public Batch poll() {
            if (consumer.subscription().isEmpty()) {
                consumer.subscribe(spec.topics());
            }
            List<Message> messages = new ArrayList<>();
            try {
                consumer.poll(POLL).forEach(record -> messages.add(message(record)));
            } catch (InvalidOffsetException e) {
                List<Loss> losses = KafkaPositions.reset(consumer, e, ANSWER);
                if (losses.isEmpty()) {
                    // Only a group that has a position can tell later that it has missed something.
                    acknowledge();
                }
                return Batch.of(messages).after(losses);
            }
            return Batch.of(messages);
        }

        @Override
        public void acknowledge() {
            consumer.commitAsync((offsets, failure) -> {});
        }

        /** The client reconnects by itself and says nothing meanwhile, so the leaders are asked. */
        @Override
        public Optional<Trouble> check() {
            // Repeats a commit that failed, and passes the markers of transactions, which would later look like a loss.
            acknowledge();
            try {
                List<TopicPartition> partitions = new ArrayList<>();
                for (String topic : spec.topics()) {
                    List<PartitionInfo> found = consumer.partitionsFor(topic, ANSWER);
                    if (found.isEmpty()) {
                        return Optional.of(Fault.NO_TOPIC.trouble(cluster, topic));
                    }
                    found.forEach(partition -> partitions.add(new TopicPartition(topic, partition.partition())));
                }
                consumer.endOffsets(partitions, ANSWER);
                return Optional.empty();
            } catch (TimeoutException e) {
                return Optional.of(Fault.UNREACHABLE.trouble(cluster, "no answer within " + ANSWER.toSeconds() + " s"));
            }
        }

        @Override
        public void close() {
            consumer.close(CloseOptions.timeout(Duration.ofSeconds(1)));
        }
    }
}

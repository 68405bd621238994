package io.hermes.connectors.kafka;

import io.hermes.crds.executor.KafkaExecutor;
import io.hermes.rules.event.Json;
import io.hermes.rules.manifest.Secrets;
import io.hermes.rules.render.BrokerTemplates;
import io.hermes.runtime.broker.Broker;
import io.hermes.runtime.broker.Outgoing;
import io.hermes.runtime.broker.Target;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.Outcome;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Produces to Kafka. A record has succeeded once every in-sync replica has it. */
final class KafkaTarget implements Target {
    private static final int PROBE_MILLIS = 3000;

    private record Stored(String topic, int partition, long offset) {}

    private final KafkaExecutor spec;
    private final KafkaCluster cluster;
    private final BrokerTemplates templates;

    KafkaTarget(String name, KafkaExecutor spec, Secrets secrets) {
        this.spec = spec;
        cluster = new KafkaCluster(name, spec.bootstrapServers(), spec.tls(), spec.sasl(), secrets);
        templates = KafkaExecutorKind.templates(spec);
    }

    @Override
    public Broker broker() {
        return cluster;
    }

    @Override
    public Outgoing render(Call call) {
        return spec.cloudEvents() == null
                ? Outgoing.of(templates, call, call.body())
                : KafkaCloudEvents.write(spec.cloudEvents(), call, templates);
    }

    @Override
    public Producer connect(Duration timeout) {
        return new Client((int) Math.min(timeout.toMillis(), Integer.MAX_VALUE));
    }

    private final class Client implements Producer {
        // A producer has no call that is sure to reach a broker without writing.
        private final Admin admin = Admin.create(cluster.settings(Map.of()));
        private final KafkaProducer<byte[], byte[]> producer;

        Client(int timeoutMillis) {
            producer = new KafkaProducer<>(
                    cluster.settings(Map.of(
                            "acks",
                            "all",
                            "enable.idempotence",
                            true,
                            "linger.ms",
                            1,
                            "batch.size",
                            128 << 10,
                            // The topic's own limit decides what is too large.
                            "max.request.size",
                            32 << 20,
                            "max.block.ms",
                            timeoutMillis / 2,
                            "request.timeout.ms",
                            timeoutMillis / 2,
                            "delivery.timeout.ms",
                            timeoutMillis)),
                    new ByteArraySerializer(),
                    new ByteArraySerializer());
        }

        @Override
        public List<Outcome> send(String topic, List<Outgoing> messages) throws InterruptedException {
            // Waits for an unknown topic once, where each record would wait again.
            producer.partitionsFor(topic);
            List<Future<RecordMetadata>> answers = new ArrayList<>();
            for (Outgoing message : messages) {
                var original = KafkaOriginal.of(message.event());
                var record = new ProducerRecord<>(topic, original.key(message.key()), original.value(message.body()));
                message.headers().forEach((name, value) -> record.headers().add(name, original.header(value)));
                answers.add(producer.send(record));
            }
            List<Outcome> outcomes = new ArrayList<>();
            for (Future<RecordMetadata> answer : answers) {
                try {
                    RecordMetadata at = answer.get();
                    outcomes.add(Outcome.succeeded(Json.write(new Stored(topic, at.partition(), at.offset()))));
                } catch (ExecutionException e) {
                    outcomes.add(cluster.outcome(e));
                }
            }
            return outcomes;
        }

        @Override
        public void probe() throws InterruptedException, ExecutionException {
            admin.describeCluster(new DescribeClusterOptions().timeoutMs(PROBE_MILLIS))
                    .nodes()
                    .get();
        }

        @Override
        public void close() {
            admin.close(Duration.ZERO);
            producer.close(Duration.ZERO);
        }
    }
}

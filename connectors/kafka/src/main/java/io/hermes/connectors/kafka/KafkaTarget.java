package io.hermes.connectors.kafka;

import static java.util.Objects.requireNonNull;

import io.hermes.crds.executor.KafkaExecutor;
import io.hermes.rules.event.Json;
import io.hermes.rules.render.BrokerTemplates;
import io.hermes.runtime.broker.Broker;
import io.hermes.runtime.broker.Fault;
import io.hermes.runtime.broker.Outgoing;
import io.hermes.runtime.broker.Target;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.ExecutorContext;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.http.HttpConnections;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** Produces to Kafka. A record has succeeded once every in-sync replica has it. */
final class KafkaTarget implements Target {
    private static final int PROBE_MILLIS = 3000;

    private record Stored(String topic, int partition, long offset) {}

    private final KafkaExecutor spec;
    private final KafkaCluster cluster;
    private final BrokerTemplates templates;

    KafkaTarget(KafkaExecutor spec, ExecutorContext context) {
        this.spec = spec;
        cluster = new KafkaCluster(
                context.name(),
                spec.bootstrapServers(),
                spec.tls(),
                spec.sasl(),
                context.secrets(),
                () -> HttpConnections.sharedIn(context));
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

    /**
     * One producer, and the callback of its records that others of their key follow. Kafka writes a partition's records in
     * order only until the producer gives one up, and would then send those behind it. Closing the producer stops them.
     */
    private final class Session implements Callback {
        final KafkaProducer<byte[], byte[]> producer;
        volatile @Nullable Exception abandonedFor;

        Session(KafkaProducer<byte[], byte[]> producer) {
            this.producer = producer;
        }

        @Override
        public void onCompletion(RecordMetadata at, @Nullable Exception failure) {
            // A refusal is not retried, and a denial meets those behind it too.
            if (failure != null
                    && abandonedFor == null
                    && !Set.of(Fault.INVALID, Fault.DENIED).contains(cluster.fault(failure))) {
                abandon(failure);
            }
        }

        void abandon(Exception cause) {
            abandonedFor = cause;
            producer.close(Duration.ZERO);
        }
    }

    private final class Client implements Producer {
        // A producer has no call that is sure to reach a broker without writing.
        private final Admin admin = Admin.create(cluster.settings(Map.of()));
        private final int timeoutMillis;
        private Session session;
        private boolean closed;

        Client(int timeoutMillis) {
            this.timeoutMillis = timeoutMillis;
            session = new Session(newProducer());
        }

        private synchronized Session session() {
            if (session.abandonedFor != null && !closed) {
                session = new Session(newProducer());
            }
            return session;
        }

        private KafkaProducer<byte[], byte[]> newProducer() {
            return new KafkaProducer<>(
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
            Session used = session();
            try {
                return send(used, topic, messages);
            } catch (KafkaException | IllegalStateException e) {
                if (cluster.fault(e) == Fault.LOGIN) {
                    // An idempotent producer can stay failed after a refused login, even once a new token would do.
                    used.abandon(e);
                }
                if (used.abandonedFor == null) {
                    throw e;
                }
                return Collections.nCopies(messages.size(), cluster.outcome(used.abandonedFor));
            }
        }

        private List<Outcome> send(Session used, String topic, List<Outgoing> messages) throws InterruptedException {
            KafkaProducer<byte[], byte[]> producer = used.producer;
            // Waits for an unknown topic once, where each record would wait again.
            producer.partitionsFor(topic);
            List<Future<RecordMetadata>> answers = new ArrayList<>();
            for (Outgoing message : messages) {
                var original = KafkaOriginal.of(message.event());
                var record = new ProducerRecord<>(topic, original.key(message.key()), original.value(message.body()));
                message.headers().forEach((name, value) -> record.headers().add(name, original.header(value)));
                answers.add(producer.send(record, message.turn() == null ? null : used));
            }
            List<Outcome> outcomes = new ArrayList<>();
            for (Future<RecordMetadata> answer : answers) {
                try {
                    RecordMetadata at = answer.get();
                    outcomes.add(Outcome.succeeded(Json.write(new Stored(topic, at.partition(), at.offset()))));
                } catch (ExecutionException e) {
                    boolean cutOff = used.abandonedFor != null && cluster.fault(e) == Fault.OTHER;
                    outcomes.add(cluster.outcome(cutOff ? requireNonNull(used.abandonedFor) : e));
                }
            }
            return outcomes;
        }

        @Override
        public void probe() throws InterruptedException, ExecutionException {
            cluster.checkToken();
            admin.describeCluster(new DescribeClusterOptions().timeoutMs(PROBE_MILLIS))
                    .nodes()
                    .get();
        }

        @Override
        public synchronized void close() {
            closed = true;
            admin.close(Duration.ZERO);
            session.producer.close(Duration.ZERO);
        }
    }
}

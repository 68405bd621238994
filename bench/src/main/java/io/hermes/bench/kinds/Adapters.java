package io.hermes.bench.kinds;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.hermes.connectors.amqp.AmqpSource;
import io.hermes.connectors.kafka.KafkaSource;
import io.hermes.connectors.mqtt.MqttSource;
import io.hermes.connectors.nats.NatsSource;
import io.hermes.connectors.redis.RedisSource;
import io.hermes.connectors.rocketmq.RocketMqSource;
import io.hermes.connectors.sqs.SqsSource;
import io.hermes.crds.collector.CollectorSpec;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Message;
import io.hermes.rules.event.Scope;
import io.hermes.rules.manifest.Manifests;
import io.hermes.rules.manifest.Secrets;
import io.hermes.rules.match.EventReader;
import io.hermes.runtime.collect.poll.Feed;
import io.hermes.runtime.collect.poll.Source;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.EventEmitter;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.intake.Cursor;
import io.hermes.runtime.net.HostGuard;
import io.hermes.runtime.reload.ExecutorFactories;
import io.hermes.testkit.Yaml;
import io.hermes.testkit.brokers.Published;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;

/** Times a kind's executor and collector, with no store behind them, beside the bare client. Rates are per second. */
final class Adapters {
    static final int BATCH = 200;
    private static final Map<String, String> HEADERS = Map.of(
            "Idempotency-Key", UUID.randomUUID().toString(),
            "Hermes-Event-Id", UUID.randomUUID().toString(),
            "Hermes-Event-Type", "order.created",
            "Hermes-Attempt", "1",
            "Hermes-Hops", "1");

    private final Kind kind;
    private final Size size;
    private final Secrets secrets;

    Adapters(Kind kind, Size size) {
        this.kind = kind;
        this.size = size;
        secrets = Manifests.parse("secret", kind.broker().secret()).secrets();
    }

    /** Fills the topic, one batch at a time. */
    double bareSend(String topic) throws Exception {
        var batch = Collections.nCopies(BATCH, new Published(size.json.getBytes(UTF_8), null, HEADERS));
        long start = System.nanoTime();
        for (int sent = 0; sent < size.count; sent += BATCH) {
            kind.broker().publish(topic, batch);
        }
        return rate(size.count, start);
    }

    double bareRead(String topic) throws Exception {
        long start = System.nanoTime();
        return rate(kind.broker().read(topic).size(), start);
    }

    double execute(String topic) {
        return execute(kind.executor().apply(topic), secrets, size);
    }

    static double execute(String settings, Secrets secrets, Size size) {
        var spec = Rules.parse(Yaml.executor("out", settings)).executor("out").orElseThrow();
        Event event = event(size);
        List<Call> calls = IntStream.rangeClosed(0, size.count)
                .mapToObj(n -> call(event, "key-" + n))
                .toList();
        try (var factories = new ExecutorFactories(EventEmitter.NONE, Clock.systemUTC(), Path.of("plugins"), false);
                Executor executor = factories.create("out", spec, secrets, false)) {
            send(executor, calls.subList(size.count, size.count + 1));
            long start = System.nanoTime();
            for (int sent = 0; sent < size.count; sent += BATCH) {
                send(executor, calls.subList(sent, Math.min(sent + BATCH, size.count)));
            }
            return rate(size.count, start);
        }
    }

    /** The clock starts with the first batch, so that joining the group does not count. */
    double collect(String topic) throws Exception {
        var spec = Rules.parse(Yaml.collector("in", kind.collector().apply(topic)))
                .collector("in")
                .orElseThrow();
        try (Feed feed = open(spec)) {
            int first = take(feed, 1);
            long start = System.nanoTime();
            return rate(take(feed, size.count - first), start);
        }
    }

    private Feed open(CollectorSpec spec) throws Exception {
        return spec.mqtt() == null
                ? source(spec).open()
                : new MqttSource("in", spec.mqtt(), secrets, HostGuard.NONE)
                        .open("", position -> new Cursor("lease", position));
    }

    private Source source(CollectorSpec spec) {
        if (spec.nats() != null) {
            return new NatsSource("in", spec.nats(), secrets);
        }
        if (spec.amqp() != null) {
            return new AmqpSource("in", spec.amqp(), secrets);
        }
        if (spec.kafka() != null) {
            return new KafkaSource("in", spec.kafka(), secrets, HostGuard.NONE);
        }
        if (spec.sqs() != null) {
            return new SqsSource("in", spec.sqs(), secrets, HostGuard.NONE);
        }
        return spec.rocketmq() != null
                ? new RocketMqSource("in", spec.rocketmq(), secrets)
                : new RedisSource("in", requireNonNull(spec.redis()), secrets);
    }

    private static int take(Feed feed, int atLeast) throws Exception {
        int taken = 0;
        for (int idle = 0; taken < atLeast; ) {
            int found = feed.poll().messages().size();
            taken += found;
            if (found > 0) {
                feed.acknowledge();
            } else if (++idle == 200) {
                throw new IllegalStateException("only " + taken + " of " + atLeast + " messages came");
            }
        }
        return taken;
    }

    private static void send(Executor executor, List<Call> batch) {
        for (Outcome outcome : executor.execute(batch).join()) {
            if (outcome.kind() != Outcome.Kind.SUCCEEDED) {
                throw new IllegalStateException(outcome.message());
            }
        }
    }

    private static Event event(Size size) {
        Body body = Body.of(size.json.getBytes(UTF_8), Body.JSON);
        return EventReader.plain("in")
                .read(Message.of(body), Instant.now())
                .get(0)
                .event();
    }

    /** Each has a key of its own, or a broker could drop it as a repeat. */
    private static Call call(Event event, String idempotencyKey) {
        return new Call(
                UUID.randomUUID(),
                event,
                Scope.of(event),
                "route",
                "send",
                1,
                idempotencyKey,
                Duration.ofSeconds(10),
                event.body(),
                Optional.empty(),
                Map.of(),
                HEADERS);
    }

    static double rate(long messages, long startNanos) {
        return messages * 1e9 / (System.nanoTime() - startNanos);
    }
}

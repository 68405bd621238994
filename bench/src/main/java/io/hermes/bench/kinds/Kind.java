package io.hermes.bench.kinds;

import io.hermes.testkit.brokers.Broker;
import io.hermes.testkit.brokers.Flows;
import io.hermes.testkit.brokers.Kafka;
import io.hermes.testkit.brokers.Mosquitto;
import io.hermes.testkit.brokers.Nats;
import io.hermes.testkit.brokers.RabbitMq;
import io.hermes.testkit.brokers.Redis;
import io.hermes.testkit.brokers.RocketMq;
import io.hermes.testkit.brokers.Sqs;
import java.util.function.UnaryOperator;

/** A running broker, and how Hermes reaches it the way that the bare client does: without TLS. */
record Kind(String label, Broker broker, UnaryOperator<String> collector, UnaryOperator<String> executor) {
    static Kind start(String label) {
        return switch (label) {
            case "kafka" -> {
                var kafka = new Kafka();
                String servers = "kafka: {bootstrapServers: ['" + kafka.address() + "'], ";
                yield new Kind(
                        label,
                        kafka,
                        topic -> servers + "topics: [" + topic + "], group: g" + System.nanoTime() + "}",
                        topic -> servers + "topic: " + topic + "}");
            }
            case "rocketmq" -> {
                var rocketMq = new RocketMq();
                yield new Kind(
                        label,
                        rocketMq,
                        topic -> rocketMq.plain(rocketMq.collector(topic)),
                        topic -> rocketMq.plain(rocketMq.executor(topic)));
            }
            case "amqp" -> {
                var rabbit = new RabbitMq();
                yield new Kind(
                        label,
                        rabbit,
                        topic -> Flows.with(rabbit.plain(), "queue: " + topic),
                        topic -> Flows.with(rabbit.plain(), "exchange: " + topic));
            }
            case "list", "stream" -> {
                var redis = new Redis(label.equals("list") ? Redis.Structure.LIST : Redis.Structure.STREAM);
                UnaryOperator<String> spec = topic -> "redis: {url: '%s', %s: %s}".formatted(redis.url(), label, topic);
                yield new Kind(label, redis, spec, spec);
            }
            case "nats" -> {
                var nats = new Nats();
                UnaryOperator<String> spec =
                        topic -> "nats: {servers: ['%s'], subject: %s}".formatted(nats.address(), topic);
                yield new Kind(label, nats, spec, spec);
            }
            case "mqtt" -> {
                var mosquitto = new Mosquitto();
                String url = "mqtt: {url: '" + mosquitto.url() + "', ";
                yield new Kind(
                        label,
                        mosquitto,
                        topic -> url + "topics: [" + topic + "], clientId: " + Mosquitto.clientId(topic) + "}",
                        topic -> url + "topic: " + topic + "}");
            }
            case "sqs" -> {
                var sqs = new Sqs();
                UnaryOperator<String> spec =
                        topic -> "sqs: {queueUrl: '%s', %s}".formatted(sqs.openUrl(topic), sqs.login());
                // ElasticMQ takes seconds over a batch of large messages.
                yield new Kind(label, sqs, spec, topic -> spec.apply(topic) + ", timeout: 2m");
            }
            default ->
                throw new IllegalArgumentException(
                        "no kind \"" + label + "\"; choose from " + String.join(", ", KindsBench.KINDS));
        };
    }
}

package io.hermes.crds.collector;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.ValidationRule;
import io.hermes.crds.Attached;
import io.hermes.crds.OrEmpty;
import io.hermes.crds.RuntimeRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where events come from, and how each is named. */
@ValidationRule(
        value =
                "[has(self.webhook), has(self.timer), has(self.file), has(self.kafka), has(self.rocketmq), has(self.redis), has(self.sqs), has(self.nats), has(self.amqp), has(self.mqtt), has(self.kubernetes)].exists_one(x, x)",
        message =
                "set exactly one of webhook, timer, file, kafka, rocketmq, redis, sqs, nats, amqp, mqtt or kubernetes")
public record CollectorSpec(
        @JsonPropertyDescription("The HermesRuntime that runs this resource.") @Default("{\"name\": \"default\"}")
        RuntimeRef runtimeRef,

        @JsonPropertyDescription("Takes HTTP requests.") @Nullable
        WebhookCollector webhook,

        @JsonPropertyDescription("Makes one event per scheduled instant, however many pods run.") @Nullable
        TimerCollector timer,

        @JsonPropertyDescription("Reads finished files or lines from a folder.") @Nullable
        FileCollector file,

        @JsonPropertyDescription("Consumes Kafka topics.") @Nullable
        KafkaCollector kafka,

        @JsonPropertyDescription("Consumes a RocketMQ topic.") @Nullable
        RocketMqCollector rocketmq,

        @JsonPropertyDescription("Consumes a Redis list or stream.") @Nullable
        RedisCollector redis,

        @JsonPropertyDescription("Consumes an Amazon SQS queue.") @Nullable
        SqsCollector sqs,

        @JsonPropertyDescription("Consumes a NATS JetStream stream, with a durable consumer.") @Nullable
        NatsCollector nats,

        @JsonPropertyDescription("Consumes a RabbitMQ queue.") @Nullable
        AmqpCollector amqp,

        @JsonPropertyDescription("Subscribes to MQTT topics, with QoS 1 and a lasting session.") @Nullable
        MqttCollector mqtt,

        @JsonPropertyDescription("Watches Kubernetes objects. One change is one event, however many pods run.")
        @Nullable
        KubernetesCollector kubernetes,

        @JsonPropertyDescription(
                "Templates that name each event. Unset ones take what the provider, CloudEvents or the broker gives.")
        @Default("{}")
        EventTemplates event,

        @JsonPropertyDescription(
                "CEL that gives a list. Each element becomes one event, which sees the whole as `envelope`.")
        @Nullable
        String split,

        @JsonPropertyDescription(
                "A JSON Schema for each event's payload. A misfit is kept as undecodable, and its sender is told each field.")
        @Nullable
        JsonNode schema,

        @JsonPropertyDescription(
                "What happens when no route matches. The event is always kept: Keep also raises an alert, Quiet does not, and Reject answers 422.")
        @Default("Keep")
        OnUnmatched onUnmatched,

        @JsonPropertyDescription(
                "JSONPaths, such as $.payload.card, that are hidden wherever people look. Actions still get them.")
        @OrEmpty
        List<String> redact,

        @JsonPropertyDescription(
                "The other namespaces of its runtime whose routes may name this collector, and so read its events.")
        @Nullable
        ShareWith shareWith)
        implements Attached {

    /** What happens to an event that no route matches. */
    public enum OnUnmatched {
        Keep,
        Quiet,
        Reject
    }
}

package io.hermes.crds.executor;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.ValidationRule;
import io.hermes.crds.Attached;
import io.hermes.crds.Durations;
import io.hermes.crds.RuntimeRef;
import org.jspecify.annotations.Nullable;

/** A target, and how hard it may be pressed. */
@ValidationRule(
        value =
                "[has(self.http), has(self.script), has(self.dingtalk), has(self.wecom), has(self.feishu), has(self.slack), has(self.email), has(self.kafka), has(self.rocketmq), has(self.redis), has(self.sqs), has(self.nats), has(self.amqp), has(self.mqtt), has(self.sql), has(self.kubernetes), has(self.queue), has(self.emit), has(self.plugin), has(self.log), has(self.file)].exists_one(x, x)",
        message =
                "set exactly one of http, script, dingtalk, wecom, feishu, slack, email, kafka, rocketmq, redis, sqs, nats, amqp, mqtt, sql, kubernetes, queue, emit, plugin, log or file")
@ValidationRule(
        value =
                "(!has(self.wecom) || !has(self.wecom.signingSecretRef)) && (!has(self.slack) || !has(self.slack.signingSecretRef))",
        message = "signingSecretRef is not for wecom and slack, which sign nothing")
@ValidationRule(
        value = "!has(self.batch) || !has(self.http) || self.http.method != 'GET'",
        message = "a GET has no body, so it cannot carry a batch")
@ValidationRule(
        value = "!has(self.kubernetes) || !has(self.batch)",
        message = "each Kubernetes object is sent alone; remove batch")
@ValidationRule(
        value = "!has(self.queue) || !has(self.batch)",
        message = "a queue's consumers choose their own batch size; remove batch")
@ValidationRule(
        value = "!has(self.queue) || self.concurrency == 20",
        message = "a queue's consumers choose how much they hold; remove concurrency")
@ValidationRule(
        value = "!has(self.queue) || self.timeout == '10s'",
        message = "a queue has no timeout; set queue.ackTimeout")
@ValidationRule(
        value = "!has(self.queue) || (self.circuitBreaker.failureRatePercent == 80"
                + " && self.circuitBreaker.consecutiveFailures == 3 && self.circuitBreaker.probeInterval == '30s')",
        message = "a queue has no circuit to open; remove failureRatePercent, consecutiveFailures and probeInterval")
public record ExecutorSpec(
        @JsonPropertyDescription("The HermesRuntime that runs this resource.") @Default("{\"name\": \"default\"}")
        RuntimeRef runtimeRef,

        @JsonPropertyDescription("Sends an HTTP request.") @Nullable
        HttpExecutor http,

        @JsonPropertyDescription("Runs a script in the pod. Needs the runtime's allowScripts.") @Nullable
        ScriptExecutor script,

        @JsonPropertyDescription("Posts to a DingTalk robot.") @Nullable
        ChatExecutor dingtalk,

        @JsonPropertyDescription("Posts to a WeCom robot.") @Nullable
        ChatExecutor wecom,

        @JsonPropertyDescription("Posts to a Feishu or Lark bot.") @Nullable
        ChatExecutor feishu,

        @JsonPropertyDescription("Posts to a Slack incoming webhook.") @Nullable
        ChatExecutor slack,

        @JsonPropertyDescription("Sends mail over SMTP.") @Nullable
        EmailExecutor email,

        @JsonPropertyDescription("Produces to Kafka.") @Nullable
        KafkaExecutor kafka,

        @JsonPropertyDescription("Produces to RocketMQ.") @Nullable
        RocketMqExecutor rocketmq,

        @JsonPropertyDescription("Appends to a Redis list or stream.") @Nullable
        RedisExecutor redis,

        @JsonPropertyDescription("Sends to an Amazon SQS queue, standard or FIFO.") @Nullable
        SqsExecutor sqs,

        @JsonPropertyDescription("Publishes to NATS JetStream.") @Nullable
        NatsExecutor nats,

        @JsonPropertyDescription("Publishes to a RabbitMQ exchange, with confirms.") @Nullable
        AmqpExecutor amqp,

        @JsonPropertyDescription("Publishes to an MQTT topic, with QoS 1.") @Nullable
        MqttExecutor mqtt,

        @JsonPropertyDescription("Runs one statement on PostgreSQL, with bound values.") @Nullable
        SqlExecutor sql,

        @JsonPropertyDescription("Creates, applies, patches or deletes a Kubernetes object, and can wait for its end.")
        @Nullable
        KubernetesExecutor kubernetes,

        @JsonPropertyDescription("Holds deliveries for consumers that pull from /queues/<name>.") @Nullable
        QueueExecutor queue,

        @JsonPropertyDescription("Stores new events, with this one as their parent. Write emit: {}.") @Nullable
        EmitExecutor emit,

        @JsonPropertyDescription("Calls an executor from the plugins folder.") @Nullable
        PluginExecutor plugin,

        @JsonPropertyDescription("Writes one JSON line to the log. Write log: {}.") @Nullable
        LogExecutor log,

        @JsonPropertyDescription("Appends one JSON line to a file, and syncs it.") @Nullable
        FileExecutor file,

        @JsonPropertyDescription("How long one attempt may take.") @Default("10s") @Pattern(Durations.POSITIVE_PATTERN)
        String timeout,

        @JsonPropertyDescription(
                "How many calls each pod may have under way. With kubernetes.waitFor: Completion, how many objects may be unfinished, across all pods.")
        @Default("20")
        @Min(1)
        @Max(10000)
        int concurrency,

        @JsonPropertyDescription("A limit on calls, across all pods.") @Nullable
        RateLimit rateLimit,

        @JsonPropertyDescription("Sends several deliveries in one call. Brokers batch without it.") @Nullable
        Batch batch,

        @JsonPropertyDescription("Keeps deliveries waiting instead of sending them.")
        boolean suspend,

        @JsonPropertyDescription("Makes every action that uses this executor say confirm: true.")
        boolean dangerous,

        @JsonPropertyDescription("When a failed attempt is repeated.") @Default("{}")
        Retries retry,

        @JsonPropertyDescription("Holds deliveries, without using up their retries, while the target is down.")
        @Default("{}")
        CircuitBreaker circuitBreaker)
        implements Attached {}

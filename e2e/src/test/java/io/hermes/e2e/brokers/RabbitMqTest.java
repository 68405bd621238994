package io.hermes.e2e.brokers;

import static io.hermes.testkit.Endpoints.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import io.hermes.connectors.amqp.AmqpSource;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.event.Message;
import io.hermes.rules.manifest.Manifests;
import io.hermes.runtime.collect.poll.Feed;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import io.hermes.testkit.brokers.Flows;
import io.hermes.testkit.brokers.Published;
import io.hermes.testkit.brokers.RabbitMq;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What only RabbitMQ does. */
class RabbitMqTest {
    private static final Map<String, Object> QUORUM = Map.of("x-queue-type", "quorum");

    @RegisterExtension
    final Rig rig = new Rig();

    private RabbitMq rabbit;
    private Channel channel;
    private String name;

    @BeforeEach
    void connect() throws Exception {
        rabbit = (RabbitMq) rig.broker(Connector.AMQP);
        channel = rabbit.channel();
        channel.confirmSelect();
        name = rig.name("amqp");
    }

    @AfterEach
    void disconnect() throws IOException {
        if (channel != null) {
            channel.abort();
        }
    }

    @Test
    void equalMessagesAreAllDeliveredWhetherTheyLackAMessageIdOrRepeatOne() throws Exception {
        String topic = rabbit.newTopic(QUORUM);
        String split = rabbit.newTopic();
        rig.apply(rabbit.secret()
                + rig.source(name, rabbit.collector(topic), "")
                + rig.source(name + "-split", rabbit.collector(split) + ", split: payload", ""));

        for (int round = 1; round <= 3; round++) {
            publish(topic, "", null, "tick");
            publish(topic, "", "1", "tock");
            publish(topic, "", "1", "round " + round);
            publish(split, "", "1", "[7,8]");
            rig.target().await(5 * round);
        }

        assertThat(rig.target().requests())
                .map(Target.Request::text)
                .containsExactlyInAnyOrder(
                        "tick", "tick", "tick", "tock", "tock", "tock", "round 1", "round 2", "round 3", "7", "7", "7",
                        "8", "8", "8");
    }

    @Test
    void aCollectorCanTakeItsUserFromASecret() throws Exception {
        String topic = rabbit.newTopic();
        String collector =
                rabbit.collector(topic).replace("username: test-user", "usernameSecretRef: {name: user, key: name}");
        assertThat(collector).contains("usernameSecretRef");
        rig.apply(rabbit.secret()
                + "\n---\n{apiVersion: v1, kind: Secret, metadata: {name: user}, stringData: {name: test-user}}\n---\n"
                + rig.source(name, collector, ""));

        publish(topic, "", null, "tick");

        rig.target().await(1);
        assertThat(rig.target().requests()).map(Target.Request::text).containsExactly("tick");
    }

    @Test
    void aMessageWhoseFirstDeliveryWasCutOffIsKeptBesideAnEqualOneUnlessItsMessageIdNamesIt() throws Exception {
        String plain = rabbit.newTopic(QUORUM);
        String named = rabbit.newTopic(QUORUM);
        for (String topic : List.of(plain, named)) {
            publish(topic, "", "1", topic);
            publish(topic, "", "1", topic);
            publish(topic, "", "2", "last");
            assertThat(rabbit.deliveries(topic)).hasSize(3);
        }

        rig.apply(rabbit.secret()
                + rig.source(name, rabbit.collector(plain), "")
                + rig.source(name + "-named", rabbit.collectorThatStoresOnce(named), ""));

        assertThat(rig.target().await(5))
                .map(Target.Request::text)
                .containsExactlyInAnyOrder(plain, plain, "last", named, "last");
    }

    @Test
    void aBatchThatOutlastsTheConsumerTimeoutKeepsItsIds() throws Exception {
        String topic = rabbit.newTopic();
        publish(topic, "", null, "tick");
        AmqpSource source = source(topic);
        List<String> stored;
        // A channel reads these when it opens, but looks the interval up at each tick.
        rabbit.evaluate("Usual = application:get_all_env(rabbit),"
                + " application:set_env([{rabbit, [{consumer_timeout, 1500}, {channel_tick_interval, 100}]}])");
        try (Feed feed = source.open()) {
            stored = ids(feed);
            eventually().until(() -> channel.consumerCount(topic) == 0);
            assertThatThrownBy(() -> eventually().until(() -> feed.poll() == null))
                    .hasStackTraceContaining("timed out");
            assertThatThrownBy(feed::acknowledge).hasMessageContaining("already closed");
        } finally {
            rabbit.evaluate("application:set_env([{rabbit, Usual}])");
        }

        try (Feed feed = source.open()) {
            assertThat(ids(feed)).isEqualTo(stored);
        }
    }

    @Test
    void largeMessagesWaitAtTheServerAndAllArrive() throws Exception {
        String topic = rabbit.newTopic();
        rabbit.publish(topic, Collections.nCopies(12, Published.of("x".repeat(3 << 20))));
        List<String> found = new ArrayList<>();

        try (Feed feed = source(topic).open()) {
            while (found.size() < 12) {
                List<String> batch = ids(feed);
                assertThat(batch).hasSizeLessThanOrEqualTo(2);
                found.addAll(batch);
                feed.acknowledge();
            }
        }

        assertThat(found).doesNotHaveDuplicates();
        assertThat(rabbit.read(topic)).isEmpty();
    }

    @Test
    void bindDeclaresTheQueueAndMendsItAndItsBindingsWhenTheyAreDeleted() throws Exception {
        String bind = "queue: %s, bind: {exchange: %1$s, routingKeys: ['order.*', refund]}".formatted(name);
        rig.apply(rabbit.secret() + rig.source(name, Flows.with(rabbit.secure(), bind), Rig.DESCRIBE));
        assertThat(rig.awaitDegraded("Collector", name, "TopicMissing")).contains("no exchange '" + name + "'");
        channel.exchangeDeclare(name, "topic");
        rig.awaitDegraded("Collector", name, "");
        channel.queueDeclare(name, true, false, false, Map.of()); // Fails unless it is durable.

        for (String key : List.of("invoice", "order.paid", "refund")) {
            publish(name, key, null, "{}");
        }
        assertThat(rig.awaitDescribed(2))
                .map(event -> event.at("/headers/amqp-routing-key").asText())
                .containsExactlyInAnyOrder("order.paid", "refund");

        channel.queueDelete(name);
        publishUntilItArrives("order.after-the-queue");
        channel.exchangeDelete(name);
        channel.exchangeDeclare(name, "topic");
        publishUntilItArrives("order.after-the-exchange");
    }

    @Test
    void bindLeavesAQueueOfAnotherTypeAsItIsAndADeletedQueueIsNamed() throws Exception {
        String quorum = rabbit.newTopic(QUORUM);
        String classic = rabbit.newTopic();
        channel.exchangeDeclare(name, "topic");
        rig.apply(rabbit.secret()
                + rig.source(name, Flows.with(rabbit.collector(quorum), "bind: {exchange: " + name + "}"), Rig.DESCRIBE)
                + rig.source(classic, rabbit.collector(classic), ""));
        publishUntilItArrives("any.key.at.all");
        eventually().until(() -> channel.consumerCount(classic) == 1);

        channel.queueDelete(classic);

        assertThat(rig.awaitDegraded("Collector", classic, "TopicMissing")).contains("no queue '" + classic + "'");
    }

    @Test
    void aMessageThatIsUnroutableTooLargeOrForAMissingExchangeSpoilsNoOtherOfItsBatch() throws Exception {
        String queue = rabbit.newTopic(QUORUM);
        String entry = "exchange: '${payload.n == 2 ? \"nowhere\" : \"\"}', headers: {note: '${payload.note}'},"
                + " routingKey: '${payload.n == 4 ? \"nobody\" : \"" + queue + "\"}'";
        String executor = Flows.with(rabbit.secure(), entry) + ", retry: {delays: [1h]}";
        rig.apply(rabbit.secret() + Flows.flow(name, Flows.WEBHOOK + ", split: payload", executor, ""));

        post(IntStream.range(0, 12)
                .mapToObj(n -> "{\"n\":%d,\"x\":\"%s\",\"note\":\"%s\"}"
                        .formatted(n, "x".repeat(n == 6 ? 4_200_000 : 0), "x".repeat(n == 8 ? 200_000 : 0)))
                .toList());

        assertThat(rig.awaitEvents(name, "dead", 3))
                .map(event -> event.path("reason").asText())
                .containsExactlyInAnyOrder("Unroutable", "MessageRefused", "MessageRefused");
        rig.awaitEvents(name, "succeeded", 8);
        assertThat(rig.awaitEvents(name, "pending", 1).toString()).contains("TopicMissing");
        assertThat(rabbit.deliveries(queue)).hasSize(8).allSatisfy(delivery -> {
            AMQP.BasicProperties properties = delivery.getProperties();
            assertThat(properties.getDeliveryMode()).isEqualTo(2);
            assertThat(properties.getHeaders().get("Idempotency-Key")).hasToString(properties.getMessageId());
        });
    }

    @Test
    void aRoutingKeyThatTheUserMayNotUseSpoilsNoOther() throws Exception {
        String queue = rabbit.newTopic();
        channel.exchangeDeclare(name, "topic");
        channel.queueBind(queue, name, "#");
        rabbit.evaluate(("rabbit_auth_backend_internal:set_topic_permissions(<<\"test-user\">>, <<\"/\">>, <<\"%s\">>,"
                        + " <<\"^open\">>, <<\".*\">>, <<\"tests\">>)")
                .formatted(name));
        String executor = Flows.with(rabbit.executor(name), "routingKey: '${payload.to}'") + ", retry: {maxRetries: 0}";
        rig.apply(rabbit.secret() + Flows.flow(name, Flows.WEBHOOK + ", split: payload", executor, ""));

        post(List.of("{\"to\":\"open.1\"}", "{\"to\":\"closed\"}", "{\"to\":\"open.2\"}"));

        assertThat(rig.awaitEvents(name, "dead", 1).toString()).contains("AccessDenied");
        rig.awaitEvents(name, "succeeded", 2);
        assertThat(rabbit.read(queue)).map(Published::key).containsOnly("open.1", "open.2");
    }

    @Test
    void aFullQueueIsWaitedFor() throws Exception {
        String topic = rabbit.newTopic(Map.of("x-max-length", 1, "x-overflow", "reject-publish"));
        publish(topic, "", null, "first");
        rig.apply(rabbit.secret() + Rig.sink(name, rabbit, topic, Rig.QUICK_TO_RETRY, ""));

        rig.hermes().post("/hooks/" + name, "{}");

        JsonNode attempt = rig.awaitAttempt(name, "BrokerError");
        assertThat(attempt.path("message").asText()).contains("rejected the message");
        channel.queuePurge(topic);
        rig.awaitEvents(name, "succeeded", 1);
        assertThat(rabbit.read(topic)).map(Published::text).containsExactly("{}");
    }

    @Test
    void aMemoryAlarmIsNamedAndWaitedOutWithoutUsingUpRetries() throws Exception {
        String topic = rabbit.newTopic();
        String settings = ", timeout: 2s, retry: {maxRetries: 0}, circuitBreaker: {probeInterval: 500ms}";
        rig.apply(rabbit.secret() + Rig.sink(name, rabbit, topic, settings, ""));
        rabbit.evaluate("vm_memory_monitor:set_vm_memory_high_watermark(0), rabbit_alarm:get_alarms()");
        try {
            rig.hermes().post("/hooks/" + name, "{}");

            assertThat(rig.awaitFault("Executor", name, "low on memory")).contains("BrokerBlocked");
        } finally {
            rabbit.evaluate("vm_memory_monitor:set_vm_memory_high_watermark(0.4)");
        }

        rig.awaitEvents(name, "succeeded", 1);
    }

    @Test
    void anExecutorThatIsStuckWritingToASilentServerCanBeReplaced() throws Exception {
        String topic = rabbit.newTopic();
        String large = "{\"x\":\"" + "x".repeat(2_000_000) + "\"}";
        String executor = rabbit.executor(topic) + ", retry: {delays: [200ms], maxRetries: 100}, timeout: ";
        String collector = Flows.WEBHOOK + ", split: payload";
        rig.apply(rabbit.secret() + Flows.flow(name, collector, executor + "3s", ""));
        post(List.of(large));
        rig.awaitEvents(name, "succeeded", 1);

        try (var silence = rabbit.silence()) {
            post(Collections.nCopies(6, large));
            eventually()
                    .until(() -> rig.hermes()
                            .api("/events?status=pending&collector=" + name)
                            .path("items")
                            .valueStream()
                            .anyMatch(event -> !event.path("reason").asText().isEmpty()));
            rig.apply(rabbit.secret() + Flows.flow(name, collector, executor + "30s", ""));
        }

        rig.awaitEvents(name, "succeeded", 7);
    }

    @Test
    void aMissingVirtualHostAndARefusedClientCertificateAreNamed() throws Exception {
        String collector = rabbit.collector("any");
        rig.apply(rabbit.secret()
                + rig.source(name, collector.replaceFirst("(:\\d+)\"", "$1/a%2Fb\""), "")
                + rig.source(name + "-anonymous", collector.replaceFirst(", certSecretRef: .*?}.*?}", ""), ""));

        assertThat(rig.awaitDegraded("Collector", name, "AccessDenied")).contains("vhost a/b not found");
        assertThat(rig.awaitDegraded("Collector", name + "-anonymous", "TlsFailed", "BrokerUnreachable"))
                .contains("certificate");
    }

    private AmqpSource source(String queue) {
        var spec = Rules.parse(Yaml.collector("in", rabbit.collector(queue))).collector("in");
        return new AmqpSource(
                "in",
                requireNonNull(spec.orElseThrow().amqp()),
                Manifests.parse("secret", rabbit.secret()).secrets());
    }

    private static List<String> ids(Feed feed) {
        return eventually().until(() -> feed.poll().messages(), found -> !found.isEmpty()).stream()
                .map(Message::givenId)
                .toList();
    }

    private void post(List<String> events) {
        rig.hermes().post("/hooks/" + name, events.toString());
    }

    private void publish(String exchange, String key, @Nullable String id, String body) throws Exception {
        var properties = new AMQP.BasicProperties.Builder().messageId(id).build();
        channel.basicPublish(exchange, key, properties, body.getBytes(UTF_8));
        channel.waitForConfirms();
    }

    private void publishUntilItArrives(String key) {
        eventually().until(() -> {
            publish(name, key, null, "{}");
            return rig.target().requests().stream()
                    .anyMatch(found -> found.text().contains(key));
        });
    }
}

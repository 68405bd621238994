package io.hermes.e2e.brokers;

import static io.hermes.testkit.Endpoints.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.mqtt5.message.publish.Mqtt5Publish;
import io.hermes.connectors.mqtt.MqttSource;
import io.hermes.crds.MqttProtocol;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.event.Json;
import io.hermes.rules.event.Message;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.collect.poll.Batch;
import io.hermes.runtime.collect.poll.Feed;
import io.hermes.runtime.intake.Cursor;
import io.hermes.runtime.net.HostGuard;
import io.hermes.testkit.Yaml;
import io.hermes.testkit.brokers.Flows;
import io.hermes.testkit.brokers.Mosquitto;
import io.hermes.testkit.brokers.Published;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What only MQTT does. */
class MqttTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private Mosquitto mosquitto;
    private String name;
    private String position = "";

    @BeforeEach
    void aName() {
        mosquitto = (Mosquitto) rig.broker(Connector.MQTT);
        name = rig.name("mqtt");
    }

    private String open(MqttProtocol protocol, String fields) {
        return "mqtt: {url: '%s', protocol: %s, %s}".formatted(mosquitto.url(), protocol, fields);
    }

    /** Opens a feed at the position that was last stored, for filters below the test's name. */
    private Feed feed(MqttProtocol protocol, String... filters) throws Exception {
        String topics =
                Json.text(Stream.of(filters).map(filter -> name + "/" + filter).toList());
        var spec = Rules.parse(Yaml.collector(name, open(protocol, "topics: " + topics)))
                .collector(name)
                .orElseThrow();
        return new MqttSource(name, requireNonNull(spec.mqtt()), Secrets.NONE, HostGuard.NONE)
                .open(position, text -> new Cursor("lease", text));
    }

    private List<Message> store(Feed feed) throws Exception {
        Batch batch = feed.poll();
        batch.cursors().forEach(cursor -> position = cursor.value());
        return batch.messages();
    }

    /** Makes the session. The poll outlasts the server's answer. */
    private void subscribe(MqttProtocol protocol, String... filters) throws Exception {
        try (Feed feed = feed(protocol, filters)) {
            assertThat(store(feed)).isEmpty();
        }
    }

    /** The bodies that come before one that says "end". */
    private List<String> takeAll(Feed feed) throws Exception {
        publish("a", "end");
        List<String> all = new ArrayList<>();
        eventually().until(() -> {
            store(feed).forEach(message -> all.add(message.body().asText()));
            feed.acknowledge();
            return all.remove("end");
        });
        return all;
    }

    private void publish(String topic, String... bodies) throws Exception {
        mosquitto.publish(
                name + "/" + topic, Stream.of(bodies).map(Published::of).toList());
    }

    private Mqtt5Publish message(String body, boolean retain) {
        return Mqtt5Publish.builder()
                .topic(name + "/a")
                .qos(MqttQos.AT_LEAST_ONCE)
                .retain(retain)
                .payload(body.getBytes(UTF_8))
                .build();
    }

    @ParameterizedTest
    @EnumSource
    void equalReadingsAreEachStoredOnceAcrossDeathsBeforeAndAfterTheStore(MqttProtocol protocol) throws Exception {
        subscribe(protocol, "a");
        try (Feed learnsThatIdsCountUp = feed(protocol, "a")) {
            eventually().until(() -> takeAll(learnsThatIdsCountUp).isEmpty() && position.contains("\ntrue\n"));
        }
        publish("a", Collections.nCopies(50, "21.5").toArray(String[]::new));
        int stored;
        try (Feed diesBeforeTheStore = feed(protocol, "a")) {
            eventually().until(() -> !diesBeforeTheStore.poll().messages().isEmpty());
        }
        try (Feed diesAfterTheStore = feed(protocol, "a")) {
            stored = eventually().until(() -> store(diesAfterTheStore).size(), count -> count > 0);
        }
        publish("a", "21.5");

        try (Feed feed = feed(protocol, "a")) {
            assertThat(takeAll(feed)).hasSize(51 - stored);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aRetainedMessageIsAnEventOnlyWhenItIsPublished(MqttProtocol protocol) throws Exception {
        mosquitto.publishAll(List.of(message("before", true)));
        subscribe(protocol, "a");
        mosquitto.publishAll(List.of(message("after", true)));

        try (Feed feed = feed(protocol, "a")) {
            assertThat(takeAll(feed)).containsExactly("after");
        }
        try (Feed feed = feed(protocol, "a")) {
            assertThat(takeAll(feed)).isEmpty();
        }
    }

    @Test
    void aFilterThatLeavesTheSpecLeavesTheSession() throws Exception {
        subscribe(MqttProtocol.Mqtt5, "a", "b/#");
        publish("b/1", "queued");
        try (Feed feed = feed(MqttProtocol.Mqtt5, "a")) {
            assertThat(takeAll(feed)).isEmpty();
        }

        publish("b/1", "not subscribed");

        try (Feed feed = feed(MqttProtocol.Mqtt5, "a", "b/#")) {
            assertThat(takeAll(feed)).isEmpty();
        }
    }

    @Test
    void aMessageAboveTheLimitIsKeptWithoutItsBodyAndBlocksNothing() throws Exception {
        subscribe(MqttProtocol.Mqtt5, "a");
        publish("a", "x".repeat(17 << 20), "next");

        try (Feed feed = feed(MqttProtocol.Mqtt5, "a")) {
            assertThat(eventually()
                            .until(() -> store(feed), found -> !found.isEmpty())
                            .get(0)
                            .problem())
                    .contains("16 MiB");
            assertThatThrownBy(feed::acknowledge).hasMessageContaining("16 MiB");
        }

        try (Feed feed = feed(MqttProtocol.Mqtt5, "a")) {
            assertThat(takeAll(feed)).containsExactly("next");
        }
    }

    @Test
    void aSessionThatTheServerLostIsAnAlertAndTheCollectorGoesOn() throws Exception {
        String topic = mosquitto.newTopic();
        rig.apply(mosquitto.secret() + rig.source(name, mosquitto.collector(topic), ""));
        mosquitto.publish(topic, List.of(Published.of("first")));
        rig.target().await(1);

        var cleaner = mosquitto.client(Mosquitto.clientId(topic));
        cleaner.connectWith().cleanStart(true).send().join();

        assertThat(rig.awaitDegraded("Collector", name, "MessagesLost")).contains("lost the session", topic);
        mosquitto.publish(topic, List.of(Published.of("second")));
        assertThat(rig.target().await(2).get(1).text()).isEqualTo("second");
    }

    @ParameterizedTest
    @EnumSource
    void anEventsTextCannotBreakTheConnectionOrReachTheServersTopics(MqttProtocol protocol) throws Exception {
        String topic = mosquitto.newTopic();
        rig.apply(Flows.flow(name, Flows.WEBHOOK + ", split: payload", open(protocol, "topic: '${payload.to}'"), ""));
        var topics = Stream.of("a/#", "a/+/b", "a\nb", "$CONTROL/x", "a/".repeat(300), topic);

        rig.hermes()
                .post(
                        "/hooks/" + name,
                        Json.text(topics.map(to -> Map.of("to", to)).toList()));

        assertThat(rig.awaitEvents(name, "dead", 5))
                .map(event -> event.path("reason").asText())
                .containsOnly("MessageRefused");
        assertThat(Rig.awaitPublished(mosquitto, topic, 1)).hasSize(1);
    }

    @Test
    void aMessageIsRetainedOnRequestAndARefusalInTheAcknowledgementFailsIt() throws Exception {
        String denied = rig.name("denied");
        rig.apply(mosquitto.secret()
                + Flows.flow(name, Flows.WEBHOOK, Flows.with(mosquitto.executor(name), "retain: true"), "")
                + Rig.sink(denied, mosquitto, Mosquitto.FORBIDDEN + "/a", "", ""));

        rig.hermes().post("/hooks/" + name, "{\"on\":true}");
        rig.hermes().post("/hooks/" + denied, "{}");

        rig.awaitAttempt(denied, "AccessDenied");
        rig.awaitEvents(name, "succeeded", 1);
        var late = mosquitto.client(name);
        var retained = new CompletableFuture<Mqtt5Publish>();
        late.connect().join();
        late.subscribeWith()
                .topicFilter(name)
                .callback(retained::complete)
                .send()
                .join();
        assertThat(retained.get(30, SECONDS).getPayloadAsBytes())
                .asString(UTF_8)
                .isEqualTo("{\"on\":true}");
        late.disconnect().join();
    }
}

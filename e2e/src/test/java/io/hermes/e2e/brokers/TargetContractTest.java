package io.hermes.e2e.brokers;

import static io.hermes.e2e.brokers.Connector.Feature.FIXED_TOPICS;
import static io.hermes.e2e.brokers.Connector.Feature.HEADERS;
import static io.hermes.e2e.brokers.Connector.Feature.KEYS;
import static io.hermes.e2e.brokers.Connector.Feature.TARGET;
import static io.hermes.e2e.brokers.Connector.Feature.TLS;
import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.testkit.Programs;
import io.hermes.testkit.Yaml;
import io.hermes.testkit.brokers.Broker;
import io.hermes.testkit.brokers.Flows;
import io.hermes.testkit.brokers.Published;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What every target does, against its real server. {@link OutageTest} adds what holds across a crash. */
class TargetContractTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @ForConnectors(TARGET)
    void itPicksUpAChangedPasswordAndSendsTheBodyUnchanged(Connector connector) throws Exception {
        Broker broker = rig.broker(connector);
        String topic = broker.newTopic();
        String name = rig.name(connector);
        String flow = Flows.flow(name, Flows.WEBHOOK, broker.executor(topic), "");
        String body = "{ \"n\": 1.50, \"to\": \"华东\" }";
        String oldSecret = broker.secret();
        broker.changePassword("second\"pass\\word;" + name);

        rig.apply(oldSecret + flow);
        rig.awaitDegraded("Executor", name, "AuthenticationFailed");
        rig.apply(broker.secret() + flow);
        rig.hermes().post("/hooks/" + name, body);

        rig.awaitEvents(name, "succeeded", 1);
        assertThat(Rig.awaitPublished(broker, topic, 1)).map(Published::text).containsExactly(body);
        rig.awaitDegraded("Executor", name, "");
        assertThat(rig.hermes().log()).doesNotContain("first-password", "second");
    }

    @ForConnectors({TARGET, HEADERS})
    void keysAndHeadersAreSentAndOneBadEventSpoilsNoOther(Connector connector) throws Exception {
        Broker broker = rig.broker(connector);
        String topic = broker.newTopic();
        String name = rig.name(connector);
        rig.apply(broker.secret()
                + Flows.flow(
                        name,
                        Flows.WEBHOOK + ", split: payload, event: {key: 'key-${payload.n % 3}'}",
                        Flows.with(broker.executor("unused"), "headers: {shop: north, n: never}"),
                        "params: {topic: " + topic + ", headers.n: '${100 / payload.n}'}"));

        rig.hermes()
                .post(
                        "/hooks/" + name,
                        IntStream.range(0, 50)
                                .mapToObj(n -> "{\"n\":" + n + "}")
                                .toList()
                                .toString());

        assertThat(rig.awaitEvents(name, "dead", 1).get(0).path("reason").asText())
                .isEqualTo("TemplateFailed");
        assertThat(Rig.awaitPublished(broker, topic, 49)).hasSize(49).allSatisfy(message -> {
            int n = Integer.parseInt(message.text().replaceAll("\\D", ""));
            assertThat(message.key()).isEqualTo(connector.has(KEYS) ? "key-" + n % 3 : null);
            assertThat(message.headers())
                    .containsEntry("shop", "north")
                    .containsEntry("n", Integer.toString(100 / n))
                    .containsEntry("content-type", "application/json")
                    .containsEntry("Hermes-Hops", "1")
                    .containsKeys("Idempotency-Key", "Hermes-Event-Id");
        });
    }

    @ForConnectors({TARGET, FIXED_TOPICS})
    void aMissingTopicIsNamedAndAMessageThatIsRefusedIsDead(Connector connector) throws Exception {
        Broker broker = rig.broker(connector);
        String topic = broker.newTopic();
        String name = rig.name(connector);
        rig.apply(broker.secret()
                + Flows.flow(
                        name,
                        Flows.WEBHOOK,
                        broker.executor("${payload.topic}") + ", timeout: 5s, retry: {delays: [10ms, 10ms]}",
                        ""));

        for (String to : List.of("nowhere", "not a topic", topic)) {
            String filler = "x".repeat(to.equals(topic) ? 4_200_000 : 1);
            rig.hermes().post("/hooks/" + name, "{\"topic\":\"%s\",\"x\":\"%s\"}".formatted(to, filler));
        }

        // A missing topic is named at the first attempt, so its retries need not be waited for.
        eventually()
                .untilAsserted(() -> assertThat(
                                rig.hermes().api("/events?collector=" + name).path("items"))
                        .map(event -> event.path("reason").asText())
                        .containsExactlyInAnyOrder("TopicMissing", "MessageRefused", "MessageRefused"));
        assertThat(rig.hermes().api("/events?status=dead&collector=" + name).path("items"))
                .filteredOn(event -> event.path("reason").asText().equals("MessageRefused"))
                .hasSize(2);
    }

    @ForConnectors({TARGET, TLS})
    void aServerThatIsNotTrustedOrHasAnotherNameIsRefused(Connector connector) throws Exception {
        Broker broker = rig.broker(connector);

        rig.assertTlsIsVerified("Executor", broker, broker.executor("any"), Yaml::executor);
    }

    @ForConnectors(TARGET)
    void anActionsLongerTimeoutOutlastsASilenceThatTheExecutorsDoesNot(Connector connector) throws Exception {
        Broker broker = rig.broker(connector);
        String patient = rig.name(connector);
        String hasty = rig.name(connector);
        String executor =
                broker.executor(broker.newTopic()) + ", timeout: 300ms, batch: {maxSize: 1}, retry: {maxRetries: 0}";
        rig.apply(broker.secret()
                + Flows.flow(patient, Flows.WEBHOOK, executor, "timeout: 2m")
                + Yaml.collector(hasty, Flows.WEBHOOK)
                + Yaml.route(
                        hasty,
                        "match: {collectors: [%s]}, actions: [{name: send, executorRef: {name: %s}}]"
                                .formatted(hasty, patient)));
        rig.hermes().post("/hooks/" + patient, "{}");
        rig.awaitEvents(patient, "succeeded", 1);

        Programs.signal("STOP", broker.pid());
        try {
            rig.hermes().post("/hooks/" + patient, "{}");
            rig.hermes().post("/hooks/" + hasty, "{}");
            rig.awaitEvents(hasty, "dead", 1);
        } finally {
            Programs.signal("CONT", broker.pid());
        }

        assertThat(rig.awaitEvents(patient, "succeeded", 2)).hasSize(2);
    }
}

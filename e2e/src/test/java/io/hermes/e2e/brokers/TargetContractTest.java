package io.hermes.e2e.brokers;

import static io.hermes.e2e.brokers.Connector.Feature.BATCHES;
import static io.hermes.e2e.brokers.Connector.Feature.BYTES;
import static io.hermes.e2e.brokers.Connector.Feature.FIXED_TOPICS;
import static io.hermes.e2e.brokers.Connector.Feature.HEADERS;
import static io.hermes.e2e.brokers.Connector.Feature.KEYS;
import static io.hermes.e2e.brokers.Connector.Feature.PROBES;
import static io.hermes.e2e.brokers.Connector.Feature.TARGET;
import static io.hermes.e2e.brokers.Connector.Feature.TLS;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.testkit.Yaml;
import io.hermes.testkit.brokers.Fault;
import io.hermes.testkit.brokers.Flows;
import io.hermes.testkit.brokers.Peer;
import io.hermes.testkit.brokers.Published;
import io.hermes.testkit.brokers.TargetPeer;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What every target does, against its real peer. {@link OutageTest} adds what holds across a crash. */
public class TargetContractTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @ForConnectors(TARGET)
    void itSaysThatItIsLockedOutAndSendsTheBodyUnchangedOnceItIsLetIn(Connector connector) throws Exception {
        TargetPeer peer = rig.targetOf(connector);
        String topic = peer.newTopic();
        String name = rig.name(connector);
        String flow = Rig.sink(name, peer, topic, Rig.QUICK_TO_RETRY, "");
        String body = "{ \"n\": 1.50, \"to\": \"华东\" }";
        String oldSecret = peer.secret();
        peer.lockOut("second\"pass\\word;" + name);

        rig.apply(oldSecret + flow);
        if (connector.has(PROBES)) {
            rig.awaitDegraded("Executor", name, peer.reason(Fault.LOCKED_OUT));
        }
        rig.hermes().post("/hooks/" + name, body);
        rig.awaitFault("Executor", name, peer.reason(Fault.LOCKED_OUT));
        peer.letIn();
        rig.apply(peer.secret() + flow);

        rig.awaitEvents(name, "succeeded", 1);
        assertThat(Rig.awaitPublished(peer, topic, 1))
                .map(Published::text)
                .containsExactly(connector.has(BYTES) ? body : body.replace(" ", ""));
        rig.awaitDegraded("Executor", name, "");
        assertThat(rig.hermes().log()).doesNotContain("first-password", "second");
    }

    @ForConnectors(TARGET)
    void keysAndHeadersAreSentAndOneBadEventSpoilsNoOther(Connector connector) throws Exception {
        TargetPeer peer = rig.targetOf(connector);
        String topic = peer.newTopic();
        String name = rig.name(connector);
        String chosen = "${payload.n == 0 ? payload.absent : '" + topic + "'}";
        boolean headers = connector.has(HEADERS);
        rig.apply(peer.secret()
                + Flows.flow(
                        name,
                        Flows.WEBHOOK + ", split: payload, event: {key: 'key-${payload.n % 3}'}",
                        headers
                                ? peer.executor("unused", Map.of("shop", "north", "n", "never"))
                                : peer.executor("unused"),
                        peer.action(chosen) + "params: {" + peer.topicParams(chosen)
                                + (headers ? "headers.n: '${payload.n * 2}'}" : "}")));

        rig.hermes()
                .post(
                        "/hooks/" + name,
                        IntStream.range(0, 20)
                                .mapToObj(n -> "{\"n\":" + n + "}")
                                .toList()
                                .toString());

        assertThat(rig.awaitEvents(name, "dead", 1).get(0).path("reason").asText())
                .isEqualTo("TemplateFailed");
        assertThat(Rig.awaitPublished(peer, topic, 19)).hasSize(19).allSatisfy(message -> {
            int n = Integer.parseInt(message.text().replaceAll("\\D", ""));
            assertThat(message.key()).isEqualTo(connector.has(KEYS) ? "key-" + n % 3 : null);
            if (headers) {
                Map<String, String> sent = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
                sent.putAll(message.headers());
                assertThat(sent)
                        .containsEntry("shop", "north")
                        .containsEntry("n", Integer.toString(n * 2))
                        .containsEntry("content-type", "application/json")
                        .containsEntry("Hermes-Hops", "1")
                        .containsKeys("Idempotency-Key", "Hermes-Event-Id");
            }
        });
    }

    @ForConnectors({TARGET, FIXED_TOPICS})
    void aMissingTopicIsNamedAndWaitedForAndAMessageThatIsRefusedIsDead(Connector connector) throws Exception {
        TargetPeer peer = rig.targetOf(connector);
        String topic = peer.newTopic();
        String missing = rig.name(connector);
        String refused = rig.name(connector);
        String settings = ", timeout: 5s, retry: {delays: [1h]}";
        rig.apply(peer.secret()
                + Rig.sink(missing, peer, Peer.NOWHERE, settings, "")
                + Flows.flow(
                        refused,
                        Flows.WEBHOOK,
                        peer.executor("unused") + settings,
                        peer.action("${payload.topic}") + "params: {" + peer.topicParams("${payload.topic}") + "}"));

        rig.hermes().post("/hooks/" + missing, "{}");
        rig.hermes()
                .post("/hooks/" + refused, "{\"topic\":\"%s\",\"x\":\"%s\"}".formatted(topic, "x".repeat(4_200_000)));

        rig.awaitAttempt(missing, peer.reason(Fault.TOPIC_MISSING));
        rig.awaitEvents(missing, "pending", 1);
        assertThat(rig.awaitEvents(refused, "dead", 1).get(0).path("reason").asText())
                .isEqualTo(peer.reason(Fault.REFUSED));
        rig.hermes().post("/hooks/" + refused, "{\"topic\":\"%s\"}".formatted(peer.badTopic()));
        assertThat(rig.awaitEvents(refused, "dead", 2))
                .map(event -> event.path("reason").asText())
                .containsExactlyInAnyOrder(peer.reason(Fault.REFUSED), peer.reason(Fault.BAD_TOPIC));
        assertThat(peer.read(topic)).isEmpty();
    }

    @ForConnectors({TARGET, TLS})
    void aServerThatIsNotTrustedOrHasAnotherNameIsRefused(Connector connector) throws Exception {
        TargetPeer peer = rig.targetOf(connector);

        rig.assertTlsIsVerified(
                peer,
                peer.executor("any"),
                (name, executor) -> Flows.flow(name, Flows.WEBHOOK, executor, peer.action("any")),
                name -> {
                    if (connector.has(PROBES)) {
                        return rig.awaitDegraded("Executor", name, "TlsFailed");
                    }
                    rig.hermes().post("/hooks/" + name, "{}");
                    return rig.awaitAttempt(name, "TlsFailed").path("message").asText();
                });
    }

    @ForConnectors(TARGET)
    void anActionsLongerTimeoutOutlastsASilenceThatTheExecutorsDoesNot(Connector connector) throws Exception {
        TargetPeer peer = rig.targetOf(connector);
        String topic = peer.newTopic();
        String patient = rig.name(connector);
        String hasty = rig.name(connector);
        String settings =
                ", timeout: 300ms, retry: {maxRetries: 0}" + (connector.has(BATCHES) ? ", batch: {maxSize: 1}" : "");
        rig.apply(peer.secret()
                + Rig.sink(patient, peer, topic, settings, "timeout: 2m")
                + Yaml.collector(hasty, Flows.WEBHOOK)
                + Yaml.route(
                        hasty,
                        "match: {collectors: [%s]}, actions: [{name: send, executorRef: {name: %s}, %s}]"
                                .formatted(hasty, patient, peer.action(topic))));
        rig.hermes().post("/hooks/" + patient, "{}");
        rig.awaitEvents(patient, "succeeded", 1);

        try (var silence = peer.silence()) {
            rig.hermes().post("/hooks/" + patient, "{}");
            rig.hermes().post("/hooks/" + hasty, "{}");
            rig.awaitEvents(hasty, "dead", 1);
        }

        assertThat(rig.awaitEvents(patient, "succeeded", 2)).hasSize(2);
    }
}

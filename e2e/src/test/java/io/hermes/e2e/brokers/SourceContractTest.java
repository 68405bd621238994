package io.hermes.e2e.brokers;

import static io.hermes.e2e.brokers.Connector.Feature.FIXED_TOPICS;
import static io.hermes.e2e.brokers.Connector.Feature.HEADERS;
import static io.hermes.e2e.brokers.Connector.Feature.KEYS;
import static io.hermes.e2e.brokers.Connector.Feature.SOURCE;
import static io.hermes.e2e.brokers.Connector.Feature.TLS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.testkit.Target.Request;
import io.hermes.testkit.brokers.Broker;
import io.hermes.testkit.brokers.Flows;
import io.hermes.testkit.brokers.Published;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What every source does, against its real server. {@link OutageTest} adds what holds across a crash. */
class SourceContractTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @ForConnectors(SOURCE)
    void aMessageThatDoesNotParseIsKeptWithItsBytesAndBlocksNothing(Connector connector) throws Exception {
        Broker broker = rig.broker(connector);
        String topic = broker.newTopic();
        String name = rig.name(connector);
        byte[] broken = {'{', 0, (byte) 0xff, '"'};
        broker.publish(
                topic,
                List.of(
                        new Published(broken, "k", Map.of()),
                        new Published("{ \"n\": 1.50 }".getBytes(UTF_8), "k", Map.of())));

        rig.apply(broker.secret()
                + rig.source(name, Flows.with(broker.collector(topic), "contentType: application/json"), ""));

        assertThat(rig.target().await(1)).map(Request::text).containsExactly("{ \"n\": 1.50 }");
        JsonNode kept = rig.awaitEvents(name, "undecodable", 1).get(0);
        assertThat(kept.path("message").asText()).contains("not valid JSON");
        assertThat(rig.storedBody(kept)).isEqualTo(broken);
    }

    @ForConnectors(SOURCE)
    void anEventHasItsMessagesKeyAndHeadersButNoCredentials(Connector connector) throws Exception {
        Broker broker = rig.broker(connector);
        String topic = broker.newTopic();
        Map<String, String> headers = Map.of("Region", "华东", "Authorization", "Bearer abc");
        broker.publish(topic, List.of(new Published("{\"n\":1}".getBytes(UTF_8), "order-7", headers)));

        rig.apply(broker.secret() + rig.source(rig.name(connector), broker.collector(topic), Rig.DESCRIBE));

        JsonNode event = rig.awaitDescribed(1).get(0);
        assertThat(event.path("id").asText()).startsWith(topic + "/");
        assertThat(event.path("type").asText()).isEqualTo(topic);
        assertThat(event.path("key").asText()).isEqualTo(connector.has(KEYS) ? "order-7" : "");
        assertThat(event.at("/payload/n").asInt()).isEqualTo(1);
        assertThat(event.at("/headers/region").asText()).isEqualTo(connector.has(HEADERS) ? "华东" : "");
        assertThat(event.path("headers").has("authorization")).isFalse();
    }

    @ForConnectors(SOURCE)
    void itWaitsForItsSecretAndPicksUpAChangedPassword(Connector connector) throws Exception {
        Broker broker = rig.broker(connector);
        String topic = broker.newTopic();
        String name = rig.name(connector);
        String flow = rig.source(name, broker.collector(topic), "");
        broker.publish(topic, List.of(Published.of("waited")));
        String oldSecret = broker.secret();
        broker.changePassword("second\"pass\\word;" + name);

        rig.apply(flow);
        assertThat(rig.hermes().log()).contains(name + " cannot start");
        rig.apply(oldSecret + flow);
        rig.awaitDegraded("Collector", name, "AuthenticationFailed");
        rig.apply(broker.secret() + flow);

        assertThat(rig.target().await(1)).map(Request::text).containsExactly("waited");
        rig.awaitDegraded("Collector", name, "");
        assertThat(rig.hermes().log()).doesNotContain("first-password", "second");
    }

    @ForConnectors({SOURCE, FIXED_TOPICS})
    void aMissingTopicIsNamed(Connector connector) throws Exception {
        Broker broker = rig.broker(connector);
        String name = rig.name(connector);

        rig.apply(broker.secret() + rig.source(name, broker.collector("nowhere"), ""));

        assertThat(rig.awaitDegraded("Collector", name, "TopicMissing")).contains("nowhere");
    }

    @ForConnectors({SOURCE, TLS})
    void aServerThatIsNotTrustedOrHasAnotherNameIsRefused(Connector connector) throws Exception {
        Broker broker = rig.broker(connector);

        rig.assertTlsIsVerified(
                "Collector", broker, broker.collector("any"), (name, collector) -> rig.source(name, collector, ""));
    }
}

package io.hermes.e2e.brokers;

import static io.hermes.e2e.brokers.Connector.Feature.BYTES;
import static io.hermes.e2e.brokers.Connector.Feature.FIXED_TOPICS;
import static io.hermes.e2e.brokers.Connector.Feature.HEADERS;
import static io.hermes.e2e.brokers.Connector.Feature.KEYS;
import static io.hermes.e2e.brokers.Connector.Feature.SECRET;
import static io.hermes.e2e.brokers.Connector.Feature.SOURCE;
import static io.hermes.e2e.brokers.Connector.Feature.TLS;
import static io.hermes.e2e.brokers.Connector.Feature.UNICODE_HEADERS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.testkit.Target.Request;
import io.hermes.testkit.brokers.Fault;
import io.hermes.testkit.brokers.Peer;
import io.hermes.testkit.brokers.Published;
import io.hermes.testkit.brokers.SourcePeer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What every source does, against its real peer. {@link OutageTest} adds what holds across a crash. */
public class SourceContractTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @ForConnectors(SOURCE)
    void aMessageThatCannotBeReadIsKeptWithItsBytesAndBlocksNothing(Connector connector) throws Exception {
        SourcePeer peer = rig.sourceOf(connector);
        String topic = peer.newTopic();
        String name = rig.name(connector);
        byte[] broken = connector.has(BYTES) ? new byte[] {'{', 0, (byte) 0xff, '"'} : "{\"m\":1}".getBytes(UTF_8);
        peer.publish(
                topic,
                List.of(
                        new Published(broken, "k", Map.of()),
                        new Published("{ \"n\": 1.50 }".getBytes(UTF_8), "k", Map.of())));
        String collector = peer.jsonCollector(topic) + ", event: {key: '${%s.n}'}".formatted(peer.fields());

        rig.apply(peer.secret() + rig.source(name, collector, peer.forward()));

        assertThat(rig.target().await(1)).map(Request::text).containsExactly("{ \"n\": 1.50 }");
        JsonNode kept = rig.awaitEvents(name, "undecodable", 1).get(0);
        if (connector.has(BYTES)) {
            assertThat(kept.path("message").asText()).contains("not valid UTF-8");
            assertThat(rig.storedBody(kept)).isEqualTo(broken);
        } else {
            assertThat(kept.path("message").asText()).contains("no field \"n\"");
            assertThat(rig.storedBody(kept)).asString(UTF_8).contains("\"m\":");
        }
    }

    @ForConnectors(SOURCE)
    void anEventHasItsMessagesKeyAndHeadersButNoCredentials(Connector connector) throws Exception {
        SourcePeer peer = rig.sourceOf(connector);
        String topic = peer.newTopic();
        String region = connector.has(UNICODE_HEADERS) ? "华东" : "east";
        Map<String, String> headers = Map.of("Region", region, "Authorization", "Bearer abc");
        peer.publish(topic, List.of(new Published("{\"n\":1}".getBytes(UTF_8), "order-7", headers)));
        String describe = Rig.DESCRIBE.replace("${payload}", "${" + peer.fields() + "}");

        rig.apply(peer.secret() + rig.source(rig.name(connector), peer.collector(topic), describe));

        JsonNode event = rig.awaitDescribed(1).get(0);
        SourcePeer.Names names = peer.names(topic, connector.has(KEYS) ? "order-7" : "");
        assertThat(event.path("id").asText()).matches(names.id());
        assertThat(event.path("type").asText()).matches(names.type());
        assertThat(event.path("key").asText()).matches(names.key());
        assertThat(event.at("/payload/n").asInt()).isEqualTo(1);
        assertThat(event.at("/headers/region").asText()).isEqualTo(connector.has(HEADERS) ? region : "");
        assertThat(event.path("headers").has("authorization")).isFalse();
    }

    @ForConnectors(SOURCE)
    void itSaysThatItIsLockedOutAndGoesOnOnceItIsLetIn(Connector connector) throws Exception {
        SourcePeer peer = rig.sourceOf(connector);
        String topic = peer.newTopic();
        String name = rig.name(connector);
        String flow = rig.source(name, peer.collector(topic), peer.forward());
        peer.publish(topic, List.of(Published.of("{\"waited\":1}")));
        String oldSecret = peer.secret();
        peer.lockOut("second\"pass\\word;" + name);

        if (connector.has(SECRET)) {
            rig.apply(flow);
            assertThat(rig.awaitDegraded("Collector", name, "NotServing", "SecretUnavailable"))
                    .containsIgnoringCase("secret");
        }
        rig.apply(oldSecret + flow);
        rig.awaitFault("Collector", name, peer.reason(Fault.LOCKED_OUT));
        peer.letIn();
        rig.apply(peer.secret() + flow);

        assertThat(rig.target().await(1)).map(Request::text).containsExactly("{\"waited\":1}");
        // Many refused requests stay a trouble for some minutes, since their senders may not try again.
        if (connector.has(Connector.Feature.CONNECTS)) {
            rig.awaitDegraded("Collector", name, "");
        }
        assertThat(rig.hermes().log()).doesNotContain("first-password", "second");
    }

    @ForConnectors({SOURCE, FIXED_TOPICS})
    void aMissingTopicIsNamed(Connector connector) throws Exception {
        SourcePeer peer = rig.sourceOf(connector);
        String name = rig.name(connector);

        rig.apply(peer.secret() + rig.source(name, peer.collector(Peer.NOWHERE), ""));

        assertThat(rig.awaitDegraded("Collector", name, peer.reason(Fault.TOPIC_MISSING)))
                .containsIgnoringCase(Peer.NOWHERE);
    }

    @ForConnectors({SOURCE, TLS})
    void aServerThatIsNotTrustedOrHasAnotherNameIsRefused(Connector connector) throws Exception {
        SourcePeer peer = rig.sourceOf(connector);

        rig.assertTlsIsVerified(
                peer,
                peer.collector("any"),
                (name, collector) -> rig.source(name, collector, ""),
                name -> rig.awaitDegraded("Collector", name, "TlsFailed"));
    }
}

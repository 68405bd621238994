package io.hermes.e2e.brokers;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.testkit.brokers.Flows;
import io.hermes.testkit.brokers.Published;
import io.hermes.testkit.brokers.RocketMq;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RocketMqTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private RocketMq rocketMq;
    private String topic;
    private String name;

    @BeforeEach
    void makeATopic() {
        rocketMq = (RocketMq) rig.broker(Connector.ROCKETMQ);
        topic = rocketMq.newTopic();
        name = rig.name("rocketmq");
    }

    @Test
    void anExecutorTagsMessagesAndACollectorTakesOnlyItsTags() throws Exception {
        rig.apply(rocketMq.secret()
                + rig.source(
                        rig.name("rocketmq"), Flows.with(rocketMq.collector(topic), "tags: [paid, sent]"), Rig.DESCRIBE)
                + Flows.flow(
                        name,
                        Flows.WEBHOOK + ", split: payload",
                        Flows.with(rocketMq.executor(topic), "tag: '${payload.state}', key: order"),
                        ""));

        rig.hermes().post("/hooks/" + name, "[{\"state\":\"new\"},{\"state\":\"paid\"},{\"state\":\"sent\"}]");

        assertThat(Rig.awaitPublished(rocketMq, topic, 3)).hasSize(3);
        assertThat(rig.awaitDescribed(2))
                .map(event -> event.at("/headers/rocketmq-tag").asText())
                .containsExactlyInAnyOrder("paid", "sent");
    }

    @Test
    void eachResourceHasItsOwnTlsAndAChangedCertificateTakesEffect() throws Exception {
        String collector = rocketMq.collector(topic);
        String secret = rocketMq.secret();
        String stranger = rig.broker(Connector.STREAM).secret().replaceFirst("name: redis-\\d+", "name: own");
        String flows =
                rig.source(name, collector.replace("caSecretRef: {name: rocketmq", "caSecretRef: {name: own"), "")
                        + rig.source(name + "-anonymous", collector.replaceFirst(", certSecretRef: .*?}.*?}", ""), "")
                        + Flows.flow(name + "-secure", Flows.WEBHOOK, rocketMq.executor(topic), "")
                        + Flows.flow(name + "-plain", Flows.WEBHOOK, rocketMq.plain(rocketMq.executor(topic)), "");
        rig.apply(secret + stranger + flows);

        rig.hermes().post("/hooks/" + name + "-secure", "1");
        rig.hermes().post("/hooks/" + name + "-plain", "2");

        assertThat(Rig.awaitPublished(rocketMq, topic, 2)).hasSize(2);
        rig.awaitDegraded("Collector", name, "TlsFailed");
        rig.awaitDegraded("Collector", name + "-anonymous", "TlsFailed");
        rig.apply(secret + secret.replace("name: rocketmq", "name: own") + flows);
        assertThat(rig.target().await(2)).hasSize(2);
    }

    @Test
    void aCollectorThatStopsLeavesItsOffsetsWithTheBroker() throws Exception {
        rocketMq.publish(topic, List.of(Published.of("one"), Published.of("two")));

        rig.apply(rocketMq.secret() + rig.source(name, rocketMq.collector(topic), ""));
        rig.target().await(2);
        rig.apply("");

        eventually().until(() -> rocketMq.committed(topic), committed -> committed == 2);
    }

    @Test
    void eventTextCannotAddAPropertyAndLargeMessagesShareNoBatchThatIsTooLarge() throws Exception {
        rig.apply(rocketMq.secret()
                + Flows.flow(
                        name,
                        Flows.WEBHOOK + ", split: payload",
                        Flows.with(rocketMq.executor(topic), "key: k, headers: {note: '${payload.note}'}"),
                        ""));
        String large = "{\"note\":\"fine\",\"x\":\"" + "x".repeat(1_500_000) + "\"},";

        rig.hermes().post("/hooks/" + name, "[" + large.repeat(3) + "{\"note\":\"x\\u0002DELAY\\u000118\"}]");

        assertThat(rig.awaitEvents(name, "dead", 1).get(0).path("message").asText())
                .contains("the header note holds U+0001 or U+0002");
        assertThat(Rig.awaitPublished(rocketMq, topic, 3)).hasSize(3);
    }
}

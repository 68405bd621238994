package io.hermes.e2e.brokers;

import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.testkit.Project;
import io.hermes.testkit.brokers.Broker;
import io.hermes.testkit.brokers.Flows;
import io.hermes.testkit.brokers.Kafka;
import io.hermes.testkit.brokers.Published;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Runs the example with only its addresses and topics changed. */
class OrdersByRegionTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void ordersReachTheBrokerOfTheirRegionOrItsFallback() throws Exception {
        Kafka kafka = (Kafka) rig.broker(Connector.KAFKA);
        Broker rocketMq = rig.broker(Connector.ROCKETMQ);
        String china = rocketMq.newTopic();
        String standby = kafka.newTopic();
        String europe = kafka.newTopic();
        String rest = kafka.newTopic();
        Path example = Project.root().resolve("examples/orders-by-region");
        rig.apply(Files.readString(example.resolve("secret.yaml"))
                + rocketMq.secret()
                + "---\n"
                + Files.readString(example.resolve("hermes.yaml"))
                        .replace("kafka.messaging.svc:9092", kafka.address())
                        .replaceFirst("rocketmq:\n.*\n.*\n.*", Flows.with(rocketMq.executor(china), "tag: china"))
                        .replace("[1s, 5s]", "[100ms]")
                        .replace("topic: orders-china-standby", "topic: " + standby)
                        .replace("topic: orders-europe", "topic: " + europe)
                        .replace("topic: shop-events", "topic: " + rest));

        assertArrives("cn-east", rocketMq, china);
        assertArrives("eu-west", kafka, europe);
        assertArrives("us-east", kafka, rest);
        rocketMq.kill();
        try {
            assertArrives("cn-north", kafka, standby);
        } finally {
            rocketMq.start();
        }
    }

    private void assertArrives(String region, Broker broker, String topic) {
        String order =
                "{\"id\":\"%s\",\"type\":\"order.created\",\"region\":\"%1$s\",\"customer\":\"c-7\"}".formatted(region);
        rig.hermes().post("/hooks/shop", order, "Authorization", "Bearer replace-this-token");

        // A broker that has just started can miss the send timeout, and then gets the order twice.
        assertThat(Rig.awaitPublished(broker, topic, 1)).map(Published::text).containsOnly(order);
    }
}

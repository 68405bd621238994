package io.hermes.e2e.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.client.Delivery;
import io.hermes.client.HermesAgent;
import io.hermes.client.HermesEvent;
import io.hermes.client.HermesListener;
import io.hermes.testkit.Docs;
import io.hermes.testkit.Yaml;
import io.hermes.testkit.brokers.Broker;
import io.hermes.testkit.brokers.Kafka;
import io.hermes.testkit.brokers.Published;
import io.hermes.testkit.brokers.RocketMq;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** SDK, Hermes, a broker, Hermes, listener. The application is the same for each broker; only the YAML differs. */
class BrokerTripTest {
    private final CompletableFuture<Delivery<Order>> received = new CompletableFuture<>();

    @TempDir
    Path folder;

    @Test
    void throughRocketMq() throws Exception {
        try (Broker broker = new RocketMq()) {
            travelThrough(broker);
        }
    }

    @Test
    void throughKafka() throws Exception {
        try (Broker broker = new Kafka()) {
            travelThrough(broker);
        }
    }

    @HermesListener(queue = "shipping")
    void ship(Delivery<Order> delivery) {
        received.complete(delivery);
    }

    private void travelThrough(Broker broker) throws Exception {
        String topic = broker.newTopic();
        String[] yaml = {
            "---\n" + broker.secret() + "\n",
            Gateway.route("out", "match: {collectors: [apps]}", broker.executor(topic)),
            Yaml.collector(
                    "broker",
                    broker.collector(topic) + ", "
                            + Docs.blocks("sdk.md", "yaml").get(1).strip()),
            Gateway.route(
                    "shipping",
                    "match: {collectors: [broker], eventTypes: [order.paid]}",
                    Gateway.queueSpec("token", "60s"))
        };
        try (Gateway gateway = new Gateway(folder, yaml).start();
                HermesAgent agent = gateway.agent().build()) {
            agent.listen(this);
            Order order = new Order("a", 590518626939830271L);

            agent.send(HermesEvent.of("order.paid", order)
                            .withId("order 7%41é")
                            .withKey("customer-3")
                            .withAttribute("tenant", "é+1"))
                    .orThrow();

            assertThat(received.get(2, TimeUnit.MINUTES))
                    .extracting(
                            Delivery::payload,
                            Delivery::topic,
                            Delivery::key,
                            Delivery::id,
                            Delivery::source,
                            Delivery::attributes)
                    .containsExactly(order, "order.paid", "customer-3", "order 7%41é", "app", Map.of("tenant", "é+1"));
            assertThat(broker.read(topic)).hasSize(1);

            broker.publish(topic, List.of(Published.of("{}")));
            gateway.awaitTrace(topic, "unmatched");
        }
    }
}

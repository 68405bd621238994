package io.hermes.client.test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hermes.client.Delivery;
import io.hermes.client.HermesAgent;
import io.hermes.client.HermesEvent;
import io.hermes.client.HermesListener;
import io.hermes.client.SendResult.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

// Listener methods are called by reflection.
@SuppressWarnings({"UnusedMethod", "UnusedVariable"})
class InMemoryHermesTest {
    record Order(int number) {}

    record Refund(String reason) {}

    private final InMemoryHermes hermes = new InMemoryHermes();
    private final HermesAgent agent = hermes.agent();
    private final List<Object> seen = new ArrayList<>();

    private static List<HermesEvent> orders(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> HermesEvent.of("order.paid", new Order(i)))
                .toList();
    }

    @Test
    void recordsEachWayToSendAndEachIdOnce() {
        HermesEvent event =
                HermesEvent.of("order.paid", new Order(1)).withKey("k").withAttribute("tenant", "é");

        assertThat(agent.send(event).status()).isEqualTo(Status.STORED);
        assertThat(agent.send(event).status()).isEqualTo(Status.DUPLICATE);
        agent.sendAsync("note", "plain é").join().orThrow();
        agent.sendTransactional("json", " [1.0] ");
        agent.send("bytes", new byte[] {0, 1});
        agent.send("number", 5);

        assertThat(hermes.sent())
                .extracting(SentEvent::text)
                .containsExactly("{\"number\":1}", "plain é", " [1.0] ", "\0\1", "5");
        assertThat(hermes.sent())
                .filteredOn(SentEvent::isTransactional)
                .extracting(SentEvent::topic)
                .containsExactly("json");
        assertThat(hermes.sent("order.paid"))
                .singleElement()
                .extracting(SentEvent::id, SentEvent::key, SentEvent::attributes, sent -> sent.payload(Order.class))
                .containsExactly(event.id(), "k", Map.of("tenant", "é"), new Order(1));
    }

    @Test
    void failsSendsOnRequestUntilItIsReset() {
        hermes.answerWith(Status.UNAVAILABLE);
        assertThat(agent.send("order.paid", 1).isSuccess()).isFalse();
        assertThat(agent.troubles()).isNotEmpty();
        assertThat(hermes.sent()).isEmpty();

        hermes.reset();

        assertThat(agent.send("order.paid", 1).isSuccess()).isTrue();
    }

    @Test
    void eachTopicGoesToItsOwnMethodAndAnUnknownOneGoesBack() {
        agent.listen(new Object() {
            @HermesListener(queue = "shop", topic = "order.paid")
            void paid(Order order) {
                seen.add(order);
            }

            @HermesListener(queue = "shop", topic = "refund.*")
            void refunded(Refund refund) {
                seen.add(refund);
            }
        });

        hermes.deliver("shop", "order.paid", new Order(1)).assertAcked();
        hermes.deliver("shop", "refund.made", new Refund("late")).assertAcked();

        assertThat(seen).containsExactly(new Order(1), new Refund("late"));
        assertThat(hermes.deliver("shop", "order.paid", "not JSON").status()).isEqualTo(Settlement.Status.DEAD);
        assertThatThrownBy(hermes.deliver("shop", "order.lost", 1)::assertAcked)
                .hasMessageContaining("NACKED no listener of the queue shop takes the topic order.lost");
    }

    static class Every {
        @HermesListener(queue = "shop")
        void take(Order order) {}
    }

    static class Orders {
        @HermesListener(queue = "shop", topic = "order.*")
        void take(Order order) {}
    }

    static class Paid {
        @HermesListener(
                queue = "shop",
                topic = {"other", "order.paid"})
        void take(Order order) {}
    }

    @Test
    void refusesListenersThatWouldTakeOneEventAndKeepsNoneOfThem() {
        assertThatThrownBy(() -> agent.listenAll(List.of(new Every(), new Every())))
                .hasMessageContaining("both take every topic");
        assertThatThrownBy(() -> agent.listenAll(List.of(new Orders(), new Paid())))
                .hasMessageContaining("Orders.take and Paid.take of the queue shop both take order.paid");
        assertThatNoException().isThrownBy(() -> agent.listenAll(List.of(new Every(), new Paid())));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 17, 49})
    void ofABatchThatThrowsOnlyTheEventAtFaultGoesBack(int bad) {
        agent.listen(new Object() {
            @HermesListener(queue = "shop", batch = true)
            void take(List<Order> orders) {
                if (orders.contains(new Order(bad))) {
                    throw new IllegalStateException("no such article");
                }
                seen.addAll(orders);
            }
        });

        List<Settlement> settled = new ArrayList<>(hermes.deliver("shop", orders(50)));

        assertThat(settled.remove(bad).toString()).contains("NACKED", "no such article");
        settled.forEach(Settlement::assertAcked);
        assertThat(seen).hasSize(49).doesNotHaveDuplicates();
    }

    @Test
    void anEventThatComesForTheThirdTimeComesAlone() {
        agent.listen(new Object() {
            @HermesListener(queue = "shop", batch = true, batchSize = 3)
            void take(List<Order> orders) {
                seen.add(orders.size());
            }
        });
        List<HermesEvent> events = orders(4);

        IntStream.range(0, 3).forEach(attempt -> hermes.deliver("shop", events));

        assertThat(seen).containsExactly(3, 1, 3, 1, 1, 1, 1, 1);
    }

    @Test
    void anInboxRemembersAnEventUntilTheReset() {
        agent.listen(new Object() {
            @HermesListener(queue = "billing/shop", inbox = true)
            void take(Delivery<Order> delivery) {
                seen.add(delivery.attempt());
            }
        });
        HermesEvent event = orders(1).get(0);

        hermes.deliver("billing/shop", event).assertAcked();
        hermes.deliver("billing/shop", event).assertAcked();
        hermes.reset();
        hermes.deliver("billing/shop", event).assertAcked();

        assertThat(seen).containsExactly(1, 1);
    }

    @Test
    void aManualAckShowsWhenItComes() {
        List<Delivery<Order>> held = new ArrayList<>();
        agent.listen(new Object() {
            @HermesListener(queue = "shop", manualAck = true)
            void take(Delivery<Order> delivery) {
                held.add(delivery);
            }
        });

        Settlement settlement = hermes.deliver("shop", orders(1).get(0).withAttribute("tenant", "a"));
        assertThat(settlement.status()).isEqualTo(Settlement.Status.UNSETTLED);
        held.get(0).ack();

        settlement.assertAcked();
        assertThat(held.get(0).attributes()).isEqualTo(Map.of("tenant", "a"));
    }
}

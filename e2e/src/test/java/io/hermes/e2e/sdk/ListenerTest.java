package io.hermes.e2e.sdk;

import static io.hermes.e2e.sdk.Gateway.queue;
import static io.hermes.testkit.Endpoints.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.client.AgentBuilder;
import io.hermes.client.Delivery;
import io.hermes.client.HermesAgent;
import io.hermes.client.HermesEvent;
import io.hermes.client.HermesListener;
import io.hermes.testkit.Postgres;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

// Listener methods are called by reflection.
@SuppressWarnings({"UnusedMethod", "UnusedVariable"})
class ListenerTest {
    private static final Order ORDER = new Order("a", 1200);
    private static final ExecutorService CLOSING = Executors.newCachedThreadPool();

    private static Gateway gateway;

    private final List<Delivery<Order>> seen = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Void> go = new CompletableFuture<>();
    private final HermesAgent agent =
            gateway.agent().queueToken("private", "token-of-another").build();

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        String ordinary = List.of(
                        "throws",
                        "hopeless",
                        "hangs",
                        "mixed",
                        "manual",
                        "closing",
                        "stuck",
                        "keyed",
                        "loop",
                        "window",
                        "poison")
                .stream()
                .map(name -> queue(name, "60s"))
                .reduce("", String::concat);
        String withItsOwnToken =
                Gateway.route("private", "match: {eventTypes: [private]}", Gateway.queueSpec("other", "60s"));
        gateway = new Gateway(
                        folder,
                        ordinary,
                        withItsOwnToken,
                        Gateway.route("shared", "match: {eventTypes: [shared.*]}", Gateway.queueSpec("token", "60s")),
                        queue("dies", "1s"),
                        queue("slow", "2s"))
                .on(Postgres.shared().newDatabase())
                .start();
    }

    /** Closing sees the last pull out, which need not hold up the next test. */
    @AfterEach
    void closeAgent() {
        go.complete(null);
        CLOSING.execute(agent::close);
    }

    @AfterAll
    static void stop() throws InterruptedException {
        CLOSING.shutdown();
        assertThat(CLOSING.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
        gateway.close();
    }

    @Test
    void aListenerGetsTheEventWithItsFactsAndReturningAcks() {
        agent.listen(new Object() {
            @HermesListener(queue = "private")
            void take(Delivery<Order> delivery) {
                seen.add(delivery);
            }
        });
        String traceId = "4bf92f3577b34da6a3ce929d0e0e4736";
        agent.send(HermesEvent.of("private", ORDER)
                .withId("order-7")
                .withKey("customer-3")
                .withAttribute("tenant", "é 1")
                .withAttribute("traceparent", "00-" + traceId + "-00f067aa0ba902b7-01"));

        gateway.awaitTrace("private", "succeeded");
        assertThat(seen)
                .singleElement()
                .extracting(
                        Delivery::payload,
                        Delivery::id,
                        Delivery::topic,
                        Delivery::source,
                        Delivery::key,
                        Delivery::attempt)
                .containsExactly(ORDER, "order-7", "private", "app", "customer-3", 1);
        assertThat(seen.get(0).headers().get("traceparent")).contains(traceId);
        assertThat(seen.get(0).attributes()).isEqualTo(Map.of("tenant", "é 1"));
    }

    @Test
    void listenersOfOneQueueEachGetTheirOwnTopicsWhileAnotherIsBusy() {
        List<String> refunds = new CopyOnWriteArrayList<>();
        agent.listen(new Object() {
            @HermesListener(queue = "shared", topic = "shared.paid")
            void paid(Delivery<Order> delivery) {
                seen.add(delivery);
                go.join();
            }

            @HermesListener(queue = "shared", topic = "shared.refunded")
            void refunded(String reason) {
                refunds.add(reason);
            }
        });
        agent.send("shared.paid", ORDER);
        agent.send("shared.refunded", "late");
        agent.send("shared.unknown", ORDER);

        gateway.awaitTrace("shared.refunded", "succeeded");
        assertThat(gateway.awaitTrace("shared.unknown", "dead").toString()).contains("no listener of the queue shared");
        assertThat(refunds).containsExactly("late");
        assertThat(seen).extracting(Delivery::topic).containsExactly("shared.paid");
    }

    @Test
    void aBatchWaitsToFillAndWhatIsLeftGoesWhenItsTimeIsUp() {
        List<Integer> sizes = new CopyOnWriteArrayList<>();
        agent.listen(new Object() {
            @HermesListener(queue = "window", batch = true, batchSize = 3, batchWait = "3s")
            void take(List<Order> orders) {
                sizes.add(orders.size());
            }
        });
        for (int i = 0; i < 4; i++) {
            agent.send("window", ORDER);
        }

        eventually().untilAsserted(() -> assertThat(sizes).containsExactly(3, 1));
    }

    @Test
    void ofABatchThatThrowsOnlyTheEventAtFaultDies() {
        IntStream.range(0, 50)
                .mapToObj(i -> agent.sendAsync("poison", new Order("o", i)))
                .toList()
                .forEach(CompletableFuture::join);
        agent.listen(new Object() {
            @HermesListener(queue = "poison", batch = true, retryDelay = "1ms")
            void take(List<Order> orders) {
                assertThat(orders).doesNotContain(new Order("o", 13));
            }
        });

        gateway.awaitTrace("poison", "dead");
        eventually()
                .until(() -> gateway.api("/events?type=poison&status=succeeded")
                                .path("items")
                                .size()
                        == 49);
    }

    @Test
    void aListenerThatThrowsIsRetriedLocallyAndThenGetsTheEventAgain() {
        agent.listen(new Object() {
            @HermesListener(queue = "throws", retryDelay = "1ms")
            void take(Delivery<Order> delivery) {
                seen.add(delivery);
                if (delivery.attempt() == 1) {
                    throw new IllegalStateException("the warehouse is shut");
                }
            }
        });
        agent.send("throws", ORDER);

        assertThat(gateway.awaitTrace("throws", "succeeded").toString()).contains("the warehouse is shut");
        assertThat(seen).extracting(Delivery::attempt).containsExactly(1, 1, 1, 2);
        assertThat(seen)
                .extracting(Delivery::idempotencyKey)
                .containsOnly(seen.get(0).idempotencyKey());
    }

    @Test
    void aListenerThatAlwaysThrowsMakesADeadLetterThatCanBeReplayed() {
        agent.listen(new Object() {
            @HermesListener(queue = "hopeless", retries = 0)
            void take(Delivery<Order> delivery) {
                seen.add(delivery);
                if (!go.isDone()) {
                    throw new AssertionError("not even an exception");
                }
            }
        });
        agent.send("hopeless", ORDER);
        assertThat(gateway.awaitTrace("hopeless", "dead").toString()).contains("Nacked", "not even an exception");
        assertThat(seen).hasSize(3);

        go.complete(null);
        gateway.api("/replays", "{\"filter\": {\"type\": \"hopeless\", \"status\": \"dead\"}}");

        gateway.awaitTrace("hopeless", "succeeded");
    }

    @Test
    void aListenerThatHangsAndIgnoresInterruptsGetsTheEventAgain() {
        agent.listen(new Object() {
            @HermesListener(queue = "hangs", timeout = "1s")
            void take(Delivery<Order> delivery) {
                if (delivery.attempt() == 1) {
                    go.join();
                }
            }
        });
        agent.send("hangs", ORDER);

        assertThat(gateway.awaitTrace("hangs", "succeeded").toString()).contains("ListenerTimeout");
    }

    @Test
    void anEventWhoseListenerDiedGoesToTheNextInstance() throws Exception {
        agent.send("dies", ORDER);
        assertThat(Application.run("listen", gateway.url())).containsExactly(ORDER.id());

        agent.listen(new Object() {
            @HermesListener(queue = "dies")
            void take(Delivery<Order> delivery) {
                seen.add(delivery);
            }
        });

        gateway.awaitTrace("dies", "succeeded");
        assertThat(seen).extracting(Delivery::attempt).containsExactly(2);
    }

    @Test
    void aSlowListenerKeepsItsEventPastTheAckTimeout() {
        agent.listen(new Object() {
            @HermesListener(queue = "slow", concurrency = 2)
            void take(Delivery<Order> delivery) {
                seen.add(delivery);
                go.join();
            }
        });
        agent.send("slow", ORDER);

        eventually().during(Duration.ofMillis(3500)).until(() -> seen.size() == 1);
        go.complete(null);

        gateway.awaitTrace("slow", "succeeded");
        assertThat(seen).hasSize(1);
    }

    @Test
    void anUndeserializableEventBecomesADeadLetterWithItsBytesAndTheRestOfItsBatchGoesOn() {
        agent.send("mixed", ORDER);
        agent.send("mixed", "{\"cents\": \"a dozen\"}".getBytes(UTF_8));
        agent.send("mixed", new Order("b", 2));
        List<List<Order>> batches = new CopyOnWriteArrayList<>();

        agent.listen(new Object() {
            @HermesListener(queue = "mixed", batch = true)
            void take(List<Order> orders) {
                batches.add(orders);
            }
        });

        assertThat(gateway.awaitTrace("mixed", "dead").toString())
                .contains("Undeserializable", "cannot be read as", "{\\\"cents\\\": \\\"a dozen\\\"}");
        eventually()
                .until(() -> gateway.api("/events?type=mixed&status=succeeded")
                                .path("items")
                                .size()
                        == 2);
        assertThat(batches)
                .singleElement()
                .satisfies(batch -> assertThat(batch).containsExactlyInAnyOrder(ORDER, new Order("b", 2)));
    }

    @Test
    void withManualAckOnlyTheApplicationSettles() throws InterruptedException {
        BlockingQueue<Delivery<Order>> work = new LinkedBlockingQueue<>();
        agent.listen(new Object() {
            @HermesListener(queue = "manual", manualAck = true, concurrency = 8)
            void take(Delivery<Order> delivery) {
                work.add(delivery);
            }
        });

        agent.send("manual", ORDER);
        work.take().nack("not yet");
        work.take().ack();
        assertThat(gateway.awaitTrace("manual", "succeeded").toString()).contains("not yet");

        agent.send("manual", ORDER);
        work.take().reject("no such customer");
        assertThat(gateway.awaitTrace("manual", "dead").toString()).contains("Rejected", "no such customer");
        assertThat(work).isEmpty();
    }

    @Test
    void eventsOfOneKeyComeInOrderThoughSomeFailAtFirst() {
        List<Long> done = new CopyOnWriteArrayList<>();
        agent.listen(new Object() {
            @HermesListener(queue = "keyed", concurrency = 8, retries = 0)
            void take(Delivery<Order> delivery) {
                if (delivery.payload().cents() % 7 == 0 && delivery.attempt() == 1) {
                    delivery.nack("once more");
                } else {
                    done.add(delivery.payload().cents());
                }
            }
        });

        IntStream.range(0, 30)
                .forEach(i ->
                        agent.send(HermesEvent.of("keyed", new Order("a", i)).withKey("k" + i % 2)));

        eventually().until(() -> done.size() == 30);
        assertThat(done.stream().filter(cents -> cents % 2 == 0)).isSorted();
        assertThat(done.stream().filter(cents -> cents % 2 == 1)).isSorted();
    }

    @Test
    void aLoopThroughTheApplicationIsStopped() {
        agent.listen(new Object() {
            @HermesListener(queue = "loop")
            void take(Delivery<Order> delivery) {
                agent.send(HermesEvent.of("loop", delivery.payload()).causedBy(delivery));
            }
        });
        agent.send("loop", ORDER);

        assertThat(gateway.awaitTrace("loop", "undecodable").toString()).contains("hops");
    }

    @Test
    void closingLetsARunningListenerFinishAndAck() {
        CompletableFuture<Void> closed = closeWhileRunning(gateway.agent(), "closing", new Object() {
            @HermesListener(queue = "closing")
            void take(Delivery<Order> delivery) {
                seen.add(delivery);
                go.join();
            }
        });

        eventually().during(Duration.ofMillis(300)).until(() -> !closed.isDone());
        go.complete(null);
        closed.join();

        assertThat(gateway.api("/events?type=closing").at("/items/0/status").asText())
                .isEqualTo("succeeded");
    }

    @Test
    void closingGivesBackWhatDoesNotFinishInTime() {
        closeWhileRunning(gateway.agent().closeTimeout(Duration.ZERO), "stuck", new Object() {
                    @HermesListener(queue = "stuck")
                    void take(Delivery<Order> delivery) {
                        seen.add(delivery);
                        go.join();
                    }
                })
                .join();

        assertThat(gateway.awaitTrace("stuck", "pending").toString()).contains("when the agent closed");
    }

    private CompletableFuture<Void> closeWhileRunning(AgentBuilder builder, String topic, Object listener) {
        HermesAgent own = builder.build();
        own.listen(listener);
        own.send(topic, ORDER);
        eventually().until(() -> !seen.isEmpty());
        return CompletableFuture.runAsync(own::close, CLOSING);
    }
}

package io.hermes.e2e.sdk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hermes.client.HermesAgent;
import io.hermes.client.HermesEvent;
import io.hermes.client.SendResult;
import io.hermes.client.SendResult.Status;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.Link;
import io.hermes.testkit.Ports;
import io.hermes.testkit.Target;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SendTest {
    private static Target target;
    private static Gateway gateway;
    private static HermesAgent agent;

    record Payment(long id, BigDecimal amount, Instant at) {}

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        target = new Target();
        gateway = new Gateway(
                        folder,
                        Gateway.ordersTo(target.url()),
                        Gateway.route(
                                "down",
                                "match: {eventTypes: [down]}, respondAfter: Delivered",
                                "http: {url: 'http://127.0.0.1:" + Ports.free() + "'}"),
                        Gateway.route("up", "match: {eventTypes: [up]}, respondAfter: Delivered", "emit: {}"),
                        Gateway.route(
                                "large", "match: {eventTypes: [text], expression: 'payload.cents > 100'}", "emit: {}"))
                .start();
        agent = gateway.agent().build();
    }

    @AfterAll
    static void stop() {
        agent.close();
        gateway.close();
        target.close();
    }

    @Test
    void objectsTextAndBytesArriveAsTheyWereSent() {
        var payment = new Payment(590518626939830271L, new BigDecimal("1.10"), Instant.EPOCH);
        byte[] binary = {0, -1, '"', -128};

        assertThat(arrival(agent.send("order.paid", payment)).text())
                .isEqualTo("{\"id\":590518626939830271,\"amount\":1.10,\"at\":\"1970-01-01T00:00:00Z\"}");
        assertThat(arrival(agent.send("order.paid", "naïve \"text\"\n")).body())
                .isEqualTo("naïve \"text\"\n".getBytes(UTF_8));
        assertThat(arrival(agent.send("order.paid", binary)).body()).isEqualTo(binary);
    }

    @Test
    void textAndBytesThatHoldJsonAreMatchedByFieldAndKeepTheirBytes() {
        String json = " {\"cents\": 1.0e3, \"to\": \"é\"}\n";

        assertThat(agent.send("text", json).status()).isEqualTo(Status.STORED);
        assertThat(agent.send("text", json.getBytes(UTF_8)).status()).isEqualTo(Status.STORED);
        assertThat(arrival(agent.send("order.paid", json)).text()).isEqualTo(json);
    }

    @Test
    void sendTellsDeliveredFromPending() {
        try (HermesAgent hurried =
                gateway.agent().timeout(Duration.ofMillis(2400)).build()) {
            SendResult pending = hurried.send("down", 1).orThrow();

            assertThat(pending.isDelivered()).isFalse();
            assertThat(pending.message()).contains("pending");
            assertThat(agent.send("up", 1).isDelivered()).isTrue();
            assertThat(agent.send("order.paid", 1).isDelivered()).isFalse();
        }
    }

    @Test
    void aBatchDoesNotWaitForARouteWhoseTargetIsDown() {
        var slow = agent.sendAsync("down", 1);
        var other = agent.sendAsync("order.paid", 1);

        assertThat(slow.join().status()).isEqualTo(Status.STORED);
        assertThat(other.join().status()).isEqualTo(Status.STORED);
    }

    @Test
    void anIdThatHadNoRouteStillHasNoneWhenItIsSentAgain() {
        HermesEvent event = HermesEvent.of("nobody.cares", 1);

        assertThat(agent.send(event).status()).isEqualTo(Status.NO_ROUTE);
        assertThat(agent.send(event).status()).isEqualTo(Status.NO_ROUTE);
        assertThat(agent.sendAsync(event).join().status()).isEqualTo(Status.NO_ROUTE);
    }

    @Test
    void troublesNameAWrongTokenAndAreNoneWhenAllIsWell() {
        try (HermesAgent stranger = gateway.agent().token("wrong").build()) {
            assertThat(stranger.troubles()).singleElement().asString().contains("401");
            assertThat(agent.troubles()).isEmpty();
        }
    }

    @Test
    void aTopicWithoutARouteFailsAndSaysSo() {
        SendResult result = agent.send("ordr.paid", new Order("a", 1));

        assertThat(result.isSuccess()).isFalse();
        assertThatThrownBy(result::orThrow).hasMessageContainingAll("NO_ROUTE", "No route", "ordr.paid");
        assertThat(agent.sendAsync("ordr.sent", 1).join().status()).isEqualTo(Status.NO_ROUTE);
        gateway.awaitTrace("ordr.paid", "unmatched");
    }

    @Test
    void anIdIsStoredOnce() {
        HermesEvent event = HermesEvent.of("order.paid", new Order("a", 1))
                .withId("order-7")
                .withKey("customer-3");

        assertThat(agent.send(event).status()).isEqualTo(Status.STORED);
        assertThat(agent.send(event).status()).isEqualTo(Status.DUPLICATE);
    }

    @Test
    void aLostAnswerIsAskedForAgainAndTheEventStoredOnce() throws IOException {
        try (Link link = new Link(gateway.port());
                HermesAgent behindLink = gateway.agent()
                        .endpoints("http://127.0.0.1:" + link.port())
                        .retryFor(Duration.ofMinutes(1))
                        .build()) {
            link.loseAnswer(answer -> answer.contains("accepted"));

            SendResult result = behindLink.send("order.retried", 1);

            assertThat(result.status()).isEqualTo(Status.DUPLICATE);
            gateway.awaitTrace("order.retried", "succeeded");
        }
    }

    @Test
    void aWrongTokenOrPathIsDeniedWithTheCause() {
        try (HermesAgent wrongToken = gateway.agent().token("wrong").build();
                HermesAgent wrongPath = gateway.agent().path("/hooks/absent").build()) {
            assertThatThrownBy(wrongToken.send("order.paid", 1)::orThrow).hasMessageContainingAll("DENIED", "401");
            assertThatThrownBy(wrongPath.sendAsync("order.paid", 1).join()::orThrow)
                    .hasMessageContainingAll("DENIED", "/hooks/absent");
        }
    }

    @Test
    void anEventThatIsTooLargeFailsAloneAndTheRestOfItsBatchKeepsItsOrder() {
        List<CompletableFuture<SendResult>> results;
        try (HermesAgent patient =
                gateway.agent().batchWait(Duration.ofHours(1)).build()) {
            results = IntStream.range(0, 20)
                    .mapToObj(i -> HermesEvent.of("order.batched", i == 7 ? "x".repeat(70_000) : i)
                            .withKey("one"))
                    .map(patient::sendAsync)
                    .toList();
        }

        List<String> stored = results.stream()
                .map(CompletableFuture::join)
                .filter(SendResult::isSuccess)
                .map(SendResult::id)
                .toList();
        assertThat(stored).hasSize(19);
        assertThatThrownBy(results.get(7).join()::orThrow).hasMessageContainingAll("REFUSED", "65536 bytes");
        Endpoints.eventually()
                .untilAsserted(() -> assertThat(target.requests().stream()
                                .map(Target.Request::eventId)
                                .filter(stored::contains))
                        .containsExactlyElementsOf(stored));
    }

    @Test
    void aClosedAgentRefusesToSend() {
        HermesAgent closed = gateway.agent().build();
        closed.close();

        assertThatThrownBy(() -> closed.sendAsync("order.paid", 1).join()).hasMessage("The agent is closed");
    }

    private static Target.Request arrival(SendResult result) {
        String id = result.orThrow().id();
        return Endpoints.eventually()
                .until(
                        () -> target.requests().stream()
                                .filter(request -> request.eventId().equals(id))
                                .toList(),
                        found -> !found.isEmpty())
                .get(0);
    }
}

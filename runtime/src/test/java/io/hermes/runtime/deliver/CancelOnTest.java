package io.hermes.runtime.deliver;

import static io.hermes.testkit.Endpoints.eventually;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.util.concurrent.Uninterruptibles;
import io.hermes.rules.engine.DeliveryFilter;
import io.hermes.runtime.EngineTest;
import io.hermes.runtime.TestRuntime;
import io.hermes.runtime.store.Deliveries;
import io.hermes.runtime.store.Retention;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.Statements;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class CancelOnTest extends EngineTest {
    private static final Duration TIMEOUT = Duration.ofMinutes(30);

    private String release(String cancelOn) {
        return out("")
                + Yaml.route(
                        "release",
                        "match: {collectors: [in], eventTypes: [created]}, " + cancelOn
                                + " actions: [{name: send, executorRef: {name: out}, delay: 30m}]");
    }

    private String release() {
        return release("cancelOn: {key: '${payload.order}', otherKey: '${payload.of}', eventTypes: [paid]},");
    }

    private String create(String order) {
        return send(order, "'type': 'created'", "'order': '" + order + "'");
    }

    private String pay(String order) {
        return send("pay-" + order, "'type': 'paid'", "'of': '" + order + "'");
    }

    private JsonNode trace(String id) {
        return hermes.api("/events/" + id);
    }

    private List<UUID> ref(String id) {
        return List.of(UUID.fromString(trace(id).path("ref").asText()));
    }

    private String status(String id) {
        return trace(id).path("status").asText();
    }

    @Test
    void aTimeoutFiresUnlessItsPaymentComesAfterItOrJustBefore() {
        start(release());
        pay("long-before");
        clock.advance(Duration.ofMillis(1));
        pay("before");
        clock.advance(Duration.ofMinutes(10));
        List.of("long-before", "before", "after", "never").forEach(this::create);
        assertThat(pay("after")).isEqualTo("accepted");

        assertThat(trace("never").path("why").asText())
                .isEqualTo(
                        "Action send of route release is delayed until 2027-01-01T00:40:00Z. An event of type paid with its key cancels it.");
        assertThat(trace("after").path("why").asText())
                .isEqualTo("Action send of route release was cancelled by the event pay-after of type paid.");
        assertThat(trace("before").at("/deliveries/0/cancelledBy").asText())
                .isEqualTo(ref("pay-before").get(0).toString());
        assertThat(trace("pay-after").path("why").asText()).contains("only cancels", "route release");
        assertThat(hermes.api("/events/pay-after/today").path("differences")).isEmpty();
        advance(TIMEOUT);
        assertThat(calls()).containsExactlyInAnyOrder("out:long-before", "out:never");
        assertThat(List.of(hermes.count("unmatched"), hermes.count("cancelled"), hermes.count("succeeded")))
                .containsExactly(0L, 2L, 5L);

        // A person's replay overrules the payment, but not the next one. Replaying a payment does nothing.
        assertThat(hermes.hermes()
                        .manualChanges()
                        .replay(ref("pay-after"), DeliveryFilter.ALL)
                        .changed())
                .isZero();
        target.answer(400);
        assertThat(replay("cancelled", DeliveryFilter.UNFINISHED)).isEqualTo(2);
        hermes.awaitCount("dead", 2);
        assertThat(pay("after")).isEqualTo("duplicate");
        assertThat(status("after")).isEqualTo("dead");
        send("again", "'type': 'paid'", "'of': 'after'");
        assertThat(List.of(status("after"), status("before"))).containsExactly("cancelled", "dead");

        assertThat(send("no-key", "'type': 'created'")).isEqualTo("accepted");
        assertThat(trace("no-key").at("/attempts/0/message").asText()).startsWith("cancelOn.key: payload.order");
        assertThat(status("no-key")).isEqualTo("dead");
        assertThat(send("no-other-key", "'type': 'paid'")).isEqualTo("unmatched");
        assertThat(trace("no-other-key").at("/problems/0").asText()).startsWith("route release, cancelOn.otherKey");
    }

    @Test
    void theNewestSupersedesWhatWaitsAndWhatIsBeingSent() {
        var answer = new CountDownLatch(1);
        target.answer(request -> {
            Uninterruptibles.awaitUninterruptibly(answer);
            return Target.Answer.of(200);
        });
        start(out("") + Yaml.http("deploy", target, "") + Yaml.route("build", """
                match: {collectors: [in]}, ordering: {key: '${payload.branch}'}, cancelOn: {key: '${payload.branch}', eventTypes: [test]},
                actions: [{name: build, executorRef: {name: out}}, {name: deploy, executorRef: {name: deploy}}]"""));
        send("first", "'branch': 'main'");
        eventually().until(() -> calls().size() == 1);
        send("second", "'branch': 'main'");
        send("third", "'branch': 'main'");
        answer.countDown();

        hermes.awaitCount("succeeded", 1);
        assertThat(calls()).containsExactly("out:first", "out:third", "deploy:third");
        assertThat(trace("first").path("why").asText()).endsWith("cancelled by the event second of type test.");
        assertThat(hermes.count("cancelled")).isEqualTo(2);
    }

    @Test
    void anEditAnErasureAndRetentionEachHaveTheirEffect() {
        start(release(""));
        List.of("rerouted", "left").forEach(this::create);
        apply(release(
                "cancelOn: {key: '${payload.order}', otherKey: '${payload.of}', eventTypes: [paid], lookBack: 9d},"));
        List.of("rerouted", "left", "erased", "late").forEach(this::pay);
        assertThat(hermes.count("pending")).as("they arrived without a key").isEqualTo(2);
        hermes.hermes().manualChanges().reroute(ref("rerouted"), false);
        assertThat(List.of(status("rerouted"), status("left"))).containsExactly("cancelled", "pending");

        hermes.hermes().manualChanges().erase(ref("pay-erased"), "a test");
        create("erased");
        advance(TIMEOUT);
        assertThat(calls()).containsExactlyInAnyOrder("out:left", "out:erased");

        advance(Duration.ofDays(8));
        sweep();
        assertThat(hermes.count("succeeded"))
                .as("payments within their lookBack")
                .isEqualTo(3);
        create("late");
        assertThat(status("late")).isEqualTo("cancelled");
        advance(Duration.ofDays(8));
        sweep();
        assertThat(rows()).isZero();
    }

    private long groupsRunning() {
        return deliveries().stream()
                .filter(delivery -> delivery.origin().gathered())
                .count();
    }

    @Test
    void aCancelledMemberLeavesAnOpenGroupAndEndsOneThatHasStarted() {
        start(release(
                        "gather: {maxSize: 9, atMost: 1m}, cancelOn: {key: '${payload.order}', otherKey: '${payload.of}', eventTypes: [paid]},")
                .replace("delay: 30m", "delay: 30m, body: {text: '${events.map(e, e.event_id)}'}"));
        List.of("a", "b", "c").forEach(this::create);
        pay("c");
        advance(Duration.ofMinutes(1));
        eventually().until(() -> groupsRunning() == 1);
        advance(TIMEOUT);
        hermes.awaitCount("succeeded", 3);

        List.of("d", "e", "f").forEach(this::create);
        advance(Duration.ofMinutes(1));
        eventually().until(() -> groupsRunning() == 1);
        pay("d");
        hermes.awaitCount("cancelled", 4);
        assertThat(trace("d").path("why").asText()).endsWith("cancelled by the event pay-d of type paid.");
        for (String other : List.of("e", "f")) {
            assertThat(trace(other).path("why").asText())
                    .contains("cancelled with its group, because another member was");
        }
        advance(TIMEOUT);
        assertThat(target.requests()).extracting(Target.Request::text).containsExactly("[\"a\",\"b\"]");
    }

    private void sweep() {
        new Retention(hermes.hermes().database(), clock, () -> Duration.ofDays(7)).sweep();
    }

    private long rows() {
        Statement count = new Statements(EngineTest.class, "tests.sql").get("cancel-keys");
        return hermes.hermes()
                .database()
                .read(sql ->
                        sql.first(count, Params.none(), row -> row.getLong(1)).orElseThrow());
    }

    @Test
    void oneEventCancelsMoreThanItsTransactionHolds() {
        start(Yaml.collector("many", "webhook: {verify: {type: None}}, split: payload, event: {type: created}")
                + release("cancelOn: {key: '${payload.order}', eventTypes: [paid], collectors: [in]},")
                        .replace("collectors: [in], eventTypes", "collectors: [many], eventTypes"));
        for (int i = 0; i < 3; i++) {
            hermes.post(
                    "/hooks/many", Collections.nCopies(700, "{\"order\": 1}").toString());
        }
        send("paid", "'type': 'paid'", "'order': 1");
        // The rest come due before they are cancelled.
        clock.advance(TIMEOUT);
        var deliveries = new Deliveries(hermes.hermes().database(), clock);
        deliveries.releaseDue(0, 2100);
        var room = new Deliveries.Room(100, bytes -> true, Long.MAX_VALUE);
        assertThat(deliveries
                        .claim(new Deliveries.Wanted("out", Deliveries.Pick.NEXT, Deliveries.Mark.HEAD, room, TIMEOUT))
                        .leases())
                .isEmpty();
        hermes.awaitCount("cancelled", 2100);
        assertThat(calls()).isEmpty();
    }

    @Test
    void anOrderAndItsPaymentRaceOnTwoPods() throws Exception {
        start(release());
        try (TestRuntime other = store == TestRuntime.Store.POSTGRES
                ? new TestRuntime(folder.resolve("other"))
                        .on(hermes.jdbcUrl())
                        .clock(clock)
                        .start(Yaml.OPEN_COLLECTOR + release())
                : null) {
            for (int i = 0; i < 100; i++) {
                String payment = "{\"id\": \"pay-%d\", \"type\": \"paid\", \"of\": \"%d\"}".formatted(i, i);
                var paying = CompletableFuture.supplyAsync(
                        () -> requireNonNullElse(other, hermes).post("/hooks/in", payment));
                create(String.valueOf(i));
                assertThat(paying.get().statusCode()).isEqualTo(200);
            }
        }
        assertThat(hermes.count("cancelled")).isEqualTo(100);
    }
}

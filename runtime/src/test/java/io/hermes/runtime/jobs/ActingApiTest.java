package io.hermes.runtime.jobs;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.State;
import io.hermes.runtime.EngineTest;
import io.hermes.runtime.deliver.PullQueues;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.history.History;
import io.hermes.runtime.store.Counters;
import io.hermes.runtime.store.sql.Database;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a job is bound to, what it counts, and what an abort puts back. */
class ActingApiTest extends EngineTest {
    private static final String ORDERED = Yaml.route(
            "all", "match: {collectors: [in]}, ordering: {key: k}, actions: [{name: send, executorRef: {name: out}}]");
    private static final String CHAIN = Yaml.route(
            "all",
            "match: {collectors: [in]}, actions: [{name: a, executorRef: {name: out}},"
                    + " {name: b, executorRef: {name: next}, body: {text: '${steps.a.output}'}}]");

    private JsonNode post(String path, String order) {
        return hermes.api(path, order.replace('\'', '"'));
    }

    private String start(String path, String order) {
        return "/jobs/" + post(path, order).required("id").asText();
    }

    /** Counts to the end, and gives the order that confirms it. */
    private String select(String path, String filter, int expected) {
        String order = "{'dryRun': true, 'keep': true, 'filter': " + filter;
        JsonNode part = post(path, order + "}");
        int count = part.required("count").asInt();
        while (part.hasNonNull("next")) {
            part = post(path, order + ", 'cursor': " + part.get("next") + "}");
            count += part.required("count").asInt();
        }
        assertThat(count).isEqualTo(expected);
        return "{'rate': 10000, 'selection': " + part.get("selection") + "}";
    }

    /** Waits for a job's end, and gives its outcomes. Only a job of several steps needs the clock to move. */
    private Map<String, Integer> outcomes(String job) {
        JsonNode ended = eventually()
                .pollInterval(Duration.ofMillis(20))
                .until(
                        () -> {
                            clock.advance(Duration.ofMillis(5));
                            return hermes.api(job);
                        },
                        found -> !found.path("state").asText().equals("running")
                                && found.path("waiting").asInt() == 0);
        return ended.path("outcomes")
                .valueStream()
                .collect(Collectors.toMap(
                        each -> each.path("outcome").asText(),
                        each -> each.path("count").asInt()));
    }

    private Map<String, Integer> abortOnceWaiting(String job, int waiting) {
        eventually().until(() -> hermes.api(job).path("waiting").asInt() == waiting);
        assertThat(hermes.api(job).path("state").asText()).isEqualTo("running");
        assertThat(hermes.api(job + "/abort", "").path("state").asText()).isEqualTo("aborted");
        return outcomes(job);
    }

    /** The deliveries, apart from what only says who may change them. */
    private Set<Delivery> standing() {
        return deliveries().stream().map(each -> each.withFence(0).shared()).collect(Collectors.toSet());
    }

    private void sendAll(int from, int until) {
        IntStream.range(from, until).forEach(i -> send("e" + i));
    }

    @Test
    void aSelectionOfSeveralPagesBindsEachKindOfJob() {
        start(TO_OUT + out("suspend: true"));
        sendAll(0, 520);
        String cancel = select("/cancellations", "{'collector': 'in'}", 520);
        String erase = select("/erasures", "{'collector': 'in'}", 520);
        sendAll(520, 525);

        String job = start("/cancellations", cancel);
        assertThat(start("/cancellations", cancel)).as("confirmed twice").isEqualTo(job);
        assertThat(outcomes(job)).isEqualTo(Map.of("cancelled", 520));
        assertThat(outcomes(start("/erasures", erase))).isEqualTo(Map.of("erased", 520));

        assertThat(hermes.count("pending")).isEqualTo(5);
        JsonNode page = hermes.api(job + "/events?limit=500");
        assertThat(page.path("items")).hasSize(500);
        assertThat(hermes.api(job + "/events?cursor=" + page.path("next").asText())
                        .path("items"))
                .hasSize(20);
    }

    @Test
    void aSelectionExpiresAndIsRemoved() {
        start(TO_OUT + out("suspend: true"));
        send("a");
        String cancel = select("/cancellations", "{'id': 'a'}", 1);
        assertThat(post("/replays", cancel).path("status").asInt()).isEqualTo(400);

        clock.advance(Selections.CONFIRM_WITHIN);

        assertThat(post("/cancellations", cancel).path("status").asInt()).isEqualTo(410);
        Database database = hermes.hermes().database();
        var selections =
                new Selections(database, new History(database, new Counters(database), () -> Rules.NONE), clock);
        selections.sweep();
        assertThat(selections.sweep()).isFalse();
    }

    @Test
    void ofTwoReplaysThatSawTheSameStateOnlyTheFirstApplies() {
        target.answer(422);
        start(TO_OUT + out(""));
        send("a");
        hermes.awaitCount("dead", 1);

        for (String outcome : List.of("dead", "delivered", "resent")) {
            String one = select("/replays", "{'id': 'a'}", 1);
            String other = select("/replays", "{'id': 'a'}", 1);
            assertThat(outcomes(start("/replays", one))).isEqualTo(Map.of(outcome, 1));
            assertThat(outcomes(start("/replays", other)))
                    .isEqualTo(Map.of(outcome.equals("dead") ? "changed_since" : "already_succeeded", 1));
            target.answer(200);
        }

        assertThat(calls()).hasSize(4);
    }

    @Test
    void aCancellationStillAppliesToWhatHasDiedSinceItWasCounted() {
        target.answer(422);
        start(TO_OUT + out("suspend: true"));
        send("a");
        String cancel = select("/cancellations", "{'id': 'a'}", 1);
        apply(TO_OUT + out(""));
        hermes.awaitCount("dead", 1);

        assertThat(outcomes(start("/cancellations", cancel))).isEqualTo(Map.of("cancelled", 1));
    }

    @Test
    void anAbortLeavesADeadLetterWithItsKeyItsPlaceAndItsChainsAnswers() {
        target.answer(request ->
                request.uri().getPath().equals("/out") ? Target.Answer.of(200, "A-17") : Target.Answer.of(500));
        String route = CHAIN.replace("actions:", "ordering: {key: k}, actions:");
        start(route + out("") + Yaml.http("next", target, "retry: {maxRetries: 0}"));
        sendAll(0, 2);
        hermes.awaitCount("dead", 1);
        apply(route + out("") + Yaml.http("next", target, "suspend: true"));
        Set<Delivery> before = standing();

        assertThat(abortOnceWaiting(start("/replays", "{'filter': {}}"), 1)).isEqualTo(Map.of("put_back", 1));
        assertThat(standing()).isEqualTo(before);

        target.answer(200);
        apply(route + out("") + Yaml.http("next", target, ""));
        assertThat(outcomes(start("/replays", "{'filter': {}}"))).isEqualTo(Map.of("delivered", 1));
        hermes.awaitCount("succeeded", 2);
        assertThat(calls()).containsExactly("out:e0", "next:e0", "next:e0", "out:e1", "next:e1");
        assertThat(keys().get(2)).isEqualTo(keys().get(1));
        assertThat(target.requests().get(2).text()).isEqualTo("A-17");
    }

    @Test
    void anAbortStopsTheRetriesOfWhatFailedAgain() {
        target.answer(422);
        start(TO_OUT + out("retry: {delays: [1h]}"));
        send("a");
        hermes.awaitCount("dead", 1);
        target.answer(500);
        String job = start("/replays", "{'filter': {}}");
        target.await(2);
        awaitRest();

        assertThat(abortOnceWaiting(job, 1)).isEqualTo(Map.of("put_back", 1));

        assertThat(hermes.api("/events/a").path("why").asText()).contains("HTTP 500 from out after 2 attempts");
    }

    @Test
    void anAbortedRerouteLeavesEventsUnmatchedOrStrandedAsTheyWere() {
        String old = ORDERED.replace("name: all", "name: old").replace("[in]", "[in], eventTypes: [test]");
        start(old + out("suspend: true"));
        sendAll(0, 3);
        send("stray", "'type': 'other'");
        apply(ORDERED + out("suspend: true"));
        eventually().until(() -> deliveries().stream().anyMatch(each -> each.state() == State.PARKED));
        Function<Delivery, Object> essence = each -> List.of(each.task(), each.idempotencyKey(), each.order());
        List<Object> before = deliveries().stream().map(essence).toList();

        String job = start("/replays", "{'filter': {'collector': 'in'}, 'reroute': true}");

        assertThat(abortOnceWaiting(job, 4)).isEqualTo(Map.of("put_back", 4));
        assertThat(deliveries().stream().map(essence)).containsExactlyInAnyOrderElementsOf(before);
        assertThat(hermes.api("/events/stray").path("status").asText()).isEqualTo("unmatched");
        assertThat(hermes.api("/events?route=old").path("items")).hasSize(3);
        assertThat(hermes.count("pending")).isEqualTo(3);
        assertThat(hermes.count("succeeded")).isZero();
    }

    @Test
    void anAbortTakesBackWhatALaneHoldsForItsNextBatch() {
        target.answer(422);
        start(TO_OUT + out(""));
        sendAll(0, 3);
        hermes.awaitCount("dead", 3);
        apply(TO_OUT + out("batch: {maxSize: 10, maxWait: 1h}"));
        Set<Delivery> before = standing();
        String job = start("/replays", "{'filter': {}}");
        eventually().until(() -> deliveries().stream().allMatch(each -> each.state() == State.LEASED));

        assertThat(abortOnceWaiting(job, 3)).isEqualTo(Map.of("put_back", 3));
        assertThat(standing()).isEqualTo(before);
    }

    @Test
    void anAbortedResendLeavesTheEventSucceeded() {
        start(TO_OUT + out(""));
        send("a");
        hermes.awaitCount("succeeded", 1);
        apply(TO_OUT + out("suspend: true"));

        assertThat(abortOnceWaiting(start("/replays", "{'filter': {'id': 'a'}}"), 1))
                .isEqualTo(Map.of("put_back", 1));
        assertThat(hermes.count("succeeded")).isOne();
    }

    @Test
    void whatAFallbackDeliveredIsSentToTheFirstExecutorAfterAll() {
        failOn("out", 422);
        start(TO_OUT.replace("{name: out}", "{name: out}, fallback: {executorRef: {name: spare}}")
                + out("")
                + Yaml.http("spare", target, ""));
        send("diverted");
        hermes.awaitCount("succeeded", 1);
        target.answer(200);
        send("direct");
        hermes.awaitCount("succeeded", 2);
        target.forget();

        String order = select("/replays", "{'executor': 'spare', 'status': 'succeeded'}", 1);

        assertThat(outcomes(start("/replays", order))).isEqualTo(Map.of("resent", 1));
        assertThat(calls()).containsExactly("out:diverted");
    }

    @Test
    void aCancelledCallOutlastsItsFirstLeaseAndItsChainStopsAfterIt() {
        var answer = new CountDownLatch(1);
        target.answer(request -> {
            answer.await();
            return Target.Answer.of(200, "A-17");
        });
        start(CHAIN.replace("actions:", "ordering: {key: k}, actions:")
                + out("timeout: 1h")
                + Yaml.http("next", target, ""));
        sendAll(0, 2);
        target.await(1);

        assertThat(outcomes(start("/cancellations", "{'filter': {'id': 'e0'}}")))
                .isEqualTo(Map.of("cancelled_during_call", 1));
        assertThat(outcomes(start("/replays", "{'filter': {'id': 'e0'}}"))).isEqualTo(Map.of("call_under_way", 1));
        for (int i = 0; i < 4; i++) {
            clock.advance(Duration.ofSeconds(5));
            hermes.hermes().dispatcher().catchUp();
            eventually()
                    .until(() -> deliveries().stream()
                            .anyMatch(each -> each.awaitsCall() && each.dueAt() == clock.millis() + 15_000));
        }
        assertThat(calls()).containsExactly("out:e0");

        answer.countDown();
        hermes.awaitCount("succeeded", 1);
        assertThat(hermes.api("/events/e0").path("why").asText()).isEqualTo("Action b of route all was cancelled.");
        outcomes(start("/replays", "{'filter': {'id': 'e0'}}"));
        assertThat(calls()).containsExactly("out:e0", "out:e1", "next:e1", "next:e0");
        assertThat(target.requests().get(3).text()).isEqualTo("A-17");
    }

    @Test
    void aCancelledMessageOfAQueueSucceedsWithItsAckOrElseFreesItsKeyAtItsTimeout() {
        start(ORDERED
                + Yaml.secret("apps", "k", "a-token-of-a-consumer")
                + Yaml.executor("out", "queue: {ackTimeout: 1m, tokenSecretRefs: [{name: apps, key: k}]}"));
        sendAll(0, 3);
        PullQueues queues = hermes.hermes().dispatcher().queues();
        Supplier<PullQueues.Pulled> pull =
                () -> queues.pull("out", 10, Duration.ofSeconds(60)).join().get(0);

        String receipt = pull.get().receipt();
        outcomes(start("/cancellations", "{'filter': {'id': 'e0'}}"));
        assertThat(queues.pull("out", 10, Duration.ZERO).join()).isEmpty();
        queues.settle("out", Map.of(receipt, Outcome.succeeded())).join();
        hermes.awaitCount("succeeded", 1);

        assertThat(pull.get().call().event().id()).isEqualTo("e1");
        outcomes(start("/cancellations", "{'filter': {'id': 'e1'}}"));
        clock.advance(Duration.ofMinutes(1));
        assertThat(pull.get().call().event().id()).isEqualTo("e2");
        assertThat(hermes.count("cancelled")).isOne();
    }

    @Test
    void aConsumerGetsNothingOfAJobOnceItsAbortIsAnswered() {
        start(TO_OUT
                + Yaml.secret("apps", "k", "a-token-of-a-consumer")
                + Yaml.executor("out", "queue: {tokenSecretRefs: [{name: apps, key: k}]}"));
        sendAll(0, 3);
        outcomes(start("/cancellations", "{'filter': {'collector': 'in'}}"));
        PullQueues queues = hermes.hermes().dispatcher().queues();
        String job = start("/replays", "{'filter': {'status': 'cancelled'}}");
        eventually().until(() -> hermes.api(job).path("waiting").asInt() == 3);

        hermes.api(job + "/abort", "");

        assertThat(deliveries()).hasSize(3).noneMatch(each -> each.state().isPending());
        assertThat(queues.pull("out", 10, Duration.ZERO).join()).isEmpty();
        assertThat(outcomes(job)).isEqualTo(Map.of("put_back", 3));
        send("later");
        assertThat(queues.pull("out", 10, Duration.ofSeconds(60)).join())
                .map(pulled -> pulled.call().event().id())
                .containsExactly("later");
    }

    @Test
    void noJobKeepsTheTextThatItSearchedFor() {
        start(TO_OUT + out("suspend: true"));
        send("a", "'mail': 'ann@example.org'");
        String cancel = start("/cancellations", "{'filter': {'find': 'ann@example.org'}}");
        assertThat(outcomes(cancel)).isEqualTo(Map.of("cancelled", 1));
        String replay =
                select("/replays", "{'status': 'cancelled', 'field': '$.payload.mail', 'value': 'ann@example.org'}", 1);
        assertThat(abortOnceWaiting(start("/replays", replay), 1)).isEqualTo(Map.of("put_back", 1));

        String job = start("/erasures", select("/erasures", "{'contains': 'ann@example.org'}", 1));

        assertThat(outcomes(job)).isEqualTo(Map.of("erased", 1));
        assertThat(hermes.api("/jobs").toString()).doesNotContain("ann@");
    }
}

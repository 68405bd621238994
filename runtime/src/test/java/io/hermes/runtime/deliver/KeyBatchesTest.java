package io.hermes.runtime.deliver;

import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.rules.engine.DeliveryFilter;
import io.hermes.runtime.EngineTest;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** With {@code batch} and {@code ordering}, the waiting events of a key share a call. */
class KeyBatchesTest extends EngineTest {
    private static final String SEND = "{name: send, executorRef: {name: out}, body: {json: '${payload.id}'}}";

    private String rules(String executor, String onDead, String actions) {
        return Yaml.executor("out", "http: {url: '" + target.url() + "/${payload.to}'}, " + executor)
                + Yaml.route(
                        "all",
                        "match: {collectors: [in]}, ordering: {key: k, onDead: %s}, actions: [%s]"
                                .formatted(onDead, actions));
    }

    /** Each event is named by a letter, and goes to the path at the same position; at a dash, the URL's template fails. */
    private void deliverBacklog(String onDead, String actions, String paths) {
        String batch = "batch: {maxSize: 4, maxWait: 1m}";
        start(rules(batch + ", suspend: true", onDead, actions));
        for (int i = 0; i < paths.length(); i++) {
            String to = paths.charAt(i) == '-' ? "'other': 1" : "'to': '" + paths.charAt(i) + "'";
            send(Character.toString('a' + i), to);
        }
        clock.advance(Duration.ofMinutes(1));
        apply(rules(batch, onDead, actions));
    }

    private List<String> batches() {
        return target.requests().stream().map(KeyBatchesTest::events).toList();
    }

    private static String events(Target.Request request) {
        try {
            return Endpoints.JSON
                    .readTree(request.body())
                    .valueStream()
                    .map(item -> item.path("body").asText())
                    .collect(Collectors.joining());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void eventsThatArriveWhileTheFirstWaitsFillItsBatch() {
        start(rules("batch: {maxSize: 3, maxWait: 1h}", "Block", SEND));

        List.of("a", "b", "c", "d", "e", "f").forEach(id -> send(id, "'to': 'x'"));

        hermes.awaitCount("succeeded", 6);
        assertThat(batches()).containsExactly("abc", "def");
    }

    @Test
    void aChainTakesOneEventAtATimeAndDoesNotWaitAgainAtEachTurn() {
        deliverBacklog("Block", SEND + ", " + SEND.replace("name: send", "name: again"), "xxx");

        hermes.awaitCount("succeeded", 3);
        assertThat(batches()).containsExactly("a", "a", "b", "b", "c", "c");
    }

    @Test
    void nothingIsSentPastAnEventOfTheBatchThatWillBeRetried() {
        failOn("y", 500);
        deliverBacklog("Continue", SEND, "xxyxx");
        awaitRest();
        assertThat(batches()).containsExactly("ab", "c");

        target.answer(200);
        advance(Duration.ofSeconds(10));

        assertThat(String.join("", batches())).isEqualTo("abccde");
        assertThat(hermes.count("succeeded")).isEqualTo(5);
    }

    @Test
    void aRefusedBatchIsHalvedUntilTheBadEventBlocksItsKey() {
        target.answer(request -> Target.Answer.of(events(request).contains("c") ? 400 : 200));
        deliverBacklog("Block", SEND, "xxxxx");
        awaitRest();

        assertThat(batches()).containsExactly("abcd", "ab", "cd", "c");
        assertThat(hermes.count("dead")).isOne();
        assertThat(hermes.count("pending")).isEqualTo(2);
    }

    @Test
    void anEventThatCannotBeSentBlocksTheRestOfItsBatchUnlessItsKeyGoesOn() {
        deliverBacklog("Block", SEND, "x-xx-x");
        awaitRest();
        assertThat(batches()).containsExactly("a");

        apply(rules("batch: {maxSize: 4, maxWait: 1m}", "Continue", SEND));
        hermes.hermes().manualChanges().cancel(refs("dead"), DeliveryFilter.UNFINISHED, "test");
        awaitRest();

        assertThat(batches()).containsExactly("a", "cdf");
    }

    @Test
    void aFollowerThatIsCancelledDuringItsCallHasSucceededIfTheTargetTookIt() {
        var answer = new CountDownLatch(1);
        target.answer(request -> {
            answer.await();
            return Target.Answer.of(200);
        });
        deliverBacklog("Block", SEND, "xxx");
        target.await(1);

        hermes.hermes().manualChanges().cancel(ref("b"), DeliveryFilter.UNFINISHED, "test");
        assertThat(hermes.count("cancelled")).isOne();
        answer.countDown();

        hermes.awaitCount("succeeded", 3);
        assertThat(batches()).containsExactly("abc");
    }

    @Test
    void aFollowerThatIsCancelledBeforeItsCallIsNotSentAndAnErasedOneLeavesNoAnswer() {
        var answer = new CountDownLatch(1);
        target.answer(request -> {
            answer.await();
            return Target.Answer.of(200, "about all of " + events(request));
        });
        start(rules("batch: {maxSize: 3, maxWait: 1h}", "Block", SEND));
        List.of("a", "b").forEach(id -> send(id, "'to': 'x'"));
        ManualChanges manual = hermes.hermes().manualChanges();
        manual.awaitLanes(); // By now the lane holds both.
        manual.cancel(ref("b"), DeliveryFilter.UNFINISHED, "test");
        manual.awaitLanes();
        List.of("c", "d").forEach(id -> send(id, "'to': 'x'"));
        target.await(1);
        manual.erase(ref("c"), "test");
        answer.countDown();
        hermes.awaitCount("succeeded", 3);
        assertThat(batches()).containsExactly("acd");
        for (String id : List.of("a", "c", "d")) {
            assertThat(hermes.api("/events/" + id).toString()).doesNotContain("about all of");
        }
    }

    @Test
    void anEventThatCancelsTheFirstOfAWaitingBatchFreesItsKey() {
        start(rules("batch: {maxSize: 2, maxWait: 1h}", "Block", SEND)
                .replace("ordering:", "cancelOn: {key: '${payload.line}', eventTypes: ['*']}, ordering:"));
        send("a", "'to': 'x'", "'line': 1");
        send("b", "'to': 'x'", "'line': 1");
        send("c", "'to': 'x'", "'line': 2");

        hermes.awaitCount("succeeded", 2);
        assertThat(batches()).containsExactly("bc");
    }

    private List<UUID> ref(String id) {
        return List.of(UUID.fromString(hermes.api("/events/" + id).path("ref").asText()));
    }
}

package io.hermes.runtime.jobs;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.rules.engine.Attempt;
import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.DeliveryFilter;
import io.hermes.rules.engine.Reads;
import io.hermes.rules.engine.Run;
import io.hermes.rules.event.Body;
import io.hermes.runtime.StoredBytes;
import io.hermes.runtime.TestRuntime;
import io.hermes.runtime.intake.GroupCommit;
import io.hermes.runtime.intake.Rereader;
import io.hermes.runtime.store.Deliveries;
import io.hermes.runtime.store.Entry;
import io.hermes.runtime.store.EventLog;
import io.hermes.runtime.store.Fixtures;
import io.hermes.runtime.store.Handover;
import io.hermes.runtime.store.Lease;
import io.hermes.runtime.store.Refs;
import io.hermes.runtime.store.Retention;
import io.hermes.runtime.store.Runs;
import io.hermes.runtime.store.StoredEvent;
import io.hermes.runtime.store.UndecodableEvents;
import io.hermes.runtime.store.sql.Database;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What could have been made from an erased event goes with it, and what could not stays. */
class ErasureByProvenanceTest extends ErasingTest {
    private static final String EMIT = Yaml.executor("emit", "emit: {}");
    private static final String PICK = "${envelope.items[0].note}";

    private static String action(String name, String executor, String template) {
        return "{name: %s, executorRef: {name: %s}, body: {json: {v: '%s'}}}".formatted(name, executor, template);
    }

    private static String route(String name, String collector, String... actions) {
        return Yaml.route(
                name, "match: {collectors: [" + collector + "]}, actions: [" + String.join(", ", actions) + "]");
    }

    private String http(String name, String more) {
        return Yaml.http(name, target, more);
    }

    private String batch(String name) {
        return http(name, "batch: {maxSize: 2, maxWait: 1m}");
    }

    private List<String> childrenErased(String id) {
        return hermes.api("/events/" + id).path("children").findValuesAsText("erased");
    }

    private void awaitAt(String executor, int count) {
        eventually()
                .until(() -> deliveries().stream()
                                .filter(each -> each.executor().equals(executor))
                                .count()
                        == count);
    }

    private CountDownLatch holdAnswers(int status) {
        var go = new CountDownLatch(1);
        target.answer(request -> {
            go.await();
            return Target.Answer.of(status, request.text());
        });
        return go;
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 422})
    void aSiblingsAttemptLosesWhatTheTargetEchoed(int status) throws Exception {
        holdAnswers(status).countDown();
        hermes.start(splitting("payload.items") + WHOLE_ENVELOPE + out(""));
        post(ANN, BOB);
        hermes.awaitCount(status == 200 ? "succeeded" : "dead", 2);

        erase("ann");

        assertThat(hermes.api("/events/bob").path("attempts")).hasSize(1);
        assertGone();
    }

    @Test
    void soDoesOneThatEndsAfterTheErasure() throws Exception {
        CountDownLatch go = holdAnswers(200);
        hermes.start(splitting("payload.items")
                + route("all", "in", action("first", "echo", PICK), action("second", "out", "${payload.id}"))
                + http("echo", "")
                + out(""));
        post(ANN, BOB);
        target.await(2);

        erase("ann");
        go.countDown();

        hermes.awaitCount("succeeded", 1);
        assertGone();
    }

    @Test
    void soDoesAConsumersRefusal() throws Exception {
        hermes.start(splitting("payload.items")
                + WHOLE_ENVELOPE
                + Yaml.secret("q", "t", "token-of-the-consumer")
                + Yaml.executor("out", "queue: {tokenSecretRefs: [{name: q, key: t}]}"));
        post(ANN, BOB);
        String[] login = {"Authorization", "Bearer token-of-the-consumer"};
        var receipts = Endpoints.json(hermes.post("/queues/out", "{\"max\": 2}", login))
                .findValues("receipt");
        assertThat(receipts).hasSize(2);

        erase("ann");
        hermes.post(
                "/queues/out/nack",
                "{\"receipts\": " + receipts + ", \"dead\": true, \"message\": \"" + MARK + "\"}",
                login);

        hermes.awaitCount("dead", 1);
        assertGone();
    }

    @Test
    void aSiblingsChainLosesOnlyTheAnswersThatCanHoldTheElementAndAReplayAsksAgain() throws Exception {
        String rules = splitting("payload.items")
                + route(
                        "all",
                        "in",
                        action("own", "echo", "${payload.id} of ${envelope.shop}"),
                        action("all", "echo", "${envelope.items}"),
                        action("again", "echo", "${steps.all.output.v}"),
                        action("use-own", "held", "${steps.own.output.v}"),
                        action("use-all", "out", "${steps.again.output.v}"))
                + http("echo", "")
                + out("");
        hermes.start(rules + http("held", "suspend: true"));
        post(ANN, BOB);
        awaitAt("held", 2);

        erase("ann");
        assertThat(StoredBytes.find(MARK, StoredBytes.ofRows(hermes.jdbcUrl()))).isEmpty();
        hermes.apply(rules + http("held", ""));
        hermes.awaitCount("dead", 1);
        assertThat(hermes.api("/events/bob").toString()).contains("a replay then asks for it again");
        replay("dead", DeliveryFilter.UNFINISHED);

        hermes.awaitCount("succeeded", 1);
        String rest = "{\"v\":[null,{\"id\":\"bob\"}]}";
        assertThat(target.requests().stream().skip(6).map(Target.Request::text))
                .containsExactly("{\"v\":\"bob of s1\"}", rest, rest, rest);
        assertThat(keys()).doesNotHaveDuplicates();
        assertGone();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ${envelope}                                     | true
            ${envelope.items[0].note.lowerAscii()}          | true
            ${envelope.items.map(i, i.?note.orValue(""))}   | true
            ${events[0].envelope.items[0].note}             | true
            ${envelope.shop}                                | false
            ${envelope.?shop.orValue("").upperAscii()}      | false
            ${payload}                                      | false
            """)
    void aSiblingsChildGoesIfItsActionReadTheElements(String template, String erased) throws Exception {
        hermes.start(splitting("payload.items") + EMIT + route("all", "in", action("a", "emit", template)));
        post(ANN, BOB);
        hermes.awaitCount("succeeded", 2);
        // What the action read then counts, whatever it reads now.
        hermes.apply(splitting("payload.items"));

        erase("ann");

        assertThat(childrenErased("bob")).containsExactly(erased);
        assertGone();
    }

    @Test
    void aPendingChildThatGoesSaysWhyAndIsEmittedAnewByAReplay() throws Exception {
        String rules = splitting("payload.items")
                + EMIT
                + route("all", "in", action("a", "emit", "${envelope.items}"))
                + TO_OUT.replace("[in]", "[emit]").replace("name: all", "name: onward");
        hermes.start(rules + out("suspend: true"));
        post(ANN, BOB);
        hermes.awaitCount("succeeded", 2);

        erase("ann");
        String child = hermes.api("/events/bob").at("/children/0/ref").asText();
        assertThat(hermes.api("/events/" + child).toString()).contains("may hold an erased event's content");
        hermes.apply(rules + out(""));
        job(hermes, "/replays", "'id': 'bob', 'status': 'succeeded'");
        assertThat(target.await(1).get(0).text()).isEqualTo("{\"v\":[null,{\"id\":\"bob\"}]}");
        erase("bob");

        assertGone();
    }

    private String pickingFromABatch() {
        return EMIT
                + batch("batch")
                + route(
                        "all",
                        "in",
                        "{name: first, executorRef: {name: batch}}",
                        action("picks", "emit", "${steps.first.output.map(e, e.body.?note.orValue(\"\"))}"),
                        action("own", "emit", "${steps.first.status} for ${event_id}"));
    }

    @Test
    void aNeighboursChildGoesIfItsActionReadTheBatchsAnswer() throws Exception {
        start(pickingFromABatch());
        send("ann", PRIVATE);
        send("bob");
        hermes.awaitCount("succeeded", 2);
        assertThat(hermes.api("/events/bob").path("children").findValuesAsText("ref"))
                .anyMatch(child -> hermes.api("/events/" + child).toString().contains(MARK));

        erase("ann");

        assertThat(childrenErased("bob")).containsExactlyInAnyOrder("true", "false");
        assertGone();
    }

    @Test
    void aSiblingTakesTheElementIntoABatchOfStrangers() throws Exception {
        hermes.start(splitting("payload.items")
                + Yaml.route(
                        "all",
                        "match: {collectors: [in], expression: 'payload.id != \"ann\"'}, actions: ["
                                + action("first", "batch", "${envelope}") + ", "
                                + action("second", "emit", "${steps.first.output[0]}${steps.first.output[1]}") + "]")
                + batch("batch")
                + EMIT);
        post(ANN, BOB);
        post("{\"id\": \"cy\"}");
        hermes.awaitCount("succeeded", 2);

        erase("ann");

        assertThat(childrenErased("cy")).containsExactly("true");
        assertGone();
    }

    @Test
    void anErasedRepeatLeavesItsSiblingsChildren() throws Exception {
        hermes.start(Yaml.collector(
                        "in",
                        "webhook: {verify: {type: None}}, split: payload.items, event: {id: '${payload.id}', key: '${payload.?k}'}")
                + EMIT
                + route("all", "in", action("a", "emit", "${envelope.items}")));
        post("{\"id\": \"ann\"}");
        post(ANN.replace("}", ", \"k\": \"hers\"}"), BOB);
        hermes.awaitCount("succeeded", 2);
        clock.advance(Duration.ofSeconds(1));

        job(hermes, "/erasures", "'key': 'hers'");

        assertGone();
    }

    private void passRetention() {
        clock.advance(Duration.ofDays(8));
        // A parent is let go one sweep after its last child.
        for (int i = 0; i < 4; i++) {
            new Retention(hermes.hermes().database(), clock, () -> Duration.ofDays(7)).sweep();
        }
    }

    @Test
    void retentionKeepsTheWayToDescendantsForAsLongAsTheyStay() throws Exception {
        target.answer(422);
        hermes.start(splitting("payload.items")
                + EMIT
                + Yaml.executor("again", "emit: {}")
                + out("")
                + route("one", "in", action("a", "emit", PICK))
                + route("two", "emit", action("a", "again", "${payload.v}"))
                + route("three", "again", action("a", "out", "${payload.v}")));
        post(ANN, BOB);
        hermes.awaitCount("dead", 2);
        hermes.awaitCount("succeeded", 4);
        passRetention();

        erase("ann");

        assertThat(StoredBytes.find(MARK, StoredBytes.ofRows(hermes.jdbcUrl()))).isEmpty();
        passRetention();
        assertThat(hermes.api("/events?collector=in").path("items")).isEmpty();
        assertThat(StoredBytes.ofRows(hermes.jdbcUrl())).doesNotContain(Reads.ELEMENTS);
    }

    @Test
    void retentionKeepsASiblingThatCarriedAnElementIntoABatchWhoseAnswerStays() throws Exception {
        target.answer(request -> Target.Answer.of(request.text().contains("last") ? 422 : 200, request.text()));
        hermes.start(splitting("payload.items")
                + Yaml.route(
                        "held",
                        "match: {collectors: [in], expression: 'payload.id == \"ann\"'}, actions: ["
                                + action("a", "out", "last") + "]")
                + Yaml.route(
                        "all",
                        "match: {collectors: [in], expression: 'payload.id != \"ann\"'}, actions: ["
                                + action("first", "batch", "${envelope}") + ", "
                                + action("second", "out", "${payload.id == \"cy\" ? \"last\" : \"\"}") + "]")
                + batch("batch")
                + out(""));
        post(ANN, BOB);
        post("{\"id\": \"cy\"}");
        hermes.awaitCount("dead", 2);
        hermes.awaitCount("succeeded", 1);
        passRetention();

        erase("ann");

        assertThat(StoredBytes.find(MARK, StoredBytes.ofRows(hermes.jdbcUrl()))).isEmpty();
        passRetention();
        assertThat(hermes.api("/events?collector=in").findValuesAsText("id")).containsExactly("cy");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/replays", "/cancellations"})
    void theAuditRecordDoesNotKeepAnAnswerThatAJobWasChosenBy(String path) throws Exception {
        holdAnswers(422).countDown();
        hermes.start(splitting("payload.items") + TO_OUT + out(""));
        post(ANN);
        hermes.awaitCount("dead", 1);
        String message = hermes.api("/events/ann").at("/attempts/0/message").toString();
        assertThat(message).contains(MARK);
        assertThat(job(hermes, path, "'message': " + message).path("changed").asInt())
                .isOne();

        erase("ann");

        assertGone();
    }

    /** Stores a child of Bob's as an emit action does that began before the erasure. */
    private void emitLate(Reads reads) {
        Entry child = Fixtures.entry(
                Fixtures.event("child", clock.instant()).withContent(Map.of(), Map.of(), Body.text(MARK), null),
                UnaryOperator.identity(),
                Fixtures.SHIP);
        var stored = new StoredEvent(child.ref(), child.event(), child.stored().flow(), List.of(), ref("bob"), null);
        new EventLog(hermes.hermes().database(), clock, hermes.hermes().dispatcher())
                .append(List.of(new Entry(stored, true, child.deliveries()).madeFrom(reads)), List.of());
        assertThat(hermes.api("/events/child").toString())
                .contains("\"erased\":true", "\"status\":\"cancelled\"", "may hold an erased event's content");
    }

    private Reads readsOfBob() {
        UUID bob = ref("bob");
        Delivery delivery = deliveries().stream()
                .filter(each -> each.event().equals(bob))
                .findFirst()
                .orElseThrow();
        Lease lease = new Deliveries(hermes.hermes().database(), clock)
                .load(List.of(delivery))
                .get(0);
        return Reads.of(
                lease.delivery(),
                lease.event(),
                hermes.hermes().dispatcher().rules().rules());
    }

    @Test
    void aRunThatEndsAfterTheErasureLosesItsLog() throws Exception {
        hermes.start(splitting("payload.items") + WHOLE_ENVELOPE + out("suspend: true"));
        post(ANN, BOB);
        UUID ref = ref("bob");
        Delivery bob = deliveries().stream()
                .filter(each -> each.event().equals(ref))
                .findFirst()
                .orElseThrow();
        Run run = Run.of(bob, new Run.Target("Job", "bob", ""), clock.millis(), Duration.ofMinutes(1));

        erase("ann");
        var log = new Attempt(Attempt.Outcome.SUCCEEDED, 1, clock.millis(), 0, "", MARK, new byte[0]);
        boolean held = new Runs(hermes.hermes().database(), clock)
                .settle(run, true, new Change(bob, List.of(), log), readsOfBob(), Handover.NONE);

        assertThat(held).isTrue();
        assertGone();
    }

    @Test
    void aChildThatASiblingEmitsDuringTheErasureIsStoredErased() throws Exception {
        hermes.start(splitting("payload.items")
                + Yaml.executor("emit", "emit: {}, suspend: true")
                + route("all", "in", action("a", "emit", PICK)));
        post(ANN, BOB);
        Reads before = readsOfBob();

        erase("ann");
        emitLate(before);

        assertGone();
    }

    @Test
    void soIsOneThatANeighbourEmits() throws Exception {
        start(pickingFromABatch().replace("emit: {}", "emit: {}, suspend: true"));
        send("ann", PRIVATE);
        send("bob");
        awaitAt("emit", 2);
        Reads before = readsOfBob();

        erase("ann");
        emitLate(before);

        assertGone();
    }

    @Test
    void noChildSlipsThroughWhileSiblingsEmit() throws Exception {
        hermes.start(splitting("payload.items")
                + Yaml.executor("emit", "emit: {}, concurrency: 4")
                + route("all", "in", action("a", "emit", "${envelope.items[0]}")));
        post(Stream.concat(Stream.of(ANN), IntStream.range(0, 300).mapToObj(i -> BOB.replace("bob", "e" + i)))
                .toArray(String[]::new));

        hermes.hermes().manualChanges().erase(List.of(ref("ann")), "someone");

        hermes.awaitCount("pending", 0);
        assertThat(hermes.count("dead")).isZero();
        assertGone();
    }

    private void forgetWhatTheFirstReleaseDidNotNote() throws SQLException {
        execute("INSERT INTO hermes_old_attempts VALUES (" + (clock.millis() + 1) + ")");
        execute("DELETE FROM hermes_reads");
        execute("DELETE FROM hermes_batch_members");
    }

    @Test
    void theFirstReleasesChildrenAreJudgedByTodaysRules() throws Exception {
        hermes.start(splitting("payload.items")
                + EMIT
                + Yaml.executor("other", "emit: {}")
                + route("all", "in", action("picks", "emit", PICK), action("own", "other", "${envelope.shop}")));
        post(ANN, BOB);
        hermes.awaitCount("succeeded", 2);
        forgetWhatTheFirstReleaseDidNotNote();

        erase("ann");

        assertThat(childrenErased("bob")).containsExactlyInAnyOrder("true", "false");
        assertGone();
    }

    @Test
    void theFirstReleasesBatchIsFoundHoweverManyAttemptsLieBetween() throws Exception {
        start(pickingFromABatch());
        send("ann", PRIVATE);
        clock.advance(Duration.ofMillis(1));
        Instant between = clock.instant();
        clock.advance(Duration.ofMillis(1));
        send("bob");
        hermes.awaitCount("succeeded", 2);
        forgetWhatTheFirstReleaseDidNotNote();
        execute("UPDATE hermes_attempts SET message = '" + MARK + "' WHERE action = 'first'");
        String prefix = Refs.startOf(between).toString().substring(0, 28);
        boolean sqlite = store == TestRuntime.Store.SQLITE;
        execute("""
                WITH RECURSIVE n (i) AS (SELECT 10000000 UNION ALL SELECT i + 1 FROM n WHERE i < 10025000)
                INSERT INTO hermes_attempts
                SELECT CAST('%s' || i AS %s), i, 0, 0, 1, 0, 'succeeded', 'all', 'first', 'batch', '', '', %s FROM n
                """.formatted(prefix, sqlite ? "TEXT" : "uuid", sqlite ? "x''" : "''"));
        execute("UPDATE hermes_attempts SET output = CAST(message AS %s) WHERE message <> ''"
                .formatted(sqlite ? "BLOB" : "bytea"));

        erase("ann");

        assertGone();
    }

    @Test
    void anUndecodableEventThatIsErasedWhileItIsReadAgainLeavesNoRepeat() throws Exception {
        String collector = "webhook: {verify: {type: None}}, event: {id: '${payload.id}', key: '${payload.%s}'}";
        hermes.start(Yaml.collector("in", collector.formatted("k")));
        hermes.post("/hooks/in", "{\"id\": \"ann\", \"k\": \"\"}");
        hermes.post("/hooks/in", ANN);
        List<UUID> undecodable = refs("undecodable");
        Database database = hermes.hermes().database();
        try (var commits = new GroupCommit(new EventLog(database, clock, Handover.NONE), (event, repeat) -> {})) {
            hermes.apply(Yaml.collector("in", collector.formatted("id")));
            // It asks for the rules once it has read the event.
            var rereader = new Rereader(
                    () -> {
                        hermes.hermes().manualChanges().erase(undecodable, "someone");
                        return hermes.hermes().configuration();
                    },
                    new UndecodableEvents(database),
                    commits,
                    clock);

            assertThat(rereader.reread(undecodable)).isZero();
        }

        assertThat(undecodable).hasSize(1);
        assertGone();
    }
}

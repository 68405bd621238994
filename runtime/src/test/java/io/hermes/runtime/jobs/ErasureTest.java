package io.hermes.runtime.jobs;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.DeliveryFilter;
import io.hermes.rules.engine.State;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.runtime.StoredBytes;
import io.hermes.runtime.TestRuntime;
import io.hermes.runtime.intake.Alerts;
import io.hermes.runtime.intake.SpoolRecords;
import io.hermes.runtime.store.Entry;
import io.hermes.runtime.store.EventLog;
import io.hermes.runtime.store.EventRows;
import io.hermes.runtime.store.Fixtures;
import io.hermes.runtime.store.Handover;
import io.hermes.runtime.store.StoredEvent;
import io.hermes.spool.Spool;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Erased is gone, from every copy that Hermes made. */
class ErasureTest extends ErasingTest {
    @Test
    void bodiesAndAnswersLeaveTheRowsAndTheFilesAlsoWhereAnEarlierVersionFreedPages() throws Exception {
        start(TO_OUT + out(""));
        send("ann", "'note': '" + MARK.repeat(5000) + "'");
        hermes.awaitCount("succeeded", 1);
        hermes.close();
        execute("CREATE TABLE copy AS SELECT * FROM hermes_events");
        execute("DROP TABLE copy");
        assertThat(StoredBytes.ofRows(hermes.jdbcUrl())).contains(MARK);
        start(TO_OUT + out(""));

        erase("ann");

        assertThat(send("ann", PRIVATE)).isEqualTo("duplicate");
        assertGone();
    }

    @ParameterizedTest
    @ValueSource(strings = {"/erasures", "/cancellations"})
    void aDeliveryThatWaitsForItsBatchOnAnyPodIsNotSent(String kind) {
        String rules = Yaml.OPEN_COLLECTOR + TO_OUT + out("batch: {maxSize: 2, maxWait: 1m}");
        hermes.start(rules);
        send("ann", PRIVATE);
        eventually().until(() -> deliveries().get(0).state() == State.LEASED);
        try (var other = new TestRuntime(folder.resolve("other")).clock(clock)) {
            job(
                    store == TestRuntime.Store.SQLITE
                            ? hermes
                            : other.on(hermes.jdbcUrl()).start(rules),
                    kind,
                    "'id': 'ann'");
        }

        send("bob");
        send("cy");

        assertThat(target.await(1).get(0).text()).contains("bob", "cy").doesNotContain(MARK);
    }

    @Test
    void norIsOneThatWaitsForARateLimit() {
        start(TO_OUT + out("rateLimit: {limit: 1, per: 2s}"));
        send("first");
        hermes.awaitCount("succeeded", 1);
        send("ann", PRIVATE);
        eventually().until(() -> deliveries().get(0).state() == State.LEASED);

        erase("ann");
        send("bob");
        clock.advance(Duration.ofSeconds(2));

        assertThat(target.await(2).get(1).eventId()).isEqualTo("bob");
    }

    @Test
    void norOneThatWaitsForASlot() {
        var erased = new CountDownLatch(1);
        target.answer(request -> {
            if (request.eventId().equals("slow")) {
                erased.await();
            }
            return Target.Answer.of(200);
        });
        hermes.start(splitting("payload.items") + TO_OUT + out("concurrency: 1"));
        // A lane takes deliveries ahead only for a target that has been quick.
        String quick = IntStream.range(0, 50)
                .mapToObj(i -> BOB.replace("bob", "e" + i))
                .collect(Collectors.joining(","));
        post(quick, BOB.replace("bob", "slow"), ANN, BOB);
        eventually().until(() -> calls().contains("out:slow"));
        boolean sentBefore = calls().contains("out:ann");

        erase("ann");
        erased.countDown();

        hermes.awaitCount("pending", 0);
        assertThat(calls().contains("out:ann")).isEqualTo(sentBefore);
    }

    private void startKeyed() {
        hermes.start(
                Yaml.collector(
                        "in",
                        "webhook: {verify: {type: None}}, split: payload.items, event: {id: '${payload.id}', key: '${payload.k}'}"));
    }

    private static String keyed(String id, String key, String note) {
        return "{\"id\":\"%s\",\"k\":\"%s\",\"note\":\"%s\"}".formatted(id, key, note);
    }

    private String sendRepeatOf(UUID first) {
        String repeat = hermes.api("/events/" + first).at("/repeats/0/ref").asText();
        return hermes.api("/events/" + first + "/repeats/" + repeat + "/send", "{}")
                .path("ref")
                .asText();
    }

    @Test
    void aKeyFindsARepeatAndLeavesTheFirstEvent() throws Exception {
        startKeyed();
        post(keyed("r", "alice", "hers"));
        post(keyed("r", "bob", MARK), keyed("sibling", "cy", ""));
        post(keyed("r", "di", "stays"));
        clock.advance(Duration.ofSeconds(1));
        for (String other : List.of("'type': 'other'", "'id': 'other'", "'status': 'dead'", "'until': '1h'")) {
            assertThat(job(hermes, "/erasures", "'key': 'bob', " + other)
                            .path("changed")
                            .asInt())
                    .isZero();
        }
        assertThat(hermes.api("/erasures", "{\"filter\": {\"key\": \"bob\"}, \"dryRun\": true}")
                        .path("count")
                        .asInt())
                .isOne();

        assertThat(job(hermes, "/erasures", "'key': 'bob', 'collector': 'in'")
                        .path("changed")
                        .asInt())
                .isOne();

        post(keyed("r", "bob", MARK), keyed("later", "cy", ""));
        assertThat(hermes.api("/events/r").toString()).contains("hers", "stays");
        assertGone();
    }

    @Test
    void aSentRepeatOutlivesTheErasureOfTheFirstEvent() throws Exception {
        startKeyed();
        post(keyed("r", "carol", "hers"));
        post(keyed("r", "dave", MARK));
        String sent = sendRepeatOf(ref("r"));

        job(hermes, "/erasures", "'key': 'carol'");
        job(hermes, "/erasures", "'key': 'carol'");

        assertThat(hermes.api("/events/" + sent).at("/body/text").asText()).contains(MARK);
        job(hermes, "/erasures", "'key': 'dave'");
        assertGone();
    }

    @Test
    void anErasedSentRepeatLeavesNoDigestAndItsResendIsNotKept() throws Exception {
        startKeyed();
        String dave = keyed("r", "dave", MARK);
        String digest =
                Hashing.sha256().hashString(dave, StandardCharsets.UTF_8).toString();
        post(keyed("r", "carol", "hers"));
        post(dave, keyed("sibling", "cy", ""));
        assertThat(StoredBytes.ofRows(hermes.jdbcUrl())).contains(digest);

        job(hermes, "/erasures", "'ref': '" + sendRepeatOf(ref("r")) + "'");

        assertThat(hermes.post("/hooks/in", "{\"items\": [" + dave + "]}").body())
                .contains("It is not kept");
        assertThat(hermes.get("/metrics").body())
                .contains("hermes_repeats_total{collector=\"in\",expected=\"false\",kept=\"true\"} 1");
        assertThat(StoredBytes.ofRows(hermes.jdbcUrl())).doesNotContain(digest);
        assertGone();
    }

    @Test
    void descendantsAreErasedToo() throws Exception {
        String emit = "actions: [{name: emit, executorRef: {name: %s}, body: {json: {note: '${payload.note}'}}}]";
        start(Yaml.executor("child", "emit: {}")
                + Yaml.executor("grandchild", "emit: {}")
                + out("suspend: true")
                + Yaml.route("one", "match: {collectors: [in]}, " + emit.formatted("child"))
                + Yaml.route("two", "match: {collectors: [child]}, " + emit.formatted("grandchild"))
                + TO_OUT.replace("[in]", "[grandchild]"));
        send("ann", PRIVATE);
        hermes.awaitCount("succeeded", 2);

        erase("ann");

        assertThat(hermes.count("cancelled")).isOne();
        assertGone();
    }

    @Test
    void aChildThatIsStoredAfterItsParentWasErasedIsErasedAndNotDelivered() throws Exception {
        start(out(""));
        send("ann", PRIVATE);
        erase("ann");
        Entry child = Fixtures.entry(
                Fixtures.event("child", clock.instant()).withContent(Map.of(), Map.of(), Body.text(MARK), null),
                UnaryOperator.identity(),
                Fixtures.SHIP);

        new EventLog(hermes.hermes().database(), clock, hermes.hermes().dispatcher())
                .append(
                        List.of(new Entry(
                                new StoredEvent(
                                        child.ref(),
                                        child.event(),
                                        child.stored().flow(),
                                        List.of(),
                                        ref("ann"),
                                        null),
                                true,
                                child.deliveries())),
                        List.of());

        assertThat(hermes.api("/events/child").toString()).contains("\"erased\":true", "\"status\":\"cancelled\"");
        assertGone();
    }

    @ParameterizedTest
    @ValueSource(strings = {"payload.items", "payload.items.map(i, {\"id\": i.id, \"copy\": i})"})
    void anElementLeavesEveryEnvelopeAndItsSiblingsAreDelivered(String split) throws Exception {
        hermes.start(splitting(split) + WHOLE_ENVELOPE + out("suspend: true"));
        post(ANN, BOB);
        post(ANN.replace("}", ", \"resent\": true}"), "{\"id\": \"before\"}");
        erase("ann");
        post(ANN, "{\"id\": \"after\"}");

        hermes.apply(splitting(split) + WHOLE_ENVELOPE + out(""));

        hermes.awaitCount("succeeded", 3);
        assertThat(target.requests())
                .map(Target.Request::text)
                .allMatch(body -> body.contains("s1") && !body.contains(MARK));
        assertGone();
    }

    @Test
    void aSiblingThatWaitsInALaneIsSentWithTheNewEnvelope() {
        hermes.start(splitting("payload.items") + WHOLE_ENVELOPE + out("batch: {maxSize: 3, maxWait: 1m}"));
        post(ANN, BOB);
        erase("ann");

        post("{\"id\": \"cy\"}", "{\"id\": \"di\"}");

        assertThat(target.await(1).get(0).text())
                .contains("[null,{\"id\":\"bob\"}]")
                .doesNotContain(MARK);
    }

    @Test
    void allTenThousandElementsAreErasedAndWhatTheyShareGoesWithTheLast() throws Exception {
        hermes.start(splitting("payload.items"));
        String items = IntStream.range(0, 10_000)
                .mapToObj(i -> ANN.replace("ann", "e" + i))
                .collect(Collectors.joining(","));
        eventually()
                .until(() -> hermes.post("/hooks/in", "{\"shop\": \"" + MARK + "\", \"items\": [" + items + "]}")
                                .statusCode()
                        < 300);
        String id = hermes.api("/erasures", "{\"filter\": {\"collector\": \"in\"}}")
                .path("id")
                .asText();

        eventually().pollInterval(Duration.ofMillis(20)).until(() -> {
            clock.advance(Duration.ofMillis(100));
            return hermes.api("/jobs/" + id).path("changed").asInt() == 10_000;
        });

        assertGone();
    }

    @Test
    void aBatchsAnswerLeavesTheNeighboursChains() throws Exception {
        String batch = Yaml.http("batch", target, "batch: {maxSize: 2, maxWait: 1m}");
        start(CHAIN + batch + out("suspend: true"));
        send("ann", PRIVATE);
        send("bob");
        eventually()
                .until(() -> deliveries().stream()
                                .filter(each -> each.progress().hasAnswerOf("first"))
                                .count()
                        == 2);

        erase("ann");

        assertThat(StoredBytes.find(MARK, StoredBytes.ofRows(hermes.jdbcUrl()))).isEmpty();
        apply(CHAIN + batch + out(""));
        hermes.awaitCount("succeeded", 1);
        assertGone();
    }

    @Test
    void aNeighboursChildThatHoldsTheBatchsAnswerGoes() throws Exception {
        start(CHAIN.replace("name: second,", "name: second, body: {json: {got: '${steps.first.output}'}},")
                + Yaml.http("batch", target, "batch: {maxSize: 2, maxWait: 1m}")
                + Yaml.executor("out", "emit: {}"));
        send("ann", PRIVATE);
        send("bob");
        hermes.awaitCount("unmatched", 2);
        hermes.awaitCount("succeeded", 2);

        erase("ann");

        assertGone();
    }

    @Test
    void anAnswerThatComesAfterTheErasureIsKeptNowhere() throws Exception {
        var erased = new CountDownLatch(1);
        target.answer(request -> {
            erased.await();
            return Target.Answer.of(200, request.text());
        });
        start(CHAIN + Yaml.http("batch", target, "batch: {maxSize: 2, maxWait: 1m}") + out("suspend: true"));
        send("ann", PRIVATE);
        send("bob");
        target.await(1);

        erase("ann");
        erased.countDown();

        eventually()
                .until(() ->
                        deliveries().stream().anyMatch(each -> each.executor().equals("out")));
        assertGone();
    }

    @Test
    void whatTheFirstReleaseCopiedIntoAttemptsAndAlertsGoes() throws Exception {
        target.answer(503);
        start(TO_OUT + out("batch: {maxSize: 2, maxWait: 1m}"));
        send("ann", PRIVATE);
        send("bob");
        eventually().until(() -> hermes.api("/events/bob").path("attempts").size() == 1);
        execute("INSERT INTO hermes_old_attempts VALUES (" + (clock.millis() + 1) + ")");
        execute("UPDATE hermes_attempts SET message = 'the target answered 503: " + MARK + "'");
        var alert = new Event(
                Alerts.circuitOpenedId("out", clock.millis()),
                "hermes.circuit_opened",
                Rules.ALERTS,
                Rules.ALERTS,
                "",
                0,
                clock.instant(),
                Map.of(),
                Map.of(),
                Body.json(Map.of("executor", "out", "last_failure", "HTTP 503: the target answered 503: " + MARK)),
                null,
                null,
                0);
        new EventLog(hermes.hermes().database(), clock, Handover.NONE)
                .append(List.of(Fixtures.entry(alert, UnaryOperator.identity())), List.of());

        erase("ann");

        assertGone();
    }

    @Test
    void aReplayBesideAnErasureSendsNoEmptyBody() {
        target.answer(422);
        hermes.start(splitting("payload.items") + TO_OUT + out("circuitBreaker: {enabled: false}"));
        post(IntStream.range(0, 60).mapToObj(i -> ANN.replace("ann", "e" + i)).toArray(String[]::new));
        hermes.awaitCount("dead", 60);
        target.answer(200);
        var changes = hermes.hermes().manualChanges();

        for (List<UUID> page : Lists.partition(refs("dead"), 3)) {
            var replayed = CompletableFuture.runAsync(() -> {
                changes.reroute(page, true);
                changes.replay(page, DeliveryFilter.UNFINISHED);
            });
            changes.erase(page, "someone");
            replayed.join();
        }

        hermes.awaitCount("pending", 0);
        assertThat(target.requests()).map(Target.Request::text).allMatch(body -> body.contains(MARK));
    }

    @Test
    void aSpooledCopyAndTheFilesThatWereSetAsideGo() throws Exception {
        clock.set(Instant.now());
        hermes.withSpool();
        start(out(""));
        send("ann", PRIVATE);
        Path spool = folder.resolve("spool");
        Path piece = Files.writeString(spool.resolve(clock.millis() + "-0123456789abcdef.v1.spool.0.damaged"), MARK);
        Files.writeString(folder.resolve("hermes.db.carried-over"), MARK);
        hermes.close();
        assertThat(piece).as("nothing has been erased yet").exists();
        start(out(""));
        Entry copy = Fixtures.entry(
                hermes.hermes()
                        .database()
                        .read(sql -> EventRows.read(sql, List.of(ref("ann"))))
                        .get(0)
                        .event(),
                UnaryOperator.identity());
        erase("ann");

        try (Spool writer = Spool.open(spool, 1 << 20)) {
            writer.append(List.of(SpoolRecords.of(copy))).join();
        }

        assertGone();
        assertThat(spool).isEmptyDirectory();
    }
}

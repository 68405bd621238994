package io.hermes.runtime.deliver;

import static io.hermes.testkit.Endpoints.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.rules.engine.DeliveryFilter;
import io.hermes.runtime.EngineTest;
import io.hermes.runtime.store.Counters;
import io.hermes.runtime.store.Groups;
import io.hermes.runtime.store.Retention;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Statements;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Routes with {@code gather}, in a whole runtime. Each test has routes of its own, which take the events that name them. */
class GatherTest extends EngineTest {
    private static final Duration SECOND = Duration.ofSeconds(1);
    private static final String SEND =
            "{name: send, executorRef: {name: out}, body: {json: \"${events.map(e, e.event_id)}\"}}";

    private static String route(String name, String spec) {
        return route(name, spec, SEND);
    }

    private static String route(String name, String spec, String actions) {
        return Yaml.route(
                name,
                "match: {collectors: [in], expression: \"payload.to == '" + name.replaceFirst("-.*", "") + "'\"}, "
                        + spec + ", actions: [" + actions + "]");
    }

    private static String gather(String settings) {
        return "gather: {key: '${payload.key}', " + settings + "}";
    }

    /** The key of each event is the first letter of its id. */
    private void sendTo(String route, String... ids) {
        for (String id : ids) {
            send(id, "'to': '" + route + "'", "'key': '" + id.charAt(0) + "'");
        }
    }

    private void sendTyped(String route, String id, String type) {
        send(id, "'to': '" + route + "'", "'key': '" + id.charAt(0) + "'", "'type': '" + type + "'");
    }

    /** Moves the clock, and waits until all that follows has happened. */
    private void pass(Duration time) {
        clock.advance(time);
        var groups =
                new Groups(hermes.hermes().database(), clock, hermes.hermes().dispatcher());
        do {
            groups.review();
            awaitRest();
        } while (groups.hasWork());
        awaitRest();
    }

    private void settle() {
        pass(Duration.ZERO);
    }

    /** The members of each call so far, as "a1 a2". */
    private List<String> groups() {
        return target.requests().stream()
                .map(request -> request.text().replaceAll("\\W+", " ").strip())
                .toList();
    }

    private JsonNode trace(String id) {
        return hermes.api("/events/" + id);
    }

    private List<String> statuses(String... ids) {
        return Stream.of(ids)
                .map(id -> trace(id).path("status").asText())
                .distinct()
                .toList();
    }

    private List<UUID> refsOf(String... ids) {
        return Stream.of(ids)
                .map(id -> UUID.fromString(trace(id).path("ref").asText()))
                .toList();
    }

    private void replayOf(String... ids) {
        hermes.hermes().manualChanges().replay(refsOf(ids), DeliveryFilter.ALL);
        settle();
    }

    private void cancel(String... ids) {
        hermes.hermes().manualChanges().cancel(refsOf(ids), DeliveryFilter.UNFINISHED, "test");
        settle();
    }

    private void erase(String id) {
        hermes.hermes().manualChanges().erase(refsOf(id), "test");
        settle();
    }

    private void reroute(String... ids) {
        hermes.hermes().manualChanges().reroute(refsOf(ids), false);
        settle();
    }

    private Map<String, Long> openGroups() {
        return new Counters(hermes.hermes().database()).openGroups();
    }

    @Test
    void aGroupClosesWhenItIsQuietOldFullOrComplete() {
        start(out("")
                + route("quiet", gather("quiet: 2s, atMost: 5s, maxSize: 6"))
                + route("join", gather("all: [image, tests], atMost: 1h"))
                + route("lenient", gather("all: [image, tests], atMost: 1h, onTimeout: Run"))
                + route("burst", gather("maxSize: 2, atMost: 1h, onTimeout: Cancel")));
        sendTo("quiet", "a1", "b1");
        pass(SECOND);
        sendTo("quiet", "a2", "a1");
        pass(SECOND);
        assertThat(groups()).containsExactly("b1");
        assertThat(statuses("a1", "a2")).containsExactly("pending");
        assertThat(trace("a1").path("why").asText())
                .isEqualTo(
                        "It waits in a group of route quiet, with 1 other event. The group runs at 2027-01-01T00:00:03Z unless another event joins. If it is still open at 2027-01-01T00:00:05Z, it runs then.");
        eventually()
                .untilAsserted(() -> assertThat(hermes.get("/metrics").body())
                        .contains(
                                "hermes_open_groups{route=\"quiet\"} 1.0",
                                "hermes_open_groups{route=\"join\"} 0.0",
                                "hermes_backlog{executor=\"out\"} 2.0")
                        .doesNotContain("hermes_trouble{"));
        for (String id : List.of("a3", "a4", "a5")) {
            sendTo("quiet", id);
            pass(SECOND);
        }
        assertThat(groups()).containsExactly("b1", "a1 a2 a3 a4 a5");
        assertThat(calls()).last().isEqualTo("out:a5");
        assertThat(statuses("a1", "a5", "b1")).containsExactly("succeeded");
        assertThat(trace("a1").at("/actions/0/outcome").asText()).isEqualTo("succeeded");

        sendTo("quiet", "c1", "c2", "c3", "c4", "c5", "c6", "c7");
        sendTyped("join", "d1", "tests");
        sendTyped("join", "d2", "image");
        sendTyped("join", "e1", "image");
        sendTyped("lenient", "f1", "image");
        sendTo("burst", "g1", "g2", "g3");
        settle();
        assertThat(trace("e1").path("why").asText())
                .isEqualTo(
                        "It waits in a group of route join, alone so far, for tests. If that has not come by 2027-01-01T01:00:05Z, the group is dead.");
        assertThat(trace("d1").at("/groups/0/members").findValuesAsText("id")).containsExactly("d1", "d2");
        assertThat(groups().subList(2, groups().size()))
                .containsExactlyInAnyOrder("c1 c2 c3 c4 c5 c6", "d1 d2", "g1 g2");
        pass(Duration.ofHours(1));
        assertThat(groups().subList(5, groups().size())).containsExactlyInAnyOrder("c7", "f1");
        assertThat(statuses("g3")).containsExactly("cancelled");
        assertThat(statuses("e1")).containsExactly("dead");
        assertThat(trace("e1").at("/attempts/0/message").asText())
                .isEqualTo("its group of 1 reached atMost: 1h without tests");

        // A replay gathers it again, and so it meets the one that came late.
        sendTyped("join", "e2", "tests");
        replayOf("e1");
        assertThat(groups()).hasSize(8).last().isEqualTo("e1 e2");
        assertThat(openGroups()).isEmpty();

        send("nokey", "'to': 'quiet'");
        send("empty", "'to': 'quiet'", "'key': ''");
        assertThat(statuses("nokey", "empty")).containsExactly("dead");

        String large = "'pad': '" + "x".repeat(900_000) + "'";
        for (int i = 1; i <= 5; i++) {
            send("h" + i, "'to': 'quiet'", "'key': 'h'", large);
        }
        settle();
        assertThat(groups()).last().isEqualTo("h1 h2 h3 h4");
    }

    @Test
    void whatAPersonDoesToAMemberIsDoneToItsPlaceOrToTheGroupsRun() {
        start(out("retry: {delays: [1m]}") + route("all", gather("atMost: 10s")));
        sendTo("all", "a1", "a2", "a3", "a4", "a5");
        cancel("a1");
        erase("a5");
        replayOf("a2");
        target.answer(400);
        pass(Duration.ofSeconds(10));
        assertThat(groups()).containsExactly("a2 a3 a4");
        assertThat(statuses("a2", "a3", "a4")).containsExactly("dead");
        assertThat(trace("a2").path("reason").asText()).isEqualTo("HTTP 400");
        eventually()
                .until(() ->
                        !hermes.api("/events?collector=hermes").path("items").isEmpty());

        target.answer(500);
        replayOf("a2");
        assertThat(statuses("a2", "a3", "a4")).containsExactly("pending");
        assertThat(trace("a2").path("why").asText())
                .isEqualTo("It ends with its group of 3, whose actions are under the event a4. "
                        + trace("a4").path("why").asText());
        assertThat(hermes.api("/events?collector=hermes").path("items"))
                .as("alerts")
                .hasSize(1);
        cancel("a3");
        assertThat(statuses("a2", "a3", "a4")).containsExactly("cancelled");
        replayOf("a2", "a3", "a4");
        assertThat(groups()).containsExactly("a2 a3 a4", "a2 a3 a4", "a2 a3 a4");
        assertThat(keys().get(2)).isEqualTo(keys().get(1));

        // The others are gathered again without it, and the cancelled one joins them.
        target.answer(200);
        erase("a3");
        replayOf("a1");
        pass(Duration.ofSeconds(10));
        assertThat(groups()).hasSize(4).last().isEqualTo("a1 a2 a4");
        assertThat(statuses("a1", "a2", "a4")).containsExactly("succeeded");

        replayOf("a2", "a4");
        pass(Duration.ofSeconds(10));
        assertThat(groups()).hasSize(5).last().isEqualTo("a2 a4");
        assertThat(keys().subList(2, 5)).doesNotHaveDuplicates();
        reroute("a1", "a2", "a4");
        assertThat(statuses("a1", "a2", "a4")).containsExactly("succeeded");
    }

    @Test
    void anOpenGroupGoesOnUnderAnEditedRoute() {
        String tenSeconds = gather("atMost: 10s");
        start(out("")
                + route("longer", tenSeconds)
                + route("plain", tenSeconds)
                + route("renamed", tenSeconds)
                + route("gone", tenSeconds)
                + route("keyed", tenSeconds)
                + route("paused", tenSeconds));
        sendTo("longer", "a1", "a2");
        sendTo("plain", "b1", "b2", "b3");
        sendTo("renamed", "c1", "c2");
        sendTo("gone", "d1");
        sendTo("keyed", "e1", "f1");
        sendTo("paused", "g1", "g2");
        String edited = out("")
                + route("longer", gather("atMost: 1m"))
                + route("plain", "priority: 0")
                + route("renamed-now", tenSeconds)
                + route("keyed", "gather: {atMost: 10s}");
        apply(edited + route("paused", tenSeconds + ", suspend: true"));
        reroute("a1", "b1", "c1", "c2", "e1", "f1");
        assertThat(groups()).containsExactlyInAnyOrder("b1", "b2", "b3");
        pass(Duration.ofSeconds(10));
        assertThat(groups()).containsExactlyInAnyOrder("b1", "b2", "b3", "c1 c2", "e1 f1");
        assertThat(statuses("a1", "d1", "g1", "g2")).containsExactly("pending");

        apply(edited + route("paused", tenSeconds));
        hermes.awaitCount("succeeded", 9); // Else the clock would outrun the lease of the last call.
        pass(Duration.ofHours(25));
        assertThat(groups()).hasSize(7).last().isEqualTo("a1 a2");
        assertThat(trace("d1").path("reason").asText()).isEqualTo("RouteMissing");
        assertThat(statuses("d1")).containsExactly("dead");
    }

    @Test
    void anEditReachesOpenGroupsAtOnceAndGroupsThatStayDueAreATrouble() {
        String month = gather("atMost: 30d");
        start(out("")
                + Stream.of("shorter", "smaller", "joined", "plain", "same")
                        .map(name -> route(name, month))
                        .collect(joining()));
        sendTo("shorter", "a1", "a2");
        sendTo("smaller", "b1", "b2");
        sendTyped("joined", "c1", "image");
        sendTyped("joined", "c2", "tests");
        sendTo("plain", "d1");
        sendTo("same", "e1");
        pass(Duration.ofMinutes(1));
        apply(out("")
                + route("shorter", gather("atMost: 1m"))
                + route("smaller", gather("atMost: 30d, maxSize: 2"))
                + route("joined", gather("atMost: 30d, all: [image, tests]"))
                + route("plain", "priority: 0")
                + route("same", month));
        hermes.awaitCount("succeeded", 7);
        assertThat(groups()).containsExactlyInAnyOrder("a1 a2", "b1 b2", "c1 c2", "d1");

        // No pod can read such a row, so every review fails.
        setPhase("OPEN", "UNKNOWN");
        clock.advance(Duration.ofDays(30));
        assertThat(hermes.api("/health").path("troubles").findValuesAsText("reason"))
                .isEmpty();
        clock.advance(Duration.ofSeconds(1));
        eventually()
                .until(() -> hermes.api("/health")
                        .path("troubles")
                        .findValuesAsText("reason")
                        .equals(List.of("GroupsOverdue")));
        assertThat(hermes.api("/health").at("/troubles/0/affects").findValuesAsText("name"))
                .contains("same");
        setPhase("UNKNOWN", "OPEN");
        settle();
        eventually()
                .until(() -> hermes.api("/health")
                        .path("troubles")
                        .findValuesAsText("reason")
                        .isEmpty());
        assertThat(groups()).last().isEqualTo("e1");
    }

    private void setPhase(String from, String to) {
        hermes.hermes().database().write(sql -> {
            sql.write(
                    new Statements(EngineTest.class, "tests.sql").get("set-group-phase"),
                    Params.of("was", from).and("phase", to));
            return true;
        });
    }

    @Test
    void aGroupsActionsAreOrderedDelayedChainedAndSentAlone() {
        start(out("retry: {delays: [1m]}")
                + Yaml.http("bulk", target, "batch: {maxSize: 10, maxWait: 1ms}")
                + route("ordered", gather("maxSize: 2, atMost: 1h") + ", ordering: {key: '${payload.key}'}")
                + route(
                        "chain",
                        gather("maxSize: 2, atMost: 1h"),
                        "{name: never, when: 'size(events) < 2', executorRef: {name: out}}, " + SEND + ", "
                                + SEND.replace("name: send", "name: later, delay: 5s"))
                + route("other", gather("maxSize: 2, atMost: 1h"), SEND.replace("name: out", "name: bulk")));
        target.answer(500);
        sendTo("ordered", "a1", "a2", "a3", "a4");
        settle();
        assertThat(groups()).containsExactly("a1 a2");
        target.answer(200);
        pass(Duration.ofMinutes(2));
        assertThat(groups()).containsExactly("a1 a2", "a1 a2", "a3 a4");

        sendTo("chain", "b1", "b2");
        settle();
        assertThat(statuses("b1")).containsExactly("pending");
        pass(Duration.ofSeconds(5));
        assertThat(groups().subList(3, groups().size())).containsExactly("b1 b2", "b1 b2");
        assertThat(trace("b1").path("actions").findValuesAsText("outcome"))
                .containsExactlyInAnyOrder("skipped", "succeeded", "succeeded");

        sendTo("other", "c1", "d1", "c2", "d2");
        settle();
        assertThat(groups().subList(5, groups().size()))
                .satisfiesExactlyInAnyOrder(
                        call -> assertThat(call).endsWith("body c1 c2"),
                        call -> assertThat(call).endsWith("body d1 d2"));
    }

    @Test
    void aMembersHiddenOrErasedFieldsAreNowhereInWhatItsGroupMade() {
        String quoting = "body: {json: {cards: \"${events.map(e, e.payload.?card.orValue(''))}\"}}";
        start(out("")
                + Yaml.executor("emit", "emit: {}")
                + Yaml.collector(
                        "cards",
                        "webhook: {verify: {type: None}}, event: {id: '${payload.id}'}, redact: [$.payload.card]")
                + Yaml.route(
                        "all",
                        "match: {collectors: [in, cards]}, gather: {maxSize: 2, atMost: 30d}, actions: [{name: send, executorRef: {name: out}, "
                                + quoting + "}, {name: tell, executorRef: {name: emit}, params: {type: told}, "
                                + quoting + "}]"));
        target.answer(request -> Target.Answer.of(200, request.text()));
        hermes.post("/hooks/cards", "{\"id\": \"a1\", \"card\": \"card-4711\"}");
        send("a2", "'note': 'in the clear'");
        settle();
        assertThat(groups()).containsExactly("cards card 4711");
        String child = trace("a2").at("/children/0/ref").asText();
        assertThat(trace("a2").toString() + trace("a1") + trace(child))
                .contains("in the clear")
                .doesNotContain("card-4711");
        assertThat(revealed("a2")).contains("card-4711");
        assertThat(revealed(child)).contains("card-4711");

        erase("a1");
        assertThat(revealed("a2")).contains("in the clear").doesNotContain("card-4711");
        assertThat(trace(child).path("erased").asBoolean()).isTrue();

        // Retention spares a member that waits, and leaves nothing of a group that has ended.
        send("b1");
        pass(Duration.ofDays(20));
        for (int generation = 0; generation < 2; generation++) {
            new Retention(hermes.hermes().database(), clock, () -> Duration.ofDays(7)).sweep();
        }
        assertThat(hermes.api("/events?collector=in").findValuesAsText("id")).containsExactly("b1");
        assertThat(trace("b1").at("/groups/0/state").asText()).isEqualTo("open");
    }

    private String revealed(String id) {
        return hermes.api("/events/" + id + "/reveal", "{}").toString();
    }

    @Test
    void aSenderThatWaitsIsToldItsGroupsOutcome() {
        start(out("")
                + route("all", gather("maxSize: 2, atMost: 1h") + ", respondAfter: Delivered, respondWithin: 1m"));
        CompletableFuture<String> first = CompletableFuture.supplyAsync(() -> send("a1", "'to': 'all'", "'key': 'a'"));
        hermes.awaitCount("pending", 1);
        assertThat(first).isNotDone();
        assertThat(List.of(send("a2", "'to': 'all'", "'key': 'a'"), first.join()))
                .containsOnly("delivered");
        assertThat(groups()).containsExactly("a1 a2");
    }
}

package io.hermes.runtime.history;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.runtime.TestRuntime;
import io.hermes.testkit.ManualClock;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Asks each store about one history, which holds an event in every state. */
@ParameterizedClass
@EnumSource(TestRuntime.Store.class)
class HistoryTest {
    private static final int BULK = 1200;

    @TempDir
    static Path folder;

    private static Target target;
    private static TestRuntime hermes;

    @Parameter
    TestRuntime.Store store;

    private static String route(String type, String more) {
        return Yaml.route(type, "match: {eventTypes: [" + type + "]}, " + more);
    }

    private static String to(String executor) {
        return "actions: [{name: send, executorRef: {name: " + executor + "}}]";
    }

    @BeforeParameterizedClassInvocation
    static void fill(TestRuntime.Store store) {
        var clock = new ManualClock();
        target = new Target();
        target.answer(request -> switch (request.uri().getPath()) {
            case "/refuses" -> Target.Answer.of(422, "no such card in " + request.text());
            case "/flaky" -> Target.Answer.of(500);
            case "/hangs" -> {
                new CountDownLatch(1).await();
                yield Target.Answer.of(200);
            }
            default -> Target.Answer.of(200, "fine");
        });
        hermes = new TestRuntime(folder.resolve(store.name()))
                .on(store)
                .clock(clock)
                .start(Yaml.collector(
                                "in",
                                "webhook: {verify: {type: None}}, redact: [$.payload.card], onUnmatched: Quiet,"
                                        + " event: {id: '${payload.id}', type: '${payload.type}', key: \"${payload.?key.orValue('')}\"}")
                        + Yaml.collector(
                                "bulk",
                                "webhook: {verify: {type: None}}, split: payload, onUnmatched: Quiet, event: {id: '${payload}', type: 'bulk${payload % 30}'}")
                        + Yaml.http("works", target, "")
                        + Yaml.http("refuses", target, "")
                        + Yaml.http("flaky", target, "")
                        + Yaml.http("hangs", target, "timeout: 10m")
                        + Yaml.http("paused", target, "suspend: true")
                        + Yaml.executor("emits", "emit: {}")
                        + Yaml.executor("logs", "log: {}")
                        + route("ok", to("works"))
                        + route(
                                "bad",
                                "ordering: {key: '${key}'}, actions: [{name: send, executorRef: {name: refuses}}, {name: after, executorRef: {name: works}}]")
                        + route(
                                "both",
                                "actionOrder: Parallel, actions: [{name: a, executorRef: {name: refuses}}, {name: b, executorRef: {name: paused}}, {name: c, executorRef: {name: refuses}}]")
                        + route("retry", to("flaky"))
                        + route("slow", to("hangs"))
                        + route("lost", to("nobody"))
                        + route("parent", "actions: [{name: emit, executorRef: {name: emits}, params: {type: child}}]")
                        + route("child", to("logs")));
        hermes.post("/hooks/in", "{\"id\": \"old\", \"type\": \"ok\"}");
        hermes.awaitCount("succeeded", 1);
        clock.advance(Duration.ofMillis(500));
        hermes.post("/hooks/bulk", IntStream.range(0, BULK).boxed().toList().toString());
        clock.advance(Duration.ofMillis(500));
        for (String event : List.of(
                "ok1 ok k",
                "dead1 bad k",
                "blocked bad k",
                "both both -",
                "retry retry -",
                "slow slow -",
                "lost lost -",
                "gone lost -",
                "stray stray k",
                "parent parent -")) {
            String[] parts = event.split(" ", -1);
            hermes.post(
                    "/hooks/in",
                    "{\"id\": \"%s\", \"type\": \"%s\", \"key\": \"%s\", \"card\": \"4111-2222\", \"n\": 590518626939830271}"
                            .formatted(parts[0], parts[1], parts[2]));
        }
        hermes.post("/hooks/in", "{\"id\": ");
        hermes.api("/cancellations", "{\"filter\": {\"id\": \"gone\"}}");
        clock.advance(Duration.ofMillis(500));
        hermes.awaitCount("succeeded", 4);
        hermes.awaitCount("cancelled", 1);
        eventually()
                .until(() -> List.of("dead1", "retry", "both", "both")
                        .equals(Stream.of("dead1", "retry", "both")
                                .flatMap(id ->
                                        Collections.nCopies(
                                                hermes.api("/events/" + id)
                                                        .path("attempts")
                                                        .size(),
                                                id)
                                                .stream())
                                .toList()));
    }

    @AfterParameterizedClassInvocation
    static void stop() {
        target.close();
        hermes.close();
    }

    private static List<JsonNode> all(String path) {
        List<JsonNode> items = new ArrayList<>();
        for (String cursor = ""; cursor != null; ) {
            JsonNode page = hermes.api(path.replace("+", "%2B").replace(" ", "%20") + "&cursor=" + cursor);
            assertThat(page.has("items")).as(page.toString()).isTrue();
            page.path("items").forEach(items::add);
            cursor = page.path("next").textValue();
        }
        return items;
    }

    private static List<String> ids(String query) {
        return all("/events?" + query).stream()
                .map(event -> event.path("id").asText())
                .toList();
    }

    @Test
    void eachFilterFindsItsEventsInBothOrdersAndCountsThem() {
        Map<String, String> expected = new TreeMap<>();
        expected.put("status=dead", "dead1 both");
        expected.put("status=pending", "blocked retry slow lost");
        expected.put("status=cancelled", "gone");
        expected.put("status=dead,cancelled", "dead1 both gone");
        expected.put("status=succeeded&collector=in", "old ok1 parent");
        expected.put("status=unmatched&collector=in", "stray");
        expected.put("status=dead&executor=refuses", "dead1 both");
        expected.put("status=dead&route=bad&reason=HTTP 422", "dead1");
        expected.put("status=dead&executor=paused", "");
        expected.put("status=pending&executor=paused", "both");
        expected.put("status=dead&type=both", "both");
        expected.put("reason=HTTP 500", "retry");
        expected.put("reason=ExecutorMissing", "lost");
        expected.put("route=lost", "lost gone");
        expected.put("executor=works", "old ok1 dead1 blocked");
        expected.put("key=k", "ok1 dead1 blocked stray");
        expected.put("key=k&status=pending", "blocked");
        expected.put("type=ok", "old ok1");
        expected.put("type=b*&collector=in", "dead1 blocked both");
        expected.put("type=ok&since=1s", "ok1");
        expected.put("until=2027-01-01T01:00:00.100+01:00", "old");
        expected.put("type=ok&since=0001-01-01&until=+999999-01-01T00:00Z", "old ok1");
        expected.put("id=retry", "retry");
        expected.put("id=retry&status=dead", "");
        expected.put("source=in&until=2027-01-01T00:00:01Z", "old");
        expected.put("collector=nobody", "");

        expected.forEach((query, ids) -> {
            assertThat(String.join(" ", ids(query + "&order=oldest&limit=2")))
                    .as(query)
                    .isEqualTo(ids);
            List<String> newest = new ArrayList<>(ids(query));
            Collections.reverse(newest);
            assertThat(String.join(" ", newest)).as(query).isEqualTo(ids);
            assertThat(dryRun(query)).as(query).isEqualTo(newest.size());
        });
    }

    private static long dryRun(String query) {
        String filter = "{\"" + query.replace("=", "\": \"").replace("&", "\", \"") + "\"}";
        long count = 0;
        for (String cursor = "null"; ; ) {
            JsonNode part = hermes.api(
                    "/erasures", "{\"dryRun\": true, \"filter\": " + filter + ", \"cursor\": " + cursor + "}");
            count += part.path("count").asLong();
            if (!part.hasNonNull("next")) {
                return count;
            }
            cursor = part.get("next").toString();
        }
    }

    @Test
    void cursorsVisitEveryEventOnceAndInOrder() {
        assertThat(ids("collector=bulk&order=oldest&limit=333"))
                .isEqualTo(IntStream.range(0, BULK).mapToObj(Integer::toString).toList());
        assertThat(ids("type=bulk1*&limit=100")).hasSize(BULK / 30 * 11).doesNotHaveDuplicates();
        assertThat(dryRun("collector=bulk&since=1h")).isEqualTo(BULK);
    }

    @Test
    void aSearchThatNoIndexServesStopsEarlyWithACursor() {
        JsonNode page = hermes.api("/events?source=nobody");

        assertThat(page.path("items")).isEmpty();
        assertThat(page.hasNonNull("next")).isTrue();
    }

    @Test
    void countersAndScansGroupAlike() {
        assertThat(groups("by=cause"))
                .containsOnly(
                        Map.entry("HTTP 422 refuses both the target answered 422: [redacted]", 2L),
                        Map.entry("HTTP 422 refuses bad the target answered 422: [redacted]", 1L));
        for (String query : List.of(
                "by=cause",
                "by=reason",
                "by=status&status=dead,pending",
                "by=type&collector=bulk",
                "by=route",
                "by=executor")) {
            assertThat(groups(query + "&since=1h")).as(query).isNotEmpty().isEqualTo(groups(query));
        }
    }

    private static Map<String, Long> groups(String query) {
        return all("/groups?" + query).stream()
                .collect(Collectors.toMap(
                        group -> group.path("filter")
                                .valueStream()
                                .map(JsonNode::asText)
                                .collect(Collectors.joining(" ")),
                        group -> group.path("count").asLong(),
                        Long::sum));
    }

    @Test
    void everyEventSaysWhyItHasNotArrived() {
        Map.of(
                        "dead1", "Action send of route bad is dead: HTTP 422 from refuses after 1 attempt",
                        "blocked", "same ordering key: dead1, which is dead",
                        "retry", "failed with HTTP 500 and will be tried again at 2027-01-01T00:00:0",
                        "slow", "is running on hangs",
                        "lost", "there is no executor nobody",
                        "gone", "was cancelled",
                        "stray", "No route matched")
                .forEach((id, why) -> assertThat(
                                hermes.api("/events/" + id).path("why").asText())
                        .contains(why));
        assertThat(hermes.api("/events/both").path("deliveries").toString())
                .contains("the executor paused is suspended");
        assertThat(hermes.api("/events/dead1").at("/deliveries/0/then/0").asText())
                .isEqualTo("after");
        assertThat(hermes.api("/events?status=undecodable")
                        .at("/items/0/message")
                        .asText())
                .contains("not valid JSON");
    }

    @Test
    void parentAndChildPointAtEachOther() {
        JsonNode child = hermes.api("/events/parent").at("/children/0");

        assertThat(child.path("type").asText()).isEqualTo("child");
        assertThat(hermes.api("/events/" + child.path("ref").asText())
                        .at("/parent/id")
                        .asText())
                .isEqualTo("parent");
    }

    @Test
    void redactedValuesShowNowhereButReachTheTarget() {
        assertThat(target.requests()).anyMatch(request -> request.text().contains("4111-2222"));
        String child = hermes.api("/events/parent").at("/children/0/ref").asText();
        for (String path : List.of("/events/dead1", "/events/dead1/body", "/events?status=dead", "/events/" + child)) {
            assertThat(hermes.get("/api/v1" + path).body())
                    .as(path)
                    .contains("[redacted]")
                    .doesNotContain("4111-2222");
        }
        assertThat(hermes.get("/api/v1/events/dead1/body").body()).contains("590518626939830271");
        assertThat(hermes.api("/explain", "{\"event\": \"dead1\"}").toString())
                .contains("\"fires\"")
                .doesNotContain("4111");
    }
}

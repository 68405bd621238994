package io.hermes.runtime.admin;

import static io.hermes.testkit.Endpoints.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.runtime.TestRuntime;
import io.hermes.runtime.history.EventCounts;
import io.hermes.runtime.history.Filter;
import io.hermes.runtime.history.Names;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.Teams;
import io.hermes.testkit.Yaml;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Promise 12 for the admin port. The team {@code idle} tries everything on {@code shop}, and must be answered just as if there
 * were no such team.
 */
class ForeignTokenTest {
    /** A request, in which $NAMES stand for things of the victim. */
    private record Probe(String path, String body) {}

    private static final Map<String, String> FILTERS = Map.ofEntries(
            entry("ref", "$REF"),
            entry("id", "$TEAM-1"),
            entry("find", "$TEAM-1"),
            entry("contains", "$TEAM-1"),
            entry("field", "$.payload.id&value=$TEAM-1"),
            entry("value", "$TEAM-1&field=$.payload.id"),
            entry("status", "dead,pending,unmatched,undecodable,succeeded"),
            entry("collector", "$TEAM/in"),
            entry("source", "$TEAM/in"),
            entry("type", "push"),
            entry("key", "$TEAM-1"),
            entry("route", "$TEAM/r"),
            entry("executor", "$TEAM/out"),
            entry("reason", "400"),
            entry("message", "$MESSAGE"),
            entry("parent", "$REF"),
            entry("repeated", "true"),
            entry("since", "2020-01-01"),
            entry("until", "2999-01-01"));

    /** They tell of the asker's own, so they are compared with what they told before the victim did anything. */
    private static final List<String> VIEWS =
            List.of("/whoami", "/stats", "/map", "/health", "/refusals", "/report", "/events", "/jobs");

    @TempDir
    private Path folder;

    private final Map<String, String> real = new HashMap<>();
    private final Map<String, String> absent = new HashMap<>();
    private SharedRuntime runtime;

    /** By the operation's method and path in openapi.yaml. */
    private Map<String, List<Probe>> table() {
        Map<String, List<Probe>> table = new LinkedHashMap<>();
        VIEWS.forEach(view -> add(table, view, view, ""));
        Stream.of("15m", "1h", "6h", "24h", "7d")
                .forEach(window -> add(table, "/series", "/series?window=" + window, ""));
        for (String event : List.of("$REF", "$TEAM-1", "$SHARED")) {
            Stream.of("", "/body", "/today")
                    .forEach(part -> add(table, "/events/{ref}" + part, "/events/" + event + part, ""));
            add(table, "/explain", "/explain", "{'event': '" + event + "'}");
        }
        add(table, "/events/{ref}/reveal", "/events/$REF/reveal", "{}");
        add(table, "/events/{ref}/repeats/{repeat}/body", "/events/$REF/repeats/$REPEAT/body", "");
        add(table, "/events/{ref}/repeats/{repeat}/send", "/events/$REF/repeats/$REPEAT/send", "{}");
        Map.of("collectors", "in", "routes", "r", "executors", "out").forEach((kind, name) -> {
            String page = "/" + kind + "/{name}";
            String path = "/" + kind + "/$TEAM%2F" + name;
            add(table, page, path, "");
            add(table, page + "/series", path + "/series", "");
            add(table, page + "/explain", path + "/explain", "{'collector': '$TEAM/in', 'body': '{}'}");
        });
        add(table, "/send", "/send", "{'collector': '$TEAM/in', 'body': 'e30='}");
        add(table, "/diff", "/diff", "{'manifests': '$MANIFEST'}");
        add(table, "/jobs/{id}", "/jobs/$JOB", "");
        add(table, "/jobs/{id}/events", "/jobs/$JOB/events", "");
        add(table, "/jobs/{id}/abort", "/jobs/$JOB/abort", "{}");
        add(table, "/replays", "/replays", "{'selection': '$SELECTION'}");
        add(table, "/replays", "/replays", "{'filter': {}, 'dryRun': true, 'keep': true, 'cursor': '$SELECTION'}");
        for (EventCounts.By by : EventCounts.By.values()) {
            add(table, "/groups", "/groups?by=" + Names.of(by), "");
        }
        FILTERS.forEach((field, value) -> {
            String query = field + "=" + value;
            add(table, "/events", "/events?limit=1&" + query, "");
            for (EventCounts.By by : EventCounts.By.values()) {
                add(table, "/groups", "/groups?by=" + Names.of(by) + "&" + query, "");
            }
            add(table, "/diff", "/diff", "{'manifests': '', 'prune': true, 'filter': " + json(query) + "}");
            for (String job : List.of("/replays", "/cancellations", "/erasures")) {
                add(table, job, job, "{'dryRun': true, 'filter': " + json(query) + "}");
                add(table, job, job, "{'dryRun': true, 'keep': true, 'filter': " + json(query) + "}");
            }
        });
        return table;
    }

    private static void add(Map<String, List<Probe>> table, String operation, String path, String body) {
        table.computeIfAbsent((body.isEmpty() ? "GET " : "POST ") + operation, first -> new ArrayList<>())
                .add(new Probe(path, body));
    }

    private static String json(String query) {
        return "{'" + query.replace("=", "': '").replace("&", "', '") + "'}";
    }

    @ParameterizedTest
    @EnumSource
    void anotherTeamsTokenGetsNeitherDataNorCountsNorEffect(TestRuntime.Store store) throws IOException {
        try (var started = new SharedRuntime(folder, store)) {
            runtime = started;
            Map<String, List<Probe>> table = table();
            assertThat(table.keySet())
                    .as("the table has every operation")
                    .containsExactlyInAnyOrderElementsOf(
                            OpenApi.parse(runtime.hermes
                                            .get("/api/v1/openapi.yaml")
                                            .body())
                                    .operations()
                                    .stream()
                                    .map(operation -> operation.method() + " " + operation.path())
                                    .toList());
            assertThat(FILTERS.keySet())
                    .containsExactlyInAnyOrderElementsOf(
                            Stream.of(Filter.Field.values()).map(Names::of).toList());
            List<JsonNode> viewsBefore = views("idle");

            keepShopBusy();
            List<JsonNode> victim = stateOfShop();
            long calls = runtime.target.requests().size();

            assertThat(views("idle")).isEqualTo(viewsBefore);
            assertThat(viewsBefore.toString()).doesNotContain("shop", "billing");
            table.values().stream().flatMap(List::stream).forEach(this::learnsNothing);
            FILTERS.forEach((field, value) -> changesNothing(fill(json(field + "=" + value), real, false)));
            pullsNothing();
            assertThat(runtime.call("idle", "/api/v1/stats", "", Access.HEADER, "shop")
                            .statusCode())
                    .isEqualTo(403);
            assertThat(runtime.call("idle", "/metrics", "").body())
                    .contains("idle/out")
                    .doesNotContain("shop", "github", "jvm_memory_used_bytes{");
            assertThat(runtime.call("nobody", "/metrics", "").statusCode()).isEqualTo(401);
            assertThat(runtime.hermes.get("/metrics").body()).contains("shop/out");
            eventually()
                    .untilAsserted(() -> assertThat(HttpClient.newHttpClient()
                                    .send(
                                            HttpRequest.newBuilder(URI.create("http://127.0.0.1:"
                                                            + runtime.hermes.adminPort() + "/metrics"))
                                                    .build(),
                                            HttpResponse.BodyHandlers.ofString())
                                    .body()
                                    .lines())
                            .isNotEmpty()
                            .doesNotHaveDuplicates()
                            .allMatch(line -> line.matches(
                                    "hermes_trouble\\{kind=\"\\w+\",name=\"\\(not shown\\)\",reason=\"\\w+\"} 1.0")));
            JsonNode healthz = Endpoints.json(runtime.call("nobody", "/healthz", ""));
            assertThat(healthz.path("problems")).isEmpty();
            assertThat(healthz.path("backlog").isNull()).isTrue();

            assertThat(stateOfShop()).isEqualTo(victim);
            assertThat(runtime.target.requests()).hasSize((int) calls);

            // The table would prove nothing if it missed its aim.
            FILTERS.forEach((field, value) -> assertThat(
                            runtime.get("shop", fill("/events?" + field + "=" + value, real, true))
                                    .path("items"))
                    .as(field)
                    .isNotEmpty());
            table.forEach((operation, probes) -> assertThat(answer("shop", probes.get(0), real))
                    .as(operation)
                    .startsWith("20"));
        }
    }

    private void keepShopBusy() {
        runtime.send("shop/in", "{'id': 'shop-1', 'type': 'push', 'for': ['shop']}");
        runtime.send("shop/in", "{'id': 'shop-1', 'type': 'push', 'for': ['shop', 'again']}");
        runtime.send("shop/in", "{'id': 'shop-2', 'type': 'pull'}");
        runtime.send("shop/in", "{'id': 'shop-3', 'type': 'other'}");
        runtime.hermes.post("/hooks/shop/in", "{}");
        runtime.send("github", "{'id': 'shared', 'for': ['shop']}");
        runtime.hermes.post("/hooks/shop/in", new byte[] {1}, "Content-Encoding", "unknown");
        runtime.await(() -> runtime.get("shop", "/stats").at("/events/dead").asInt() == 2);
        JsonNode job = runtime.run("shop", "/replays", "{'filter': {'id': 'shop-1'}}");
        runtime.await(() ->
                runtime.get("shop", "/events?collector=again").path("items").size() == 2
                        && !runtime.get("shop", "/events?collector=hermes&type=hermes.dead_letters")
                                .path("items")
                                .isEmpty()
                        && !runtime.get("shop", "/health").path("troubles").isEmpty()
                        && !runtime.get("shop", "/refusals").path("items").isEmpty()
                        && isBusy(runtime.get("shop", "/series")));

        JsonNode trace = runtime.get("shop", "/events/shop-1");
        real.put("$REF", trace.path("ref").asText());
        real.put("$REPEAT", trace.at("/repeats/0/ref").asText());
        real.put("$SHARED", runtime.get("shop", "/events/shared").path("ref").asText());
        real.put("$JOB", job.path("id").asText());
        real.put(
                "$SELECTION",
                Endpoints.json(runtime.call("shop", "/api/v1/replays", "{'filter': {}, 'dryRun': true, 'keep': true}"))
                        .path("selection")
                        .asText());
        real.keySet().forEach(name -> absent.put(name, UUID.randomUUID().toString()));
        Map.of("shop", real, "ghost", absent).forEach((team, names) -> {
            names.put("$TEAM", team);
            names.put("$MESSAGE", trace.path("message").asText());
            names.put(
                    "$MANIFEST",
                    Teams.in(
                                    team,
                                    Yaml.route(
                                            "r",
                                            "match: {collectors: [in]}, actions: [{name: b, executorRef: {name: out}}]"))
                            .replace("\n", "\\n"));
        });
    }

    private static boolean isBusy(JsonNode series) {
        return Stream.of("received", "refused", "succeeded", "failed", "backlog", "p99")
                .flatMap(line -> series.path(line).valueStream())
                .anyMatch(point -> point.asDouble() > 0);
    }

    private List<JsonNode> views(String team) {
        return VIEWS.stream().map(view -> runtime.get(team, view)).toList();
    }

    private List<JsonNode> stateOfShop() {
        return Stream.of(
                        "/events/shop-1", "/events/shop-3", "/events/shared", "/events?collector=in", "/stats", "/jobs")
                .map(path -> runtime.get("shop", path))
                .toList();
    }

    private void learnsNothing(Probe probe) {
        if (probe.path().contains("/series")) {
            JsonNode series = runtime.get("idle", fill(probe.path(), real, true));
            assertThat(series.path("times")).as("%s", probe).isNotEmpty();
            assertThat(isBusy(series)).as("%s", probe).isFalse();
            return;
        }
        String answer = answer("idle", probe, real);
        assertThat(answer)
                .as("%s", probe)
                .doesNotStartWith("5")
                .doesNotContainPattern("\"(count|events)\":[1-9]|\"items\":\\[\\{|\"next\":\"");
        assertThat(anonymous(answer)).as("%s", probe).isEqualTo(anonymous(answer("idle", probe, absent)));
        if (!probe.toString().matches(".*\\$(TEAM|MANIFEST).*")) {
            assertThat(answer).as("%s", probe).doesNotContain("shop");
        }
    }

    /** An answer may quote its request, and name a new selection. */
    private static String anonymous(String answer) {
        return answer.replaceAll("shop|ghost", "TEAM").replaceAll("[0-9a-f]{8}-[0-9a-f-]{27}", "REF");
    }

    private void changesNothing(String filter) {
        for (String job : List.of("/replays", "/replays reroute", "/cancellations", "/erasures")) {
            JsonNode ended = runtime.run(
                    "idle",
                    job.replace(" reroute", ""),
                    "{'reroute': " + job.endsWith("reroute") + ", 'filter': " + filter + "}");
            assertThat(ended.path("total").asInt(-1)).as("%s %s", job, filter).isZero();
        }
    }

    private void pullsNothing() {
        String receipts = "{\"receipts\": ["
                + Endpoints.json(queue("shop/queue", "queue-key-of-shop", "{\"wait\": \"0s\"}"))
                        .at("/messages/0/receipt")
                + "]}";
        assertThat(receipts).doesNotContain("[]");
        for (String verb : List.of("", "/ack", "/nack", "/extend")) {
            for (String token : List.of("queue-key-of-idle", "token-of-idle")) {
                assertThat(queue("shop/queue" + verb, token, verb.isEmpty() ? "{}" : receipts)
                                .statusCode())
                        .as(verb)
                        .isEqualTo(401);
            }
            assertThat(queue("idle/queue" + verb, "queue-key-of-idle", verb.isEmpty() ? "{}" : receipts)
                            .body())
                    .doesNotContain("shop-2");
        }
        JsonNode held = runtime.get("shop", "/events/shop-2");
        assertThat(held.at("/deliveries/0/state").asText()).isEqualTo("leased");
        assertThat(held.path("attempts")).isEmpty();
    }

    private HttpResponse<String> queue(String path, String token, String body) {
        return runtime.hermes.post("/queues/" + path, body, "Authorization", "Bearer " + token);
    }

    private String answer(String team, Probe probe, Map<String, String> names) {
        HttpResponse<String> answer =
                runtime.call(team, "/api/v1" + fill(probe.path(), names, true), fill(probe.body(), names, false));
        return answer.statusCode() + " " + answer.body();
    }

    private static String fill(String text, Map<String, String> names, boolean inUrl) {
        String filled = text;
        for (Map.Entry<String, String> name : names.entrySet()) {
            filled = filled.replace(name.getKey(), inUrl ? URLEncoder.encode(name.getValue(), UTF_8) : name.getValue());
        }
        return filled;
    }
}

package io.hermes.runtime.history;

import static io.hermes.testkit.Endpoints.eventually;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.runtime.TestRuntime;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Searches each store by what events hold, and by what became of them. */
@ParameterizedClass
@EnumSource(TestRuntime.Store.class)
class SearchTest {
    private static final String OPEN = "webhook: {verify: {type: None}}, onUnmatched: Quiet";
    private static final String FORM = "application/x-www-form-urlencoded";
    private static final int BULK = 10_000;

    @TempDir
    static Path folder;

    private static Target target;
    private static TestRuntime hermes;

    @Parameter
    TestRuntime.Store store;

    private static String rules(String later, String fallback) {
        return Yaml.OPEN_COLLECTOR
                + Yaml.collector("any", OPEN)
                + Yaml.collector("cards", OPEN + ", redact: [$.payload.card, $.headers.x-card]")
                + Yaml.collector("later", OPEN + later)
                + Yaml.collector("lists", OPEN + ", split: payload.items, event: {id: '${payload.id}'}")
                + Yaml.collector(
                        "purses",
                        OPEN
                                + ", split: payload.items, event: {id: '${payload.id}'}, redact: ['$.payload.items[*].card']")
                + Yaml.collector("bulk", OPEN + ", split: payload")
                + Yaml.executor("emits", "emit: {}")
                + Yaml.http("primary", target, "")
                + Yaml.http("backup", target, "")
                + Yaml.http("picky", target, "")
                + Yaml.route("copies", "match: {collectors: [later]}, actions: [{name: a, executorRef: {name: emits}}]")
                + Yaml.route(
                        "ships",
                        "match: {eventTypes: [ship]}, actions: [{name: a, executorRef: {name: primary}" + fallback
                                + "}]")
                + Yaml.route(
                        "checks",
                        "match: {collectors: [in, cards], allOf: [{field: $.payload.say, op: exists}]}, actions: [{name: a, executorRef: {name: picky}}]");
    }

    @BeforeParameterizedClassInvocation
    static void fill(TestRuntime.Store store) throws IOException {
        target = new Target();
        target.answer(request -> switch (request.uri().getPath()) {
            case "/picky" -> Target.Answer.of(422, request.text().replaceFirst(".*\"say\": ?\"([^\"]*).*", "$1"));
            case "/primary" -> Target.Answer.of(request.eventId().startsWith("diverted") ? 422 : 200);
            default -> Target.Answer.of(200);
        });
        hermes = new TestRuntime(folder.resolve(store.name())).on(store).start(rules("", ""));
        json("later", "before", "{\"card\": \"QZXW-1\", \"shop\": \"north\"}");
        // Its flow does not name the fallback, which comes with the edit.
        json("in", "", "{\"id\": \"diverted-early\", \"type\": \"ship\"}");
        hermes.awaitCount("dead", 1);
        hermes.awaitCount("unmatched", 1);
        hermes.apply(rules(", redact: [$.payload.card]", ", fallback: {executorRef: {name: backup}}"));
        hermes.api("/replays", "{\"filter\": {\"id\": \"diverted-early\"}}");
        json("in", "", "{\"id\": \"diverted-late\", \"type\": \"ship\"}");
        json("in", "", "{\"id\": \"straight\", \"type\": \"ship\"}");
        hermes.awaitCount("succeeded", 4);

        json("any", "escaped", """
                {"name":"J\\u00fcrgen M\\u00DCLLER \\ud83d\\ude00","url":"https:\\/\\/a.example\\/b","said":"a \\"big\\" one","path":"C:\\\\new"}""");
        json("any", "nested", "{\"Message\": \"{\\\"city\\\":\\\"K\\\\u00f6ln\\\"}\"}");
        json(
                "any",
                "number",
                "{\n  \"order\": 4711,\n  \"sum\": 12.50, \"big\": 590518626939830271, \"paid\": true, \"tags\": [\"x\", \"y\"], \"none\": null}");
        json("any", "text", "{\"order\":\"4711\",\"big\":590518626939830272,\"lines\":[{\"sku\":\"007\"}]}");
        json("any", "large", "{\"pad\": \"" + "ab ".repeat(100_000) + "\", \"last\": \"needle-at-the-end\"}");
        json("any", "broken", "{\"half\": \"Gr\\u00fc\\u00dfe");
        post("any", "form", FORM, "who=Ann+Lee&mail=ann%40example.com&note=a%2047".getBytes(UTF_8));
        post(
                "any",
                "wrapped",
                FORM,
                ("payload=" + URLEncoder.encode("{\"team\":\"Z\\u00fcrich\"}", UTF_8)).getBytes(UTF_8));
        post("any", "latin", "text/plain; charset=iso-8859-1", "café D:\\notes".getBytes(ISO_8859_1));
        post("any", "wide", "application/json", "{\"w\": \"sixteen\"}".getBytes(UTF_16LE));
        post("any", "file", "application/gzip", gzip("{\"parcel\": \"packed-file\"}"));
        hermes.post(
                "/hooks/any",
                gzip("{\"parcel\": \"packed-request\"}"),
                "Idempotency-Key",
                "encoded",
                "Content-Encoding",
                "gzip");
        json(
                "lists",
                "",
                "{\"batch\": \"b-9\", \"items\": [{\"id\": \"left\", \"v\": \"apple\"}, {\"id\": \"right\", \"v\": \"pear\"}]}");
        json("any", "twice", "{\"row\": \"first-row\"}");
        json("any", "twice", "{\"row\": \"second-row\"}");

        hermes.post(
                "/hooks/cards",
                "{\"card\": \"QZXW-2\", \"shop\": \"south\"}",
                "Idempotency-Key",
                "card",
                "X-Card",
                "QZXW-3");
        json("cards", "card", "{\"card\": \"QZXW-4\", \"shop\": \"again\"}");
        json("cards", "card-large", "{\"card\": \"QZXW-5\", \"pad\": \"" + "ab ".repeat(5000) + "west\"}");
        json("cards", "card-broken", "{\"card\": \"QZXW-6");
        post("cards", "card-file", FORM, gzip("card=QZXW-7"));
        json("purses", "", "{\"items\": [{\"id\": \"purse\", \"card\": \"QZXW-8\", \"shop\": \"east\"}]}");

        json("cards", "card-dead", "{\"card\": \"QZXW-9\", \"say\": \"card QZXW is blocked\"}");
        for (int i = 0; i < 5; i++) {
            json(
                    "in",
                    "",
                    "{\"id\": \"dead%d\", \"say\": \"%s %d\"}"
                            .formatted(i, i < 3 ? "unknown SKU" : "no address for order", 100 + i));
        }
        for (String type : List.of("stray.*", "stray.one", "stray.two")) {
            json("in", "", "{\"id\": \"%s\", \"type\": \"%s\"}".formatted(type, type));
        }
        hermes.awaitCount("dead", 6);
        for (int i = 0; i < 4; i++) {
            json("bulk", "", IntStream.range(0, BULK).boxed().toList().toString());
        }
    }

    @AfterParameterizedClassInvocation
    static void stop() {
        target.close();
        hermes.close();
    }

    private static void json(String collector, String id, String body) {
        post(collector, id, "application/json", body.getBytes(UTF_8));
    }

    private static void post(String collector, String id, String type, byte[] body) {
        hermes.post("/hooks/" + collector, body, "Idempotency-Key", id, "Content-Type", type);
    }

    private static byte[] gzip(String text) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    private static List<JsonNode> pages(String path, String... namesAndValues) {
        StringBuilder query = new StringBuilder();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            query.append(namesAndValues[i])
                    .append('=')
                    .append(URLEncoder.encode(namesAndValues[i + 1], UTF_8))
                    .append('&');
        }
        List<JsonNode> pages = new ArrayList<>();
        for (String cursor = ""; cursor != null; ) {
            JsonNode page = hermes.api(path + "?" + query + "cursor=" + cursor);
            assertThat(page.has("items")).as(page.toString()).isTrue();
            pages.add(page);
            cursor = page.path("next").textValue();
        }
        return pages;
    }

    private static List<JsonNode> items(String path, String... filter) {
        return pages(path, filter).stream()
                .flatMap(page -> page.path("items").valueStream())
                .toList();
    }

    /** The ids that a filter finds, in alphabetical order. */
    private static String ids(String... filter) {
        return items("/events", filter).stream()
                .map(event -> event.path("id").asText())
                .sorted()
                .collect(Collectors.joining(" "));
    }

    private static String preview(String... filter) {
        return items("/events", filter).get(0).path("preview").textValue();
    }

    private static Map<String, Long> groups(String field, String... filter) {
        return items("/groups", filter).stream()
                .collect(Collectors.toMap(
                        group -> group.path("filter").path(field).asText(),
                        group -> group.path("count").asLong(),
                        Long::sum));
    }

    @Test
    void textIsFoundAsItReadsAndAsItWasSent() {
        """
                jürgen müller 😀 | escaped
                J\\u00fcrgen | escaped
                https://a.example/b | escaped
                a "big" one | escaped
                C:\\new | escaped
                u00fc |
                Köln | nested
                "order": 4711 | number
                "order":4711 | number
                "order": "4711" | text
                12.50 | number
                needle-at-the-end | large
                Grüße | broken
                Ann Lee | form
                Ann+Lee | form
                ann@example.com | form
                ann%40example.com | form
                2047 |
                Zürich | wrapped
                CAFÉ D:\\notes | latin
                sixteen | wide
                packed- | encoded file
                % |
                """.lines().map(line -> line.split("\\|", -1)).forEach(
                textAndIds -> assertThat(ids("collector", "any", "contains", textAndIds[0].strip()))
                        .as(textAndIds[0])
                        .isEqualTo(textAndIds[1].strip()));
    }

    @Test
    void aFieldIsComparedWhateverItsType() {
        """
                $.payload.order | 4711 | number text
                $.payload.order | 471 |
                $.payload.order | "4711" | text
                $.payload.sum | 12.5 | number
                $.payload.big | 590518626939830271 | number
                $.payload.paid | true | number
                $.payload.none | null | number
                $.payload.tags | y | number
                $.payload.lines[*].sku | 007 | text
                $.payload..sku | 7 |
                $.payload.mail | ann@example.com | form
                $.payload.last | needle-at-the-end | large
                $.payload.parcel | packed-file | file
                $.headers.content-type | application/gzip | file
                """.lines().map(line -> line.split("\\|", -1)).forEach(
                row -> assertThat(ids("collector", "any", "field", row[0].strip(), "value", row[1].strip()))
                        .as(row[0] + row[1])
                        .isEqualTo(row[2].strip()));
        assertThat(hermes.api("/events?field=order&value=1").path("detail").asText())
                .contains("did you mean $.payload.order");
    }

    @Test
    void anElementOfASplitIsFoundWithoutItsSiblings() {
        assertThat(ids("contains", "apple")).isEqualTo("left");
        assertThat(ids("collector", "lists", "field", "$.envelope.batch", "value", "b-9"))
                .isEqualTo("left right");
    }

    @Test
    void oneTextFindsAnIdARefOrABodyAndLooksInRepeats() {
        assertThat(ids("find", "latin")).isEqualTo("latin");
        assertThat(ids("find", hermes.api("/events/form").path("ref").asText())).isEqualTo("form");
        assertThat(ids("contains", "second-row")).isEmpty();
        assertThat(ids("contains", "second-row", "repeated", "true")).isEqualTo("twice");
        assertThat(preview("find", "second-row")).isEqualTo("in a repeat: {\"row\": \"second-row\"}");
    }

    @Test
    void aRightGuessAtAHiddenValueGetsTheSameAnswersAsAWrongOne() {
        for (String name : List.of("contains", "find")) {
            assertThat(pages("/events", name, "QZXW-", "limit", "1"))
                    .isEqualTo(pages("/events", name, "QZXV-", "limit", "1"));
            assertThat(ids(name, "QZXW-")).isEmpty();
        }
        assertThat(ids("field", "$.payload.card", "value", "QZXW-1")).isEmpty();
        assertThat(ids("collector", "cards", "field", "$.headers.x-card", "value", "QZXW-3"))
                .isEmpty();
        assertThat(ids("collector", "purses", "field", "$.envelope..card", "value", "QZXW-8"))
                .isEmpty();
        assertThat(ids("message", "the target answered 422: card QZXW is blocked"))
                .isEmpty();
        for (String collector : List.of("cards", "later", "purses", "emits")) {
            assertThat(items("/events", "collector", collector).toString())
                    .contains("[redacted]")
                    .doesNotContain("QZXW-");
        }
    }

    @Test
    void whatStandsBesideAHiddenValueIsFound() {
        Map.of("north", "before", "south", "card", "again", "card", "west", "card-large", "east", "purse")
                .forEach((text, id) -> assertThat(items("/events", "find", text, "status", "succeeded,unmatched"))
                        .singleElement()
                        .satisfies(event -> {
                            assertThat(event.path("id").asText()).isEqualTo(id);
                            assertThat(event.path("preview").asText())
                                    .contains(text)
                                    .doesNotContain("QZXW");
                        }));
    }

    @Test
    void aPreviewIsOneLineAroundTheHit() {
        assertThat(preview("id", "number")).startsWith("{ \"order\": 4711, \"sum\": 12.50");
        assertThat(preview("id", "large"))
                .startsWith("{\"pad\": \"ab ab")
                .endsWith("…")
                .hasSize(161);
        assertThat(preview("id", "large", "contains", "needle")).startsWith("…").endsWith("\"needle-at-the-end\"}");
        assertThat(preview("id", "form")).isEqualTo("who=Ann Lee&mail=ann@example.com&note=a 47");
    }

    @Test
    void aLongSearchTellsHowFarItHasCome() {
        List<JsonNode> pages = pages("/events", "contains", "north");

        assertThat(pages).hasSizeGreaterThan(1);
        assertThat(pages.get(0).path("items")).isEmpty();
        assertThat(pages.subList(0, pages.size() - 1))
                .map(page -> page.requiredAt("/progress/share").asDouble())
                .isSorted()
                .anyMatch(share -> 0 < share && share < 1);
        assertThat(pages.get(pages.size() - 1).path("progress").isNull()).isTrue();
    }

    @Test
    void theFirstPageOfASearchIsShort() {
        List<String> cursors = pages("/events", "contains", "north").stream()
                .map(page -> page.path("next").asText())
                .toList();
        List<String> refs = items("/events", "collector", "bulk", "limit", "500").stream()
                .map(event -> event.path("ref").asText())
                .toList();

        assertThat(refs.indexOf(cursors.get(0))).isBetween(0, 4_000);
        assertThat(refs.indexOf(cursors.get(1))).isGreaterThan(30_000);
    }

    @Test
    void manyHitsAreEachFoundOnceInBothOrders() {
        long hits = 4
                * IntStream.range(0, BULK).filter(n -> ("" + n).contains("99")).count();
        for (String order : List.of("newest", "oldest")) {
            assertThat(items("/events", "collector", "bulk", "contains", "99", "order", order, "limit", "333"))
                    .hasSize((int) hits)
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void anExecutorFindsWhatItDelivered() {
        for (String order : List.of("newest", "oldest")) {
            assertThat(ids("executor", "backup", "order", order)).isEqualTo("diverted-early diverted-late");
            assertThat(ids("executor", "primary", "status", "succeeded", "order", order))
                    .isEqualTo("straight");
        }
        assertThat(groups("executor", "by", "executor", "type", "ship")).isEqualTo(Map.of("backup", 2L, "primary", 1L));
    }

    @Test
    void deadLettersAreGroupedByWhatTheirMessagesShare() {
        assertThat(groups("message", "by", "cause"))
                .isEqualTo(Map.of(
                        "the target answered 422: unknown SKU #", 3L,
                        "the target answered 422: no address for order #", 2L,
                        "the target answered 422: [redacted]", 1L));
        assertThat(ids("reason", "422", "message", "the target answered 422: no address for order #"))
                .isEqualTo("dead3 dead4");
        assertThat(ids("message", "the target answered 422: unknown SKU 100")).isEqualTo("dead0 dead1 dead2");
    }

    @Test
    void aTypeThatEndsInAStarIsAGroupOfItsOwn() {
        assertThat(groups("type", "by", "type", "status", "unmatched", "collector", "in"))
                .isEqualTo(Map.of("stray.\\*", 1L, "stray.one", 1L, "stray.two", 1L));
        assertThat(ids("type", "stray.\\*")).isEqualTo("stray.*");
        assertThat(ids("type", "stray.*")).isEqualTo("stray.* stray.one stray.two");
    }

    @Test
    void anAlertIsUnmatchedOnlyToThoseWhoNameIt() {
        eventually()
                .until(() -> !ids("status", "unmatched", "collector", "hermes").isEmpty());
        Map<String, Long> unmatched = groups("collector", "by", "collector", "status", "unmatched");

        assertThat(unmatched).doesNotContainKey("hermes");
        assertThat(hermes.count("unmatched"))
                .isEqualTo(unmatched.values().stream().mapToLong(n -> n).sum());
        assertThat(ids("status", "unmatched", "source", "hermes", "contains", "summary"))
                .isEmpty();
    }
}

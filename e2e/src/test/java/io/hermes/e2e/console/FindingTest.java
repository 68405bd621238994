package io.hermes.e2e.console;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.TimeZone;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** Finding events by command and in the console. They are sent to the second pod and looked for on the first. */
class FindingTest {
    private static final ZoneId ZONE = ZoneId.of("Asia/Kathmandu");
    private static final String BOX = "input[name=find]";

    private static Browser browser;
    private static Target target;
    private static TwoPods pods;
    private static volatile boolean primaryRefuses;

    private static String rules(String more) {
        return Yaml.collector("in", """
                        webhook: {verify: {type: None}}, onUnmatched: Quiet,
                        event: {id: '${payload.id}', type: '${payload.type}', key: "${payload.?key.orValue('')}"}""")
                + Yaml.collector(
                        "cards", "webhook: {verify: {type: None}}, onUnmatched: Quiet, redact: [$.payload.card]")
                + Yaml.collector("bulk", "webhook: {verify: {type: None}}, onUnmatched: Quiet, split: payload")
                + TwoPods.VIEWER
                + Yaml.http("primary", target, "circuitBreaker: {maxAge: 1s}")
                + Yaml.http("backup", target, "")
                + Yaml.http("picky", target, "")
                + Yaml.route(
                        "ships",
                        "match: {eventTypes: ['ship.*']}, actions: [{name: a, executorRef: {name: primary}, fallback: {executorRef: {name: backup}}}]")
                + Yaml.route(
                        "checks", "match: {eventTypes: ['check.*']}, actions: [{name: a, executorRef: {name: picky}}]")
                + more;
    }

    @BeforeAll
    static void start(@TempDir Path folder) {
        browser = new Browser();
        browser.inZone(ZONE);
        target = new Target();
        target.answer(request -> switch (request.uri().getPath()) {
            case "/picky" -> Target.Answer.of(422, request.text().replaceFirst(".*\"note\": \"([^\"]*).*", "$1"));
            case "/primary" -> Target.Answer.of(primaryRefuses ? 422 : 200);
            default -> Target.Answer.of(200);
        });
        pods = new TwoPods(folder, rules(""));
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
            target.close();
            pods.close();
        }
    }

    @AfterEach
    void noScriptFailed() {
        assertThat(browser.errors()).isEmpty();
    }

    private static void send(String id, String type, String note) {
        pods.second()
                .post(
                        "/hooks/in",
                        "{\"id\": \"%s\", \"type\": \"%s\", \"key\": \"key-of-%s\", \"note\": \"%s\"}"
                                .formatted(id, type, id, note));
        // A busy pod spools it first.
        await(1, "id=" + id);
    }

    private static void await(int count, String filter) {
        eventually()
                .until(() -> pods.first().api("/events?" + filter).path("items").size() == count);
    }

    private static String out(Object... arguments) {
        TwoPods.Run run = pods.hermes(arguments);
        assertThat(run.exit()).as(run.err()).isZero();
        return run.out();
    }

    private static void search(String selector, String text) {
        browser.fill(selector, text);
        browser.type(Keys.ENTER);
    }

    private static void seesRows(String... ids) {
        eventually()
                .untilAsserted(
                        () -> assertThat(browser.texts(".event-name .mono")).containsExactlyInAnyOrder(ids));
    }

    private static void clickInRow(String text, String button) {
        browser.sees(text);
        browser.script(
                "[...[...document.querySelectorAll('tbody tr')].find(row => row.innerText.includes(arguments[0]))"
                        + ".querySelectorAll('button')].find(each => each.innerText === arguments[1]).click()",
                text,
                button);
    }

    @Test
    void commandsFindAndChangeEventsByTextAndField() {
        send("t1", "check.text", "for M\\u00fcller, order 4711");
        send("t2", "check.text", "order 4712");
        await(2, "status=dead&type=check.text");

        assertThat(out("events", "--contains", "müller"))
                .contains("PREVIEW", "t1", "for Müller")
                .doesNotContain("t2");
        assertThat(out("events", "--field", "$.payload.note", "--value", "order 4712"))
                .contains("t2")
                .doesNotContain("t1");
        assertThat(out("events", "--find", "key-of-t2")).contains("t2");
        assertThat(out("tail", "--type", "check.text", "--contains", "4712", "--count", 1))
                .contains("t2", "order 4712");
        assertThat(out("replay", "--contains", "order 4711", "--dry-run")).startsWith("1 event would be");
        assertThat(out("cancel", "--field", "$.payload.id", "--value", "t2")).startsWith("1 event cancelled");
        assertThat(out("erase", "--contains", "for Müller", "--yes")).startsWith("1 event erased");

        assertThat(pods.hermes("events", "--contains", "müller").err()).contains("No stored event matches");
        assertThat(out("events", "--contains", "order 4712")).contains("t2", "cancelled");
        assertThat(pods.hermes("events", "--field", "$.payload.note").err()).contains("field needs a value");
    }

    @Test
    void oneBoxTakesAnIdARefAKeyOrText() {
        send("b1", "box", "<b>Stra\\u00dfe</b> 5");
        send("b2", "box", "follows b1");
        browser.open(pods.first(), "events?type=box");
        seesRows("b1", "b2");

        search(BOX, "straße");
        seesRows("b1");
        assertThat(browser.texts(".preview mark")).containsExactly("Straße");
        assertThat(browser.texts(".preview").get(0)).contains("<b>Straße</b>");
        search(BOX, "key-of-b2");
        seesRows("b2");
        search(BOX, pods.first().api("/events/b1").path("ref").asText());
        seesRows("b1");
        search(BOX, "b1");
        seesRows("b1", "b2");
        assertThat(browser.texts(".event-name .mono")).as("the id comes first").startsWith("b1");

        browser.fill(BOX, "");
        browser.fill("input[name=field]", "$.payload.note");
        search("input[name=value]", "follows b1");
        seesRows("b2");
    }

    @Test
    void aViewerFindsNoHiddenValueAndSeesNone() {
        pods.second().post("/hooks/cards", "{\"card\": \"QZXW-1\", \"shop\": \"northgate\"}", "Idempotency-Key", "c1");
        await(1, "id=c1");
        browser.open(pods.first(), "events?collector=cards&contains=northgate", TwoPods.VIEWER_TOKEN);
        assertThat(browser.sees("[redacted]")).doesNotContain("QZXW");

        search("input[name=contains]", "QZXW");

        browser.sees("Redacted values are never found");
        assertThat(out("events", "--contains", "northgate"))
                .contains("[redacted]")
                .doesNotContain("QZXW");
        assertThat(out("erase", "--field", "$.payload.card", "--value", "QZXW-1", "--dry-run"))
                .startsWith("0 events");
    }

    @Test
    void aLongSearchShowsItsProgressAndCanBeStopped() {
        send("old", "old", "a needle");
        String many = IntStream.range(0, 10_000).boxed().toList().toString();
        IntStream.range(0, 4).forEach(i -> pods.second().post("/hooks/bulk", many));
        eventually().until(() -> pods.first().count("unmatched") >= 40_000);
        browser.open(pods.first(), "events");
        // The second request of the search waits until it is let go.
        browser.script("""
                const fetchNow = fetch, letGo = new Promise(resolve => (window.letGo = resolve));
                window.fetch = async (url, options) => (url.includes('cursor=') && await letGo, fetchNow(url, options));""");

        search(BOX, "a needle");
        assertThat(browser.sees("Searching back to")).containsPattern("\\(\\d+%\\)");
        browser.click("Stop");
        assertThat(browser.sees("Stopped.")).doesNotContain("No stored event matches");
        browser.script("letGo()");
        browser.click("Search further");

        seesRows("old");
        browser.seesNo("Searching");
    }

    @Test
    void timesAreTypedAsTheListShowsThemAndAReasonAsItsNumber() {
        send("when", "check.time", "late");
        await(1, "status=dead&id=when");
        Instant received = Instant.parse(
                pods.first().api("/events/when").path("receivedAt").asText());
        var minute = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm").withZone(ZONE);
        String since = minute.format(received);
        String later = minute.format(received.plusSeconds(60));

        browser.open(pods.first(), "events?type=check.time&reason=422");
        seesRows("when");
        String listed = browser.texts("tbody time").get(0);
        search("input[name=until]", listed);
        browser.sees("No stored event matches");
        browser.fill("input[name=since]", listed.substring(0, listed.length() - ":00".length()));
        search("input[name=until]", later);
        seesRows("when");

        TimeZone own = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone(ZONE));
        try {
            assertThat(out("events", "--id", "when", "--reason", 422, "--since", since, "--until", later))
                    .contains("when");
            assertThat(out("events", "--id", "when", "--until", since)).isEmpty();
            assertThat(out("replay", "--id", "when", "--since", "00:00", "--dry-run"))
                    .contains("T18:15:00Z");
        } finally {
            TimeZone.setDefault(own);
        }
    }

    @Test
    void searchRunsAgainAndATabKeepsWhatWasTyped() {
        send("a1", "again", "the same words");
        browser.open(pods.first(), "events?type=again&find=same+words");
        seesRows("a1");
        send("a2", "again", "the same words");

        browser.click("Search");
        seesRows("a1", "a2");

        browser.fill("input[name=key]", "key-of-a2");
        browser.script("document.querySelector('.segments a[href*=unmatched]').click()");
        seesRows("a2");
        assertThat((String) browser.script("return location.hash")).contains("key=key-of-a2", "status=unmatched");
    }

    @Test
    void backReturnsToTheRowThatWasOpened() {
        IntStream.range(0, 70).forEach(i -> send("p" + i, "place", ""));
        browser.open(pods.first(), "events?type=place");
        browser.click("Show older");
        browser.sees("70 events");
        Object top =
                browser.script("const row = document.querySelectorAll('a[data-row]')[60]; row.focus(); return scrollY");
        browser.type(Keys.ENTER);
        browser.sees("No route matched");

        browser.back();

        browser.sees("70 events");
        assertThat(browser.script("return scrollY")).isEqualTo(top).isNotEqualTo(0L);
        assertThat(browser.script("return document.activeElement.nextSibling.innerText"))
                .isEqualTo("p9");
    }

    /** Has the primary deliver two events of this type, and its fallback five. */
    private static void divert(String type) {
        IntStream.range(0, 2).forEach(i -> send(type + "-straight" + i, type, ""));
        await(2, "status=succeeded&type=" + type);
        primaryRefuses = true;
        IntStream.range(0, 5).forEach(i -> send(type + "-diverted" + i, type, ""));
        await(7, "status=succeeded&type=" + type);
        primaryRefuses = false;
        target.forget();
    }

    private static void onlyTheDivertedReachThePrimary(String type) {
        await(7, "status=succeeded&executor=primary&type=" + type);
        assertThat(target.requests())
                .hasSize(5)
                .allMatch(request -> request.uri().getPath().equals("/primary")
                        && request.eventId().contains("diverted"));
    }

    @Test
    void aCommandSendsWhatAFallbackDeliveredToThePrimary() {
        divert("ship.command");

        TwoPods.Run listed = pods.hermes("events", "--executor", "backup", "--type", "ship.command");
        assertThat(listed.out().lines().skip(1)).hasSize(5).allMatch(line -> line.contains("diverted"));
        String advised = listed.err().strip().replaceFirst(".*: hermes ", "");
        assertThat(out((Object[]) (advised + " --dry-run").split(" ", -1))).startsWith("5 events");
        assertThat(out((Object[]) advised.split(" ", -1))).startsWith("5 events");

        onlyTheDivertedReachThePrimary("ship.command");
        assertThat(out((Object[]) (advised + " --dry-run").split(" ", -1)))
                .as("none goes twice")
                .startsWith("0 events");
    }

    @Test
    void theConsoleSendsWhatAFallbackDeliveredToThePrimary() {
        divert("ship.console");
        browser.open(pods.first(), "events?executor=backup&type=ship.console");
        browser.sees("5 events");

        browser.click("Send to the primary");
        browser.click("Replay 5 events");

        onlyTheDivertedReachThePrimary("ship.console");
    }

    @Test
    void deadLettersWithOneStatusAreToldApartByTheirMessages() {
        IntStream.range(0, 3).forEach(i -> send("sku" + i, "check.group", "unknown SKU A-" + i));
        IntStream.range(0, 2).forEach(i -> send("address" + i, "check.group", "order 90" + i + " has no address"));
        await(5, "status=dead&type=check.group");

        assertThat(out("events", "--group-by", "cause"))
                .containsPattern("3 +HTTP 422 +picky +checks +the target answered 422: unknown SKU #")
                .containsPattern("2 +HTTP 422 .* order # has no address");
        browser.open(pods.first(), "dead-letters");
        browser.sees("unknown SKU #");
        clickInRow("order # has no address", "Cancel");
        browser.click("Cancel 2 events");

        await(2, "status=cancelled&type=check.group");
        assertThat(out("events", "--status", "cancelled", "--type", "check.group"))
                .doesNotContain("sku");
    }

    @Test
    void unmatchedHoldsNoAlertsAndReroutesAStarredTypeAlone() {
        send("alerting", "check.alert", "so that there is an alert");
        eventually()
                .until(() -> !pods.first()
                        .api("/events?collector=hermes")
                        .path("items")
                        .isEmpty());
        List.of("stray.*", "stray.one", "stray.two").forEach(type -> send(type, type, ""));
        pods.apply(rules(Yaml.route(
                "strays", "match: {eventTypes: ['stray.*']}, actions: [{name: a, executorRef: {name: backup}}]")));
        browser.open(pods.first(), "unmatched");

        assertThat(browser.sees("stray.*")).doesNotContain("hermes.dead_letters");
        assertThat(out("events", "--status", "unmatched", "--group-by", "type"))
                .contains("stray.\\*")
                .doesNotContain("hermes");
        clickInRow("stray.*", "Reroute");
        browser.click("Reroute 1 event");

        await(1, "status=succeeded&type=stray.*");
        browser.type(Keys.ESCAPE);
        browser.click("Show the alerts");
        browser.sees("hermes.dead_letters");
    }

    @Test
    void aDeadLetterWhoseActionIsGoneOffersAReroute() {
        String route = "match: {eventTypes: [moved]}, suspend: %s, actions: [{name: %s, executorRef: {name: primary}}]";
        pods.apply(rules(Yaml.route("moves", route.formatted(true, "old"))));
        send("moved", "moved", "");
        pods.apply(rules(Yaml.route("moves", route.formatted(false, "new"))));
        await(1, "status=dead&id=moved");
        browser.open(pods.first(), "dead-letters");

        clickInRow("Restore it and replay, or reroute", "Reroute");
        browser.click("Reroute 1 event");

        await(1, "status=succeeded&id=moved");
    }
}

package io.hermes.e2e.console;

import static io.hermes.testkit.Endpoints.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** One event's page and its trace. Events go in through one pod, and are read through the other. */
class EventPageTest {
    private static final String SHIP = "{name: ship, executorRef: {name: warehouse}}";

    private static Browser browser;
    private static Target target;
    private static TwoPods pods;

    @BeforeAll
    static void start(@TempDir Path folder) {
        browser = new Browser();
        target = new Target();
        pods = new TwoPods(folder, with(""));
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
            target.close();
            pods.close();
        }
    }

    private static String with(String more) {
        return Yaml.OPEN_COLLECTOR + Yaml.http("warehouse", target, "") + more;
    }

    private static String route(String name, String type, String actions) {
        return Yaml.route(name, "match: {collectors: [in], eventTypes: [" + type + "]}, actions: [" + actions + "]");
    }

    private static String escalateWhen(String when) {
        return "{name: escalate, executorRef: {name: warehouse}, when: '" + when + "'}";
    }

    private static void send(String id, String type, String becomes) {
        pods.second().post("/hooks/in", "{\"id\": \"%s\", \"type\": \"%s\", \"total\": 50}".formatted(id, type));
        eventually().until(() -> trace(id).path("status").asText().equals(becomes));
    }

    private static JsonNode trace(String id) {
        return pods.first().api("/events/" + id);
    }

    @Test
    void aSkipStaysOnRecordAndApartFromWhatAnEditWouldDo() {
        pods.apply(with(route("refunds", "refund", SHIP + ", " + escalateWhen("payload.total > 100"))));
        send("r-1", "refund", "succeeded");
        assertThat(pods.first().api("/events/r-1/today").path("differences")).isEmpty();
        browser.open(pods.first(), "events/r-1");
        browser.sees("would be skipped");

        pods.apply(with(route("refunds", "refund", SHIP + ", " + escalateWhen("payload.total > 10"))));

        String why = "Action escalate of route refunds was skipped, because its when condition was false.";
        String today = "Action escalate of route refunds was skipped, and today it would send to warehouse.";
        assertThat(trace("r-1").path("actions").findValuesAsText("outcome")).containsExactly("succeeded", "skipped");
        assertThat(pods.hermes("trace", "r-1").out())
                .containsSubsequence(
                        why,
                        "as decided at the time",
                        "refunds/escalate",
                        "skipped",
                        "when: payload.total > 100",
                        "Today's rules",
                        today);
        assertThat(browser.sees(today)).contains(why).doesNotContain("Every action has finished");
        assertThat(browser.texts(".decided li").get(1)).contains("escalate", "Skipped", "when: payload.total > 100");

        browser.click("Reroute");
        browser.click("Reroute 1 event");
        browser.sees("escalate succeeded");
        assertThat(browser.seesNo(today)).contains("Every action has finished.");
        assertThat(browser.errors()).isEmpty();
    }

    @Test
    void anEventWhoseOnlyActionWasSkippedSaysThatNothingWasSentAlsoOnceItsRouteIsGone() {
        pods.apply(with(route("audits", "audit", escalateWhen("payload.total < 0"))));
        send("a-1", "audit", "succeeded");
        pods.apply(with(""));

        assertThat(pods.hermes("trace", "a-1").out())
                .contains(
                        "Nothing was sent.",
                        "when: payload.total < 0",
                        "Route audits took the event, and is no longer in force.");
    }

    @Test
    void aSkipIsListedHoweverManyAttemptsFollowIt() {
        try (var down = new Target()) {
            down.answer(500);
            pods.apply(with(Yaml.http(
                            "flaky", down, "retry: {delays: [1ms], maxRetries: 205}, circuitBreaker: {enabled: false}")
                    + route(
                            "noisy",
                            "noise",
                            escalateWhen("payload.total < 0") + ", {name: call, executorRef: {name: flaky}}")));
            send("n-1", "noise", "dead");
        }

        assertThat(trace("n-1").path("attempts").findValuesAsText("outcome")).doesNotContain("skipped");
        assertThat(trace("n-1").path("actions").findValuesAsText("outcome")).containsExactly("skipped", "dead");
    }

    @Test
    void routesPastTheFiftiethOpen() {
        pods.apply(with(IntStream.range(100, 160)
                .mapToObj(i -> route("r" + i, "t" + i, SHIP))
                .collect(joining())));
        send("far-1", "far", "unmatched");
        browser.open(pods.first(), "events/far-1");
        assertThat(browser.sees("10 more routes")).doesNotContain("r159");

        browser.click("Show more routes");

        assertThat(browser.sees("r159")).doesNotContain("more routes");
        assertThat(browser.texts("summary .named")).hasSize(60).doesNotHaveDuplicates();
        JsonNode page = pods.first().api("/events/far-1/today?offset=55&limit=3");
        assertThat(page.path("routes").findValuesAsText("name")).containsExactly("r155", "r156", "r157");
        assertThat(page.path("omitted").asInt()).isEqualTo(2);
    }

    @Test
    void childrenPastTheFiftiethOpen() {
        String elements = IntStream.range(0, 60).mapToObj(i -> "{n: " + i + "}").collect(joining(", "));
        pods.apply(with(Yaml.executor("fan", "emit: {}")
                + route(
                        "fans",
                        "fan",
                        "{name: out, executorRef: {name: fan}, params: {type: piece}, body: {json: [" + elements
                                + "]}}")));
        send("f-1", "fan", "succeeded");
        assertThat(pods.hermes("trace", "f-1").out())
                .contains("hermes events --parent " + trace("f-1").path("ref").asText());
        browser.open(pods.first(), "events/f-1");
        browser.sees("The newest 50.");

        browser.click("Show older children");

        browser.seesNo("Show older children");
        assertThat(browser.texts(".children li")).hasSize(60).doesNotHaveDuplicates();
        browser.click("piece");
        browser.sees("Emitted by fan");
    }

    @Test
    void onlyAClauseThatHelpsTheMatchGetsATick() {
        pods.apply(with(Yaml.route("either", """
                match: {collectors: [in],
                  anyOf: [{field: $.payload.total, op: eq, value: 7}, {field: $.payload.total, op: eq, value: 50}],
                  noneOf: [{field: $.payload.test, op: exists}]},
                actions: [%s]""".formatted(SHIP))));
        send("e-1", "either", "succeeded");
        browser.open(pods.first(), "events/e-1");
        browser.sees("anyOf[0]");

        assertThat(String.join("\n", browser.texts(".clause.good")))
                .contains("anyOf[1]", "noneOf[0]")
                .doesNotContain("anyOf[0]");
        assertThat(browser.texts(".clause.plain")).singleElement().asString().contains("anyOf[0]", "is false");
    }

    @Test
    void anEventStrandedByARenameIsReroutedFromItsPage() {
        pods.apply(with(route("old", "moved", SHIP).replace("match:", "suspend: true, match:")));
        send("m-1", "moved", "pending");
        pods.apply(with(route("new", "moved", SHIP)));
        browser.open(pods.first(), "events/m-1");
        browser.sees("Restore it, or reroute the event.");
        assertThat(browser.texts(".heading .primary")).containsExactly("Reroute");

        browser.click("Reroute");
        browser.click("Reroute 1 event");

        browser.sees("Every action has finished.");
        browser.type(Keys.ESCAPE);
        assertThat(target.requests())
                .filteredOn(request -> request.eventId().equals("m-1"))
                .hasSize(1);
    }

    @Test
    void sendingASplitsRepeatWarnsOfItsEnvelope() {
        pods.apply(with(Yaml.collector(
                "rows",
                "webhook: {verify: {type: None}}, split: payload.rows, event: {id: '${payload.id}', type: row}")));
        pods.second().post("/hooks/rows", "{\"rows\": [{\"id\": \"row-1\", \"v\": 1}]}");
        pods.second().post("/hooks/rows", "{\"rows\": [{\"id\": \"row-1\", \"v\": 2}, {\"id\": \"row-2\"}]}");
        browser.open(pods.first(), "events/" + trace("row-1").path("ref").asText());
        browser.sees("Repeats");

        browser.click("Send");

        assertThat(browser.sees("Sent after all")).contains("Its envelope is reduced");
        assertThat(browser.errors()).isEmpty();
    }
}

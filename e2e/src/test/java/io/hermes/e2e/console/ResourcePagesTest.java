package io.hermes.e2e.console;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page of each collector, route and executor. What one pod does must show in the other's console. */
class ResourcePagesTest {
    private static final String MARKUP = "<img src=x onerror=document.title=1><b>bold</b>";
    private static final List<String> CREDENTIALS = List.of(
            "kept-in-a-secret",
            "written-in-a-header",
            "written-in-a-query",
            "written-in-a-param",
            "T0writtenInThePath1234567");

    private static Browser browser;
    private static Target target;
    private static TwoPods pods;

    @BeforeAll
    static void start(@TempDir Path folder) {
        browser = new Browser();
        target = new Target();
        target.answer(request ->
                request.uri().getPath().equals("/billing") ? Target.Answer.of(422, MARKUP) : Target.Answer.of(200));
        pods = new TwoPods(folder, manifests());
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
            target.close();
            pods.close();
        }
    }

    private static String route(String name, String executor, String more) {
        return Yaml.route(
                name,
                "match: {collectors: [in], eventTypes: [%s]}, actions: [{name: call, executorRef: {name: %s}, %s}]"
                        .formatted(name, executor, more));
    }

    private static String manifests() {
        return TwoPods.VIEWER
                + Yaml.OPEN_COLLECTOR
                + Yaml.secret("keys", "key", "kept-in-a-secret")
                + Yaml.collector(
                        "signed",
                        "webhook: {verify: {type: Hmac, hmac: {header: X-Signature}, secretRefs: [{name: keys, key: key}]}}")
                + Yaml.http("billing", target, "")
                + Yaml.http("warehouse", target, "")
                + Yaml.executor("crm", """
                        http: {url: '%s/T0writtenInThePath1234567?access_token=written-in-a-query', headers: [
                          {name: X-Api-Key, value: written-in-a-header}, {name: X-Copy, value: kept-in-a-secret},
                          {name: X-Real, secretRef: {name: keys, key: key}}, {name: X-Note, value: '%s'}]}""".formatted(target.url(), MARKUP))
                + route("invoices", "billing", "")
                + route("orders", "warehouse", "")
                + route(
                        "leads",
                        "crm",
                        "params: {query.password: written-in-a-param}, body: {json: {who: '${payload.name}'}}");
    }

    private static void send(String id, String type) {
        pods.second().post("/hooks/in", "{\"id\": \"%s\", \"type\": \"%s\"}".formatted(id, type));
    }

    /** How many a series counts in its whole window, in which the last step may be under way. */
    private static long total(String resource, String series) {
        JsonNode all = pods.first().api(resource + "/series");
        return Math.round(
                all.path(series).valueStream().mapToDouble(JsonNode::asDouble).sum()
                        * all.path("step").asLong());
    }

    private static void assertNoMarkup() {
        assertThat(browser.texts("main :is(img, b, script)")).isEmpty();
        assertThat(browser.errors()).isEmpty();
    }

    @Test
    void aFailingExecutorsPageSaysSinceWhenWhyAndHowOften() {
        for (int i = 0; i < 12; i++) {
            send("invoice-" + i, "invoices");
        }
        send("order-1", "orders");
        eventually()
                .until(() ->
                        total("/executors/billing", "failed") == 12 && total("/executors/warehouse", "succeeded") >= 1);
        assertThat(total("/routes/invoices", "received")).isEqualTo(12);
        assertThat(total("/routes/invoices", "failed")).isEqualTo(12);
        assertThat(total("/executors/warehouse", "failed")).isZero();
        assertThat(pods.first()
                        .api("/executors/billing/series?window=7d")
                        .path("failed")
                        .valueStream())
                .anyMatch(rate -> rate.asDouble() > 0);

        browser.open(pods.first(), "", TwoPods.VIEWER_TOKEN);
        browser.type("g", "x");
        browser.sees("It began");
        assertThat(browser.texts("a[data-row]")).startsWith("billing");
        browser.click("billing");

        assertThat(browser.sees("Recent failures"))
                .contains("HTTP 422", MARKUP, "kind: HermesExecutor", "Last failure");
        assertThat(browser.texts(".plot canvas")).hasSize(3);
        JsonNode trouble = pods.first()
                .api("/health")
                .path("troubles")
                .valueStream()
                .filter(each -> each.path("name").asText().equals("billing"))
                .findFirst()
                .orElseThrow();
        assertThat(browser.script("return document.querySelector('main .notice time').dateTime"))
                .isEqualTo(trouble.path("since").asText());
        assertNoMarkup();

        browser.click("HTTP 422");
        browser.sees("is dead: HTTP 422");
        browser.follow("#/routes/invoices");
        browser.sees("kind: HermesRoute");
        browser.follow("#/collectors/in");
        browser.sees("kind: HermesCollector");
    }

    @Test
    void aCollectorsPageCountsItsRefusals() {
        for (int i = 0; i < 7; i++) {
            pods.second().post("/hooks/signed", "{}", "X-Signature", "00");
        }
        browser.open(pods.first(), "collectors/signed");

        assertThat(browser.sees("7 requests refused"))
                .contains("First at", "type: Hmac")
                .doesNotContain(CREDENTIALS);
        eventually().until(() -> total("/collectors/signed", "refused") == 7);
        assertThat(total("/collectors/in", "refused")).isZero();
    }

    @Test
    void aViewerTriesASampleWhichSendsNothingAndShowsNoCredential() {
        String sample = "{\"id\": \"tried\", \"type\": \"leads\", \"name\": \"" + MARKUP + "\"}";
        for (String page : List.of("executors/crm", "routes/leads", "collectors/in")) {
            browser.open(pods.first(), page, TwoPods.VIEWER_TOKEN);
            browser.fill("textarea[name=body]", sample);
            browser.click("Explain");

            assertThat(browser.sees("would send"))
                    .contains("\"who\": \"" + MARKUP, "access_token=")
                    .doesNotContain(CREDENTIALS);
            assertThat(browser.texts(".tried summary .named"))
                    .startsWith("leads")
                    .hasSize(page.equals("collectors/in") ? 3 : 1);
            assertThat(pods.first()
                            .api(
                                    "/" + page + "/explain",
                                    "{\"collector\": \"in\", \"body\": \"" + sample.replace("\"", "\\\"") + "\"}")
                            .toString())
                    .contains("X-Api-Key")
                    .doesNotContain(CREDENTIALS);
            assertNoMarkup();
        }
        assertThat(pods.first().api("/executors/crm").path("yaml").asText())
                .contains("name: X-Api-Key", "[secret]", MARKUP, "name: keys");
        assertThat(pods.first().api("/events?id=tried").path("items")).isEmpty();
        assertThat(target.requests()).noneMatch(request -> request.eventId().equals("tried"));
    }

    @Test
    void aWrongSampleIsToldWhatIsWrong() {
        browser.open(pods.first(), "routes/orders");
        browser.fill("textarea[name=body]", "{\"id\": \"x\", \"type\": \"other\"}");
        browser.click("Explain");
        browser.sees("No match");

        browser.fill("textarea[name=body]", "{broken");
        browser.click("Explain");
        browser.sees("kept as undecodable");

        browser.fill("textarea[name=headers]", "no colon");
        browser.click("Explain");
        browser.sees("not of the form Name: value");
        assertThat(pods.first()
                        .api("/routes/orders/explain", "{\"collector\": \"inn\"}")
                        .path("detail")
                        .asText())
                .contains("there is no collector \"inn\"");
        assertThat(pods.first().api("/routes/none/explain", "{}").path("status").asInt())
                .isEqualTo(404);
        assertThat(pods.first()
                        .api("/routes/orders/series?window=1y")
                        .path("detail")
                        .asText())
                .contains("[15m, 6h, 7d]");
    }

    @Test
    void aRouteThatIsGoneHasAPageFromWhichItsBacklogIsRerouted() {
        String late = route("late", "warehouse", "");
        pods.apply(manifests() + late.replace("match:", "suspend: true, match:"));
        send("late-1", "late");
        browser.open(pods.first(), "routes/late");
        browser.sees("Suspended");
        pods.apply(manifests() + late.replace("name: late", "name: later"));
        try {
            assertThat(browser.sees("No route of this name is in force")).doesNotContain("kind: HermesRoute");
            browser.sees("Route missing since");

            browser.click("Reroute what waits");
            browser.click("Reroute 1 event");

            eventually()
                    .until(() -> pods.first()
                            .api("/events/late-1")
                            .path("status")
                            .asText()
                            .equals("succeeded"));
            browser.seesNo("Route missing since");
        } finally {
            pods.apply(manifests());
        }
    }

    @Test
    void aNameInTheAddressStaysText() {
        browser.open(pods.first(), "routes/%3Cb%3Ebold%3C%2Fb%3E");

        assertThat(browser.sees("No route of this name is in force")).contains("<b>bold</b>");
        assertNoMarkup();
    }
}

package io.hermes.e2e.console;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.testkit.Ports;
import io.hermes.testkit.Postgres;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What holds on every page, in a runtime with long names and troubles. {@code -Dhermes.screenshots=FOLDER} keeps pictures. */
class EveryConsolePageTest {
    private static final String BILLING = "billing-system-of-the-european-subsidiary";
    private static final String INVOICES = "invoices-for-customers-outside-the-union";
    private static final String STALE = "These figures are stale";

    /** A page, and a text that it shows once it has loaded. */
    private record Page(String name, String address, String shows) {}

    private static final List<Page> PAGES = List.of(
            new Page("overview", "", "Undecodable"),
            new Page("events", "events", "invoice.issued"),
            new Page("event-dead", "events/invoice-0", "Matches"),
            new Page("event-skipped", "events/order-0", "Matches"),
            new Page("event-unmatched", "events/stray-0", "No match"),
            new Page("dead-letters", "dead-letters", "HTTP 422"),
            new Page("unmatched", "unmatched", "customer.subscription"),
            new Page("activity", "activity", "admin"),
            new Page("collectors", "collectors", "webhook"),
            new Page("routes", "routes", INVOICES),
            new Page("executors", "executors", BILLING),
            new Page("collector", "collectors/payments", "Try a sample"),
            new Page("route", "routes/" + INVOICES, "Try a sample"),
            new Page("executor", "executors/" + BILLING, "Try a sample"));

    /** Lists what sticks out of the page or of its card, and text that is cut short, but for a body's preview. */
    private static final String MISFITS = """
            const page = document.documentElement;
            const outside = each => {
              const box = each.getBoundingClientRect();
              const frame = (each.closest('td, .card, dialog') ?? page).getBoundingClientRect();
              return box.width > 0 && (box.left < frame.left - 1 || box.right > Math.min(frame.right, page.clientWidth) + 1);
            };
            const cut = each => each.clientWidth > 1 && !each.closest('.plot, thead, .preview')
              && (each.scrollWidth > each.clientWidth + 1 || each.scrollHeight > each.clientHeight + 1)
              && getComputedStyle(each).overflow === 'hidden';
            return [
              ...page.scrollWidth > page.clientWidth ? ['the page scrolls sideways'] : [],
              ...[...document.querySelectorAll(':is(main, nav, dialog) :is(a, button, .badge)')].filter(outside).map(each => 'outside: ' + each.innerText),
              ...[...document.querySelectorAll('main *')].filter(cut).map(each => 'cut: ' + each.innerText),
            ];""";

    private static Browser browser;
    private static Target target;
    private static Postgres postgres;
    private static TwoPods pods;

    @BeforeAll
    static void start(@TempDir Path folder) {
        browser = new Browser();
        target = new Target();
        target.answer(request -> request.uri().getPath().contains(BILLING)
                ? Target.Answer.of(422, "{\"error\": \"the VAT number is unknown\"}")
                : Target.Answer.of(200, "{\"shipment\": 4711}"));
        postgres = new Postgres(Map.of());
        pods = new TwoPods(folder, manifests(100), postgres.newDatabase());
        for (int i = 0; i < 6; i++) {
            send("order-" + i, "order.paid");
            send("invoice-" + i, "invoice.issued");
            send("lead-" + i, "lead.created");
            send("stray-" + i, "customer.subscription.trial_will_end");
            pods.second().post("/hooks/payments", "{}", "X-Signature", "00");
            pods.second().post("/hooks/payments", "{}", "X-Signature", "00");
        }
        pods.first().awaitCount("dead", 6);
        pods.first().awaitCount("succeeded", 6);
        assertThat(pods.hermes("replay", "invoice-1").out()).contains("1 event");
        pods.apply(manifests(10));
        eventually()
                .until(() -> pods.first()
                        .api("/health")
                        .path("troubles")
                        .findValuesAsText("name")
                        .containsAll(List.of(BILLING, "payments")));
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
            target.close();
            pods.close();
            postgres.close();
        }
    }

    private static String manifests(int largeOrder) {
        return TwoPods.VIEWER
                + Yaml.OPEN_COLLECTOR
                + Yaml.secret("keys", "key", "a-signing-key")
                + Yaml.collector(
                        "payments",
                        "webhook: {verify: {type: Hmac, hmac: {header: X-Signature}, secretRefs: [{name: keys, key: key}]}}")
                + Yaml.http("warehouse", target, "")
                + Yaml.http(BILLING, target, "")
                + Yaml.executor("crm", "http: {url: 'http://127.0.0.1:" + Ports.free() + "/leads'}")
                + Yaml.route("orders", """
                        match: {collectors: [in], eventTypes: ['order.*'],
                          anyOf: [{field: $.payload.express, op: exists}, {field: $.payload.total, op: eq, value: 50}]},
                        actions: [{name: ship, executorRef: {name: warehouse}},
                          {name: insure, executorRef: {name: warehouse}, when: 'payload.total > %d'}]""".formatted(largeOrder))
                + Yaml.route(
                        INVOICES,
                        "match: {collectors: [in], eventTypes: [invoice.issued]}, actions: [{name: book, executorRef: {name: "
                                + BILLING + "}}]")
                + Yaml.route(
                        "leads",
                        "match: {collectors: [in], eventTypes: [lead.created]}, actions: [{name: add, executorRef: {name: crm}}]");
    }

    private static void send(String id, String type) {
        pods.second().post("/hooks/in", "{\"id\": \"%s\", \"type\": \"%s\", \"total\": 50}".formatted(id, type));
    }

    private static void open(Page page) {
        browser.open(pods.first(), page.address());
        browser.sees(page.shows());
    }

    /** A chart takes its new width a frame after its card does. */
    private static void resize(int width, int height) {
        browser.resize(width, height);
        browser.until(
                "return [...document.querySelectorAll('.plot')].every(plot => plot.firstChild?.offsetWidth === plot.clientWidth)");
    }

    private static void keepPictures(String name, int width) throws IOException {
        String folder = System.getProperty("hermes.screenshots");
        if (folder == null) {
            return;
        }
        resize(
                width,
                Math.min(4500, ((Number) browser.script("return document.documentElement.scrollHeight")).intValue()));
        for (int i = 0; i < 2; i++) {
            Object theme = browser.script("return document.documentElement.dataset.theme");
            browser.screenshot(
                    Files.createDirectories(Path.of(folder)).resolve("%s-%d-%s.png".formatted(name, width, theme)));
            browser.script("return import('./js/theme.js').then(theme => theme.switchTheme())");
        }
    }

    private static void checkLayout(String name, SoftAssertions softly) throws IOException {
        for (int width : List.of(390, 900, 1280)) {
            resize(width, 800);
            softly.assertThat((List<?>) browser.script(MISFITS))
                    .as("%s at %d px", name, width)
                    .isEmpty();
            if (width != 900) {
                keepPictures(name, width);
            }
        }
        softly.assertThat(browser.errors()).as(name).isEmpty();
    }

    @Test
    void nothingIsCutOrSticksOutOnAPhoneOrALaptop() throws IOException {
        var softly = new SoftAssertions();
        for (Page page : PAGES) {
            open(page);
            checkLayout(page.name(), softly);
        }
        open(PAGES.get(PAGES.size() - 1));
        browser.click("Copy the newest event");
        browser.until("return document.querySelector('textarea[name=body]').value.includes('invoice.issued')");
        browser.click("Explain");
        browser.sees("would send");
        checkLayout("sample", softly);

        browser.open(
                pods.first(),
                "activity/" + pods.first().api("/jobs").at("/items/0/id").asText());
        browser.sees("invoice-1");
        checkLayout("job", softly);

        browser.open(pods.first(), "dead-letters", TwoPods.VIEWER_TOKEN);
        browser.sees("HTTP 422");
        checkLayout("viewer", softly);

        browser.open(pods.first(), "dead-letters");
        browser.click("Replay all");
        browser.sees("Replay 6 events?");
        checkLayout("dialog", softly);

        browser.openAfresh(pods.first().adminUrl());
        browser.sees("Sign in");
        checkLayout("sign-in", softly);
        softly.assertAll();
    }

    @Test
    void aFrozenRuntimeMarksThePageAsStaleUntilItThaws() throws Exception {
        open(PAGES.get(0));
        Instant frozen;
        TwoPods.freeze(pods.first());
        try {
            frozen = Instant.now();
            browser.sees(STALE);
            keepPictures("stale", 1280);
            for (Page page : PAGES) {
                browser.script("location.hash = arguments[0]", "#/" + page.address());
                assertThat(browser.text()).as(page.name()).contains(STALE, "Hermes does not answer.");
            }
            assertThat(staleSince()).isBefore(frozen.plusSeconds(1));
        } finally {
            TwoPods.thaw(pods.first());
        }

        browser.seesNo(STALE);
        browser.sees("Try a sample");
    }

    @Test
    void soDoesAFrozenStoreBehindARuntimeThatAnswers() throws Exception {
        open(PAGES.get(1));
        postgres.freeze();
        try {
            assertThat(browser.sees(STALE)).contains("invoice.issued");
        } finally {
            postgres.thaw();
        }
        browser.seesNo(STALE);
    }

    @Test
    void aRuntimeThatIsGoneLeavesTheFiguresUnderAWarningAndAPageOpensOnceItIsBack() {
        browser.open(pods.second(), "dead-letters");
        browser.sees("HTTP 422");
        pods.second().kill();
        try {
            assertThat(browser.sees(STALE)).contains("HTTP 422");
            browser.click("Executors");
            browser.sees("This page cannot be shown");
        } finally {
            pods.second().start();
        }

        assertThat(browser.sees(BILLING)).doesNotContain(STALE);
    }

    @Test
    void onePartThatFailsIsNotHiddenByOthersThatAnswer() {
        open(PAGES.get(0));
        browser.block("*/api/v1/series*");
        try {
            browser.sees(STALE);
            Instant since = staleSince();
            Object answers =
                    browser.script("return performance.getEntriesByName(location.origin + '/api/v1/stats').length");
            browser.until(
                    "return performance.getEntriesByName(location.origin + '/api/v1/stats').length > arguments[0] + 2",
                    answers);

            assertThat(staleSince()).isEqualTo(since);
        } finally {
            browser.block();
        }
        browser.seesNo(STALE);
    }

    private static Instant staleSince() {
        return Instant.parse((String) browser.script("return document.querySelector('.stale-warning time').dateTime"));
    }
}

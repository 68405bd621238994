package io.hermes.e2e.console;

import static io.hermes.testkit.Endpoints.ADMIN_TOKEN;
import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.testkit.HermesProcess;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The console in a real browser. */
class ConsoleTest {
    private static final String MARKUP = "<img src=x onerror=document.title=1><b>bold</b>";

    private static Browser browser;
    private static Target target;
    private static TwoPods pods;
    private static HermesProcess hermes;

    @BeforeAll
    static void start(@TempDir Path folder) {
        browser = new Browser();
        target = new Target();
        pods = new TwoPods(
                folder,
                Yaml.OPEN_COLLECTOR
                        + Yaml.collector("cards", "webhook: {verify: {type: None}}, redact: [$.payload.card]")
                        + Yaml.collector(
                                "builds",
                                "webhook: {verify: {type: None}}, event: {id: '${payload.id}', type: '${payload.type}'}")
                        + Yaml.executor("deployer", "log: {}")
                        + Yaml.route(
                                "deploy",
                                "match: {collectors: [builds]}, gather: {all: [built, tested], atMost: 1h}, actions: [{name: deploy, executorRef: {name: deployer}}]")
                        + TwoPods.VIEWER
                        + Yaml.http("warehouse", target, "")
                        + Yaml.route(
                                "orders",
                                "match: {collectors: [in], noneOf: [{field: $.payload.stray, op: exists}]}, actions: [{name: ship, executorRef: {name: warehouse}}]"));
        hermes = pods.first();
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
            target.close();
            pods.close();
        }
    }

    private static String die(String event, int status, String answer) {
        target.answer(request -> Target.Answer.of(status, answer));
        long dead = hermes.count("dead");
        pods.second().post("/hooks/in", event);
        hermes.awaitCount("dead", dead + 1);
        return hermes.api("/events?status=dead").at("/items/0/ref").asText();
    }

    @Test
    void aPersonSignsInFindsADeadLetterReadsWhyAndReplaysIt() {
        die("{\"id\": \"order-7\", \"type\": \"order.paid\"}", 422, "the SKU is unknown");
        browser.openAfresh(hermes.adminUrl());

        browser.signIn("a wrong token");
        assertThat(browser.sees("does not know that token")).doesNotContain("warehouse");
        browser.errors();
        browser.signIn(ADMIN_TOKEN);
        browser.sees("warehouse");
        browser.until("return document.querySelectorAll('.plot canvas').length === 4");
        browser.click("Dead letters");
        browser.sees("the SKU is unknown");
        browser.click("HTTP 422");
        browser.click("order.paid");
        browser.sees("is dead: HTTP 422 from warehouse after 1 attempt");
        browser.sees("Matches");

        target.answer(200);
        browser.click("Replay");
        browser.click("Replay 1 event");
        browser.sees("1 event replayed.");
        browser.type(Keys.ESCAPE);

        assertThat(browser.sees("Every action has finished.")).contains("Succeeded", "ship succeeded");
        browser.click("Activity");
        assertThat(browser.sees("Asked by")).contains("Replay", "Done");
        assertThat(browser.errors()).isEmpty();
    }

    @Test
    void aMemberOfAGroupShowsWhatItWaitsForAndWithWhom() {
        pods.second().post("/hooks/builds", "{\"id\": \"image-1\", \"type\": \"built\"}");
        hermes.post("/hooks/builds", "{\"id\": \"image-2\", \"type\": \"built\"}");
        browser.openAfresh(hermes.adminUrl() + "/#/events/image-1");
        browser.signIn(ADMIN_TOKEN);
        assertThat(browser.sees("with 1 other event, for tested")).contains("2 events, open", "image-2", "Closes");

        hermes.post("/hooks/builds", "{\"id\": \"tests-1\", \"type\": \"tested\"}");
        assertThat(browser.sees("Every action has finished."))
                .contains("3 events, started", "tests-1", "Has the attempts");
        assertThat(browser.errors()).isEmpty();
    }

    @Test
    void anOperatorRevealsWhatIsRedactedAndThatIsRecorded() {
        pods.second().post("/hooks/cards", "{\"card\": \"4111 QZXW\"}", "Idempotency-Key", "paid-1");
        browser.openAfresh(hermes.adminUrl() + "/#/events/paid-1");
        browser.signIn(ADMIN_TOKEN);
        assertThat(browser.sees("[redacted]")).doesNotContain("QZXW");

        browser.click("Reveal");

        browser.sees("4111 QZXW");
        assertThat(hermes.api("/jobs").at("/items/0/kind").asText()).isEqualTo("reveal");
    }

    @Test
    void aPersonFindsARepeatAndSendsIt() {
        pods.second().post("/hooks/in", "{\"id\": \"twice\", \"type\": \"row.changed\", \"stray\": 1}");
        pods.second()
                .post("/hooks/in", "{\"id\": \"twice\", \"type\": \"row.changed\", \"stray\": \"the second row\"}");
        browser.openAfresh(hermes.adminUrl() + "/#/events");
        browser.signIn(ADMIN_TOKEN);

        browser.click("With repeats");
        browser.sees("Repeated");
        browser.click("row.changed");
        browser.sees("the second row");
        browser.click("Send");

        browser.sees("Sent after all");
        assertThat(hermes.api("/events?id=twice").path("items")).hasSize(2);
        assertThat(browser.errors()).isEmpty();
    }

    @Test
    void aSharedLinkShowsAViewerMarkupEscapesAndDigitsAsText() {
        String ref = die(
                "{\"id\": \"" + MARKUP
                        + "\\u001b[31m\", \"type\": \"<i>type</i>\", \"n\": 590518626939830271, \"big\": 12345678901234567890123.10}",
                400,
                "<script>alert(1)</script>");
        browser.openAfresh(hermes.adminUrl() + "/#/events/" + ref);
        browser.signIn(TwoPods.VIEWER_TOKEN);

        assertThat(browser.sees("Matches"))
                .contains(
                        MARKUP + "\\u001b[31m",
                        "<i>type</i>",
                        "<script>alert(1)</script>",
                        "\"n\": 590518626939830271",
                        "12345678901234567890123.10");
        assertThat(browser.script("return document.querySelectorAll('main :is(img, b, i, script)').length"))
                .isEqualTo(0L);
        assertThat(browser.script(
                        "return [...document.querySelectorAll('.heading button')].map(each => each.disabled).join()"))
                .isEqualTo("true,true,true,true");

        browser.type("g", "d");
        browser.sees("Hermes gave up");
        browser.sees("<script>alert(1)</script>");
        browser.type("/");
        browser.sees(MARKUP);
        browser.type("no-such-id", Keys.ENTER);
        browser.sees("No stored event matches");
        assertThat(browser.errors()).isEmpty();
    }

    @Test
    void aBulkJobShowsItsCountThenItsProgressAndCanBeAborted() {
        for (int i = 0; i < 60; i++) {
            pods.second().post("/hooks/in", "{\"id\": \"s" + i + "\", \"type\": \"stray\", \"stray\": true}");
        }
        browser.openAfresh(hermes.adminUrl() + "/#/unmatched");
        browser.signIn(ADMIN_TOKEN);
        browser.sees("stray");
        browser.type("j", Keys.ENTER);
        browser.click("Show older");
        browser.sees("60 events");

        browser.click("Reroute all");
        browser.sees("Reroute 60 events?");
        browser.script("document.querySelector('input[name=rate]').value = 1");
        browser.click("Reroute 60 events");
        browser.sees(" of 60 events");
        browser.click("Abort");

        browser.sees("Aborted.");
        eventually()
                .until(() -> hermes.api("/jobs").at("/items/0/state").asText().equals("aborted"));
        assertThat(browser.errors()).isEmpty();
    }
}

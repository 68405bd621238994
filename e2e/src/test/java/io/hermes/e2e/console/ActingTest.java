package io.hermes.e2e.console;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.e2e.console.TwoPods.Run;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** Replays, cancellations and erasures from the console and the command line, on two pods. */
class ActingTest {
    private static final Pattern SELECTION = Pattern.compile("--selection (\\S+)");

    private static Browser browser;
    private static Shop shop;
    private static TwoPods pods;
    private static Endpoints first;
    private static Endpoints second;

    @BeforeAll
    static void start(@TempDir Path folder) {
        browser = new Browser();
        shop = new Shop(new Target());
        pods = new TwoPods(
                folder,
                Yaml.OPEN_COLLECTOR
                        + TwoPods.VIEWER
                        + Stream.of("dialog", "counted", "erased", "twice", "again", "viewed")
                                .map(type -> shop.flow(type, "", ""))
                                .collect(Collectors.joining())
                        + Stream.of("slow", "slower", "lost")
                                .map(type -> shop.flow(type, "concurrency: 2, timeout: 10m", ""))
                                .collect(Collectors.joining())
                        + shop.flow("ordered", "timeout: 10m", "ordering: {key: '${event_type}'}"));
        first = pods.first();
        second = pods.second();
    }

    @AfterEach
    void letAllThrough() {
        browser.block();
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
            shop.target().close();
            pods.close();
        }
    }

    private static void awaitOnlyCallsUnderWay(String job) {
        Shop.awaitJob(
                second,
                job,
                found -> found.path("waiting").asInt() + found.path("processed").asInt()
                        == shop.calls().size());
    }

    private static String selection(Run run) {
        Matcher found = SELECTION.matcher(run.err());
        assertThat(found.find()).as(run.err()).isTrue();
        return found.group(1);
    }

    @Test
    void anAbortInTheConsolePutsBackWhatWasNotSent() {
        shop.kill(second, "slow", 0, 60);
        Semaphore gate = shop.holdCalls();
        browser.open(first, "events?status=dead&type=slow");
        browser.click("Replay all");
        browser.sees("Replay 60 events?");
        browser.click("Replay 60 events");

        browser.sees("0 of 60 events, 60 waiting");
        gate.release(5);
        browser.sees("5 of 60 events, 55 waiting");
        assertThat(Shop.newestJob(second).path("state").asText()).isEqualTo("running");

        browser.click("Abort");
        browser.sees("put back as before");
        awaitOnlyCallsUnderWay(Shop.newestJob(second).path("id").asText());
        gate.release(1000);
        String page = browser.sees("Aborted.");

        int sent = shop.calls().size();
        assertThat(sent).as("five, and two calls under way in each pod").isLessThanOrEqualTo(9);
        assertThat(page).contains(sent + " events replayed.", (60 - sent) + " put back as before");
        assertThat(Shop.count(second, "slow", "dead")).isEqualTo(60 - sent);

        browser.click("List the events");
        assertThat(browser.sees("Show more")).contains("slow-0", "Delivered", "slow-49", "Put back as before");
        assertThat(browser.errors()).isEmpty();
    }

    @Test
    void anAbortByCommandPutsBackWhatWasNotSentAndTheJobListsIt() {
        shop.kill(second, "slower", 0, 60);
        Semaphore gate = shop.holdCalls();
        var replay = CompletableFuture.supplyAsync(() -> pods.hermes("replay", "--type", "slower"));
        String job = eventually()
                .until(
                        () -> Shop.newestJob(second),
                        found -> found.path("waiting").asInt() == 60)
                .path("id")
                .asText();
        assertThat(pods.hermes("jobs").out()).containsPattern("running +0 of 60, 60 waiting");

        var abort = CompletableFuture.supplyAsync(
                () -> pods.hermesAt(second, Endpoints.ADMIN_TOKEN, "jobs", "--abort", job));
        awaitOnlyCallsUnderWay(job);
        gate.release(1000);

        assertThat(abort.join().out()).contains("aborted by admin");
        int sent = shop.calls().size();
        assertThat(sent).isLessThanOrEqualTo(4);
        assertThat(replay.join().out())
                .contains("Aborted by admin. " + sent + " events replayed.", (60 - sent) + " put back as before");
        assertThat(replay.join().exit()).isOne();
        assertThat(pods.hermes("jobs", job, "--outcome", "put_back", "--limit", 60)
                        .out()
                        .lines())
                .filteredOn(line -> line.matches("slower-\\d+ +slower +put_back +dead .*"))
                .hasSize(60 - sent);
    }

    @Test
    void aDialogCancelsOnlyWhatItCounted() {
        shop.kill(second, "dialog", 0, 3);
        browser.open(first, "events?status=dead&type=dialog");
        browser.click("Cancel all");
        browser.sees("Cancel 3 events?");
        shop.kill(second, "dialog", 3, 53);

        browser.click("Cancel 3 events");

        browser.sees("3 events cancelled.");
        assertThat(Shop.count(second, "dialog", "dead")).isEqualTo(50);
    }

    @Test
    void aCommandChangesOnlyWhatItsDryRunCounted() {
        shop.kill(second, "counted", 0, 3);
        Run dryRun = pods.hermes("replay", "--type", "counted", "--dry-run");
        assertThat(dryRun.out()).startsWith("3 events would be replayed");
        shop.kill(second, "counted", 3, 8);
        pods.hermes("cancel", "counted-1");

        Run replay = pods.hermesAt(second, Endpoints.ADMIN_TOKEN, "replay", "--selection", selection(dryRun));

        assertThat(replay.out()).contains("2 events replayed.", "Nothing applied to 1:", "1 changed after the count");
        assertThat(shop.calls()).containsExactlyInAnyOrder("counted-0", "counted-2");
        assertThat(pods.hermes("erase", "--selection", selection(dryRun)).err())
                .contains("was counted to replay its events");
    }

    @Test
    void anErasureErasesOnlyWhatItAskedAbout() {
        shop.kill(second, "erased", 0, 2);
        Run asked = pods.hermes("erase", "--type", "erased");
        shop.kill(second, "erased", 2, 4);

        assertThat(pods.hermes("erase", "--selection", selection(asked)).out()).startsWith("2 events erased.");
        assertThat(first.api("/events?type=erased").findValuesAsText("erased"))
                .containsExactly("false", "false", "true", "true");
    }

    @Test
    void twoPeopleWhoReplayOneDeadEventDeliverItOnce() {
        shop.kill(second, "twice", 0, 1);
        browser.open(second, "events/twice-0");
        browser.click("Replay");
        browser.sees("Replay 1 event?");

        assertThat(pods.hermes("replay", "twice-0").out()).startsWith("1 event replayed.");
        browser.click("Replay 1 event");
        Run third = pods.hermes("replay", "twice-0");

        assertThat(browser.sees("Nothing applied to 1:")).contains("1 already succeeded");
        assertThat(third.err()).contains("nothing was replayed", "add --status succeeded");
        assertThat(third.exit()).isOne();
        assertThat(shop.calls()).containsExactly("twice-0");
    }

    @Test
    void aPageThatIsOutOfDateReplaysNothingAndResendingASuccessSaysSo() {
        shop.kill(second, "again", 0, 1);
        browser.open(second, "events/again-0");
        browser.sees("is dead");
        browser.block("*/api/v1/events/*");
        pods.hermes("replay", "again-0");

        browser.click("Replay");
        browser.sees("The page showed it as dead, and it is succeeded now");
        browser.type(Keys.ESCAPE);
        browser.block();
        browser.seesNo("is dead");
        browser.click("Replay");
        browser.sees("has already succeeded, and will be sent again under new idempotency keys");
        browser.click("Replay 1 event again");
        browser.sees("1 had succeeded, and went out again");

        assertThat(pods.hermes("replay", "again-0", "--status", "succeeded", "--dry-run")
                        .out())
                .contains("would be sent again under new idempotency keys");
        assertThat(pods.hermes("replay", "again-0", "--status", "succeeded").out())
                .contains("1 had succeeded, and went out again");
        assertThat(shop.target().requests().stream().map(request -> request.header("Idempotency-Key")))
                .hasSize(3)
                .doesNotHaveDuplicates();
    }

    @Test
    void aCallThatIsCancelledHoldsItsKeyAndSucceedsIfTheTargetAccepts() {
        shop.target().forget();
        Semaphore gate = shop.holdCalls();
        Shop.send(second, "ordered", 0, 2);
        shop.target().await(1);

        assertThat(pods.hermes("cancel", "ordered-0").out()).contains("1 cancelled during a call");
        browser.open(first, "events/ordered-0");
        browser.sees("was cancelled while its call was under way");
        assertThat(first.api("/events/ordered-1").at("/deliveries/0/state").asText())
                .isEqualTo("blocked");
        assertThat(shop.calls()).containsExactly("ordered-0");

        gate.release(2);
        browser.sees("Succeeded");
        eventually().until(() -> Shop.count(first, "ordered", "succeeded") == 2);
        assertThat(shop.calls()).containsExactly("ordered-0", "ordered-1");
    }

    @Test
    void lostRequestsShowAsWhatTheyAre() {
        shop.kill(second, "lost", 0, 10);
        Semaphore gate = shop.holdCalls();
        browser.open(first, "events?status=dead&type=lost");
        browser.click("Replay all");
        browser.sees("Replay 10 events?");
        browser.block("*/api/v1/replays");
        browser.click("Replay 10 events");
        browser.sees("Replay may not have started");

        browser.block("*/api/v1/jobs/*");
        browser.click("Try again");
        assertThat(browser.sees("The job goes on, but its progress cannot be read"))
                .doesNotContain("Replay failed");
        browser.click("Abort");
        browser.sees("Abort failed, so the job may still be running");

        browser.open(first, "activity");
        browser.click("Abort");
        browser.sees("Abort failed, so the job may still be running");
        browser.block();
        gate.release(1000);
        browser.sees("10 delivered");
        browser.seesNo("Abort failed");
    }

    @Test
    void whatNothingAppliedToComesWithItsReason() {
        Shop.send(second, "stray", 0, 60);
        browser.open(first, "events?status=unmatched&type=stray");
        browser.click("Reroute all");
        browser.click("Reroute 60 events");

        assertThat(browser.sees("Nothing applied to 60:")).contains("60 matched by no route in force");
        assertThat(pods.hermes("replay", "--reroute", "--type", "stray").out())
                .isEqualTo("0 events rerouted.\nNothing applied to 60:\n  60 matched by no route in force\n");
    }

    @Test
    void aViewerReadsWhyTheButtonsAreOff() {
        shop.kill(second, "viewed", 0, 1);
        String why = "They need an Operator token";

        for (String page : List.of("dead-letters", "events/viewed-0", "events?status=dead")) {
            browser.open(first, page, TwoPods.VIEWER_TOKEN);
            browser.sees(why);
        }
        browser.open(first, "dead-letters");
        assertThat(browser.sees("Replay all")).doesNotContain(why);
    }
}

package io.hermes.e2e.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.HermesProcess;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jobs whose pods die, or run the last release. */
class JobTakeoverTest {
    private final Shop shop = new Shop(new Target());
    private final String yaml = Yaml.OPEN_COLLECTOR + shop.flow("order", "concurrency: 4", "");

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        shop.target().close();
    }

    private static String replay(Endpoints pod, int rate) {
        return pod.api("/replays", "{\"filter\": {\"type\": \"order\"}, \"rate\": " + rate + "}")
                .required("id")
                .asText();
    }

    private static boolean isAtRest(JsonNode job) {
        return !job.path("state").asText().equals("running")
                && job.path("waiting").asInt() == 0;
    }

    @Test
    void anotherPodGoesOnWithAJobAndPutsBackWhatTheDeadOneHandedOver() {
        try (var pods = new TwoPods(folder, yaml);
                var browser = new Browser()) {
            shop.kill(pods.first(), "order", 0, 200);
            pods.apply(Yaml.OPEN_COLLECTOR + shop.flow("order", "suspend: true", ""));
            pods.second().stop();
            String job = replay(pods.first(), 2);
            Shop.awaitJob(pods.first(), job, found -> found.path("waiting").asInt() >= 3);
            pods.first().kill();

            HermesProcess survivor = pods.second().start();
            int handedOver = survivor.api("/jobs/" + job).path("waiting").asInt();
            Shop.awaitJob(survivor, job, found -> found.path("waiting").asInt() >= handedOver + 2);
            browser.open(survivor, "activity/" + job);
            browser.sees("waiting to be delivered");
            browser.click("Abort");
            browser.sees("Aborted. 0 events replayed.");

            assertThat(Shop.count(survivor, "order", "dead")).isEqualTo(200);
            assertThat(pods.hermesAt(survivor, Endpoints.ADMIN_TOKEN, "jobs", job)
                            .out())
                    .contains("put back as before", "not reached")
                    .containsPattern("order-0 +order +put_back +dead");
            assertThat(shop.calls()).isEmpty();
        }
    }

    @Test
    void aCommandFollowsItsJobThroughTheDeathOfItsPod() {
        try (var pods = new TwoPods(folder, yaml)) {
            shop.kill(pods.first(), "order", 0, 60);
            var replay = CompletableFuture.supplyAsync(() -> pods.hermes("replay", "--type", "order", "--rate", 10));
            shop.target().await(10);
            pods.first().kill();

            JsonNode job = Shop.awaitJob(
                    pods.second(), Shop.newestJob(pods.second()).path("id").asText(), JobTakeoverTest::isAtRest);
            pods.first().start();

            assertThat(job.path("changed").asInt()).isEqualTo(60);
            assertThat(replay.join().out()).isEqualTo("60 events replayed.\n  60 delivered\n");
            assertThat(shop.target().requests().stream()
                            .map(request -> request.header("Idempotency-Key"))
                            .distinct())
                    .hasSize(60);
        }
    }

    @Test
    void aPodOfTheLastReleaseAbortsANewJobAndHandsItsOwnOver() {
        String lastRelease = System.getenv("HERMES_LAST_RELEASE");
        assumeTrue(lastRelease != null, "set HERMES_LAST_RELEASE to the folder of the last release's distribution");
        try (var pods = new TwoPods(folder, yaml);
                var old = new HermesProcess(folder.resolve("manifests"), folder.resolve("old"))
                        .installedIn(Path.of(lastRelease))
                        .env("HERMES_DATABASE", pods.jdbcUrl())) {
            pods.second().kill();
            HermesProcess next = pods.first();
            old.start();

            shop.kill(next, "order", 0, 60);
            Semaphore gate = shop.holdCalls();
            String job = replay(next, 500);
            Shop.awaitJob(next, job, found -> found.path("waiting").asInt() == 60);
            assertThat(old.api("/jobs/" + job + "/abort", "").path("state").asText())
                    .isEqualTo("aborted");
            Shop.awaitJob(next, job, found -> found.path("waiting").asInt() < 60);
            gate.release(1000);

            JsonNode aborted = Shop.awaitJob(next, job, JobTakeoverTest::isAtRest);
            assertThat(aborted.path("changed").asInt()).isEqualTo(shop.calls().size());
            assertThat(Shop.count(next, "order", "dead"))
                    .isEqualTo(60 - shop.calls().size());

            int left = 60 - shop.calls().size();
            String begunByOld = replay(old, 10);
            Shop.awaitJob(next, begunByOld, found -> found.path("processed").asInt() > 0);
            old.stop();

            JsonNode takenOver = Shop.awaitJob(next, begunByOld, JobTakeoverTest::isAtRest);
            assertThat(takenOver.path("changed").asInt()).isEqualTo(left);
            assertThat(takenOver.at("/outcomes/0/outcome").asText()).isEqualTo("delivered");
            next.awaitCount("succeeded", 60);
            assertThat(shop.calls()).hasSize(60);
        }
    }
}

package io.hermes.runtime.jobs;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.runtime.TestRuntime;
import io.hermes.testkit.ManualClock;
import io.hermes.testkit.Postgres;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two pods on one PostgreSQL. */
class SeveralPodsTest {
    private final ManualClock clock = new ManualClock();
    private final Target target = new Target();
    private TestRuntime first;
    private TestRuntime second;

    @BeforeEach
    void start(@TempDir Path folder) {
        String database = Postgres.shared().newDatabase();
        String yaml = Yaml.OPEN_COLLECTOR
                + Yaml.http("out", target, "")
                + Yaml.route("all", "match: {collectors: [in]}, actions: [{name: a, executorRef: {name: out}}]");
        first = new TestRuntime(folder.resolve("1")).on(database).clock(clock).start(yaml);
        second = new TestRuntime(folder.resolve("2")).on(database).clock(clock).start(yaml);
    }

    @AfterEach
    void stop() {
        target.close();
        first.close();
        second.close();
    }

    private void sendThrough(TestRuntime pod, String... ids) {
        for (String id : ids) {
            pod.post("/hooks/in", "{\"id\": \"" + id + "\"}");
        }
    }

    @Test
    void anotherPodFinishesTheReplayOfOneThatDiedDuringAStep() {
        target.answer(422);
        sendThrough(first, "a", "b", "c");
        first.awaitCount("dead", 3);
        target.answer(200);
        String job = "/jobs/"
                + first.api("/replays", "{\"filter\": {}, \"rate\": 1}")
                        .path("id")
                        .asText();
        first.awaitCount("succeeded", 1);
        eventually().until(() -> second.api(job).path("processed").asInt() == 1);
        first.close();

        // The claim that the first pod would have held, had it died a second later.
        var deadPod = new JobSteps(second.hermes().database(), Clock.offset(clock, Duration.ofSeconds(1)));
        Optional<JobSteps.Claim> stale = deadPod.claim();
        clock.advance(JobSteps.LEASE);
        assertThat(new JobSteps(second.hermes().database(), clock).claim())
                .as("the lease holds")
                .isEmpty();
        clock.advance(Duration.ofSeconds(1));
        eventually().until(() -> second.api(job).path("processed").asInt() == 2);
        assertThatThrownBy(() -> deadPod.processedAll(stale.orElseThrow(), sql -> {}))
                .isInstanceOf(JobSteps.Superseded.class);
        clock.advance(Duration.ofSeconds(1));

        second.awaitCount("succeeded", 3);
        JsonNode done = eventually()
                .until(
                        () -> second.api(job),
                        found -> found.path("state").asText().equals("done"));
        assertThat(done.path("changed").asInt()).isEqualTo(3);
        assertThat(target.requests()).hasSize(6);
    }

    @Test
    void plotsAndMapAddUpAllPodsWhicheverIsAsked() {
        sendThrough(first, "a", "b");
        sendThrough(second, "c", "d", "e", "f");
        first.awaitCount("succeeded", 6);

        clock.advance(Duration.ofSeconds(12));

        for (TestRuntime pod : new TestRuntime[] {first, second}) {
            JsonNode series = eventually()
                    .until(
                            () -> pod.api("/series"),
                            found -> found.at("/received/89").asDouble() == 0.6);
            assertThat(series.at("/succeeded/89").asDouble()).isEqualTo(0.6);
            assertThat(series.at("/p99/89").asDouble()).isBetween(0.0001, 0.001);
            assertThat(series.at("/received/88").isNull())
                    .as("before any pod ran")
                    .isTrue();
            assertThat(pod.api("/series?window=7d").at("/received/167").asDouble())
                    .as("an hour that has just begun")
                    .isEqualTo(0.6);
            assertThat(pod.api("/map").findValues("rate"))
                    .extracting(JsonNode::asDouble)
                    .containsExactly(0.1, 0.1, 0.1);
        }
    }
}

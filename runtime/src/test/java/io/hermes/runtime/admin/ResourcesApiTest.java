package io.hermes.runtime.admin;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.rules.admit.Rules;
import io.hermes.runtime.TestRuntime;
import io.hermes.testkit.ManualClock;
import io.hermes.testkit.Yaml;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the pages of events and resources read, from either store. */
class ResourcesApiTest {
    private final ManualClock clock = new ManualClock();

    @TempDir
    private Path folder;

    /** The collector, a route and an executor all have the name "in", which another executor's name ends with. */
    private static String manifests(String when) {
        return Yaml.OPEN_COLLECTOR
                + Yaml.executor("in", "log: {}")
                + Yaml.executor("login", "log: {}")
                + Yaml.route("in", """
                        match: {collectors: [in], eventTypes: ['yes', '10']},
                        actions: [{name: a, executorRef: {name: in}, body: {text: "two\\nlines: ${payload.id}"}},
                          {name: b, executorRef: {name: login}, when: '%s'}]""".formatted(when));
    }

    private TestRuntime start(TestRuntime.Store store) {
        TestRuntime hermes = new TestRuntime(folder).on(store).clock(clock).start(manifests("payload.id == \"both\""));
        hermes.post("/hooks/in", "{\"id\": \"both\", \"type\": \"yes\"}");
        hermes.post("/hooks/in", "{\"id\": \"one\", \"type\": \"yes\"}");
        hermes.post("/hooks/in", "{\"id\": \"none\", \"type\": \"no\"}");
        hermes.awaitCount("succeeded", 2);
        return hermes;
    }

    @ParameterizedTest
    @EnumSource
    void eachResourceIsPlottedApartFromItsNamesakes(TestRuntime.Store store) {
        try (TestRuntime hermes = start(store)) {
            clock.advance(Duration.ofSeconds(12));

            eventually()
                    .until(() -> hermes.api("/collectors/in/series")
                                    .at("/received/89")
                                    .asDouble()
                            == 0.3);
            assertThat(hermes.api("/collectors/in/series").at("/succeeded/89").asDouble())
                    .isZero();
            assertThat(hermes.api("/executors/in/series").at("/succeeded/89").asDouble())
                    .isEqualTo(0.2);
            assertThat(hermes.api("/executors/login/series?window=7d")
                            .at("/succeeded/167")
                            .asDouble())
                    .isEqualTo(0.1);
            JsonNode route = hermes.api("/routes/in/series");
            assertThat(route.at("/received/89").asDouble()).isEqualTo(0.2);
            assertThat(route.at("/succeeded/89").asDouble()).isEqualTo(0.3);
            assertThat(route.at("/received/88").isNull())
                    .as("before the pod ran")
                    .isTrue();
        }
    }

    @ParameterizedTest
    @EnumSource
    void anActionsLatestDecisionIsListedAndTheYamlReadsBackAsItIsInForce(TestRuntime.Store store) {
        try (TestRuntime hermes = start(store)) {
            assertThat(hermes.api("/events/one").path("actions").findValuesAsText("outcome"))
                    .containsExactlyInAnyOrder("succeeded", "skipped");

            hermes.apply(manifests("payload.id == \"one\""));
            assertThat(hermes.api("/events/both/today").path("differences").findValuesAsText("message"))
                    .containsExactly("Action b of route in succeeded, and today it would be skipped.");
            clock.advance(Duration.ofSeconds(1));
            hermes.api("/replays", "{\"filter\": {\"id\": \"one\"}, \"reroute\": true}");

            eventually()
                    .untilAsserted(() -> assertThat(
                                    hermes.api("/events/one").path("actions").findValuesAsText("outcome"))
                            .containsExactly("succeeded", "succeeded"));
            assertThat(Rules.parse(hermes.api("/routes/in").path("yaml").asText())
                            .route("in")
                            .orElseThrow()
                            .spec())
                    .isEqualTo(hermes.hermes()
                            .configuration()
                            .rules()
                            .route("in")
                            .orElseThrow()
                            .spec());
        }
    }
}

package io.hermes.runtime;

import static io.hermes.testkit.Endpoints.eventually;
import static io.hermes.testkit.Teams.in;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.runtime.net.HostGuard;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.ManualClock;
import io.hermes.testkit.Target;
import io.hermes.testkit.Teams;
import io.hermes.testkit.Yaml;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Teams whose resources all have the same names, in one runtime. */
class TeamsTest {
    private static final String BOTH = "names: [billing, shop]";
    private static final String GITHUB =
            in("platform", Yaml.collector("github", "webhook: {verify: {type: None}}, shareWith: {selector: {}}"));

    @TempDir
    private Path folder;

    private final Target target = new Target();
    private final ManualClock clock = new ManualClock(Instant.now());
    private TestRuntime hermes;

    @BeforeEach
    void prepare() {
        hermes = new TestRuntime(folder);
    }

    @AfterEach
    void stop() {
        hermes.close();
        target.close();
    }

    private String team(String name, String route, String executor) {
        return in(
                name,
                Yaml.OPEN_COLLECTOR
                        + Yaml.secret("s", "k", "secret-of-" + name)
                        + Yaml.executor(
                                "out",
                                "http: {url: '" + target.url() + "/" + name
                                        + "', headers: [{name: X-Token, secretRef: {name: s, key: k}}]}, " + executor)
                        + Yaml.route(
                                "r",
                                "match: {collectors: [in, platform/github]}, actions: [{name: a, executorRef: {name: out}}], "
                                        + route));
    }

    private HttpResponse<String> send(String collector, int id) {
        return hermes.post("/hooks/" + collector, "{\"id\": \"e" + id + "\"}");
    }

    private List<Target.Request> got(String path) {
        return target.requests().stream()
                .filter(request -> request.uri().getPath().equals("/" + path))
                .toList();
    }

    @Test
    void eachTakesItsOwnEventsAndTheSharedOnesWithItsOwnSecretsAndKeys() {
        hermes.start(Teams.runtime(BOTH) + GITHUB + team("billing", "", "") + team("shop", "", ""));
        send("billing/in", 1);
        send("shop/in", 1);
        send("github", 2);

        assertThat(target.await(4))
                .extracting(request -> request.header("Idempotency-Key"))
                .doesNotHaveDuplicates();
        for (String team : List.of("billing", "shop")) {
            assertThat(got(team))
                    .extracting(request -> request.header("X-Token"))
                    .containsExactly("secret-of-" + team, "secret-of-" + team);
        }
    }

    @Test
    void inAPodOnlyTheRuntimesOwnNamespaceCallsLoopback() {
        hermes.guard(HostGuard.of(Set.of()))
                .start(Teams.runtime(BOTH) + GITHUB + team("platform", "", "") + team("billing", "", ""));
        send("in", 1);
        send("billing/in", 2);

        hermes.awaitCount("succeeded", 1);
        hermes.awaitCount("dead", 1);
        assertThat(hermes.api("/groups?by=cause").toString()).contains("AddressRefused", "billing/out", "own pod");
        assertThat(got("billing")).isEmpty();
    }

    @Test
    void aRouteThatLosesItsSharedCollectorIsATrouble() {
        String teams = Teams.runtime(BOTH) + team("billing", "", "") + team("shop", "", "");
        hermes.start(teams + GITHUB.replace("selector: {}", "names: [billing]"));

        JsonNode troubles = eventually().until(() -> hermes.api("/health").path("troubles"), found -> !found.isEmpty());
        assertThat(troubles).hasSize(1);
        assertThat(troubles.toString()).contains("RefNotPermitted", "shop/r", "platform/github");

        hermes.apply(teams + GITHUB);
        eventually().until(() -> hermes.api("/health").path("troubles").isEmpty());
    }

    @Test
    void oneTeamsSecretBlanksNothingInAnothersEvents() {
        hermes.start(Teams.runtime(BOTH)
                + GITHUB
                + team("billing", "", "")
                + team("shop", "", "").replace("executorRef", "body: {text: '${headers.note}'}, executorRef"));
        hermes.post("/hooks/shop/in", "{\"id\": \"1\"}", "Note", "secret-of-billing secret-of-shop");

        assertThat(target.await(1).get(0).text()).isEqualTo("secret-of-billing [secret]");
    }

    @Test
    void aTeamThatFloodsIsRefusedAloneUntilItHasEarnedMore() {
        hermes.clock(clock)
                .start(Teams.runtime(BOTH + ", limits: {eventsPerSecond: 3}")
                        + GITHUB
                        + team("billing", "", "")
                        + team("shop", "", ""));

        assertThat(IntStream.range(0, 5).map(i -> send("billing/in", i).statusCode()))
                .containsExactly(200, 200, 200, 503, 503);
        HttpResponse<String> refused = send("billing/in", 9);
        assertThat(refused.body()).contains("rate_limited", "3 events a second");
        assertThat(refused.headers().firstValue("Retry-After")).contains("1");
        assertThat(send("shop/in", 1).statusCode()).isEqualTo(200);
        assertThat(IntStream.range(0, 5).map(i -> send("github", i).statusCode()))
                .containsOnly(200);

        clock.advance(Duration.ofMillis(400));
        assertThat(IntStream.range(3, 5).map(i -> send("billing/in", i).statusCode()))
                .containsExactly(200, 503);
    }

    @Test
    void emittedEventsStayInTheirNamespaceAndCountAgainstItsRate() {
        String emitting = Yaml.OPEN_COLLECTOR
                + Yaml.executor("again", "emit: {}")
                + Yaml.http("got", target, "")
                + Yaml.route(
                        "first",
                        "match: {collectors: [in]}, actions: [{name: a, executorRef: {name: again}, body: {json: [{a: 1}, {a: 2}, {a: 3}]}}]")
                + Yaml.route("second", "match: {collectors: [again]}, actions: [{name: a, executorRef: {name: got}}]");
        hermes.clock(clock)
                .start(Teams.runtime(BOTH + ", limits: {eventsPerSecond: 3}")
                        + in("billing", emitting)
                        + in("shop", emitting));
        send("billing/in", 1);

        hermes.awaitCount("succeeded", 4);
        assertThat(got("got")).hasSize(3);
        assertThat(send("billing/in", 2).statusCode()).isEqualTo(503);
    }

    @Test
    void aFullBacklogClosesOnlyTheTeamsOwnCollectors() {
        String rest = Teams.runtime(BOTH + ", limits: {backlog: 2}") + GITHUB + team("shop", "", "");
        hermes.start(rest + team("billing", "respondAfter: Delivered, respondWithin: 100ms", "suspend: true"));
        assertThat(send("github", 1).statusCode())
                .as("a team cannot make a shared webhook wait")
                .isEqualTo(200);
        send("github", 2);

        eventually().until(() -> send("billing/in", 1).body().contains("backlog_full"));
        assertThat(send("github", 3).statusCode()).isEqualTo(200);
        eventually().until(() -> got("shop").size() == 3);

        hermes.apply(rest + team("billing", "", ""));
        eventually().until(() -> send("billing/in", 2).statusCode() == 200);
        eventually()
                .until(() -> got("billing").stream()
                        .anyMatch(request -> request.text().contains("e3")));
    }

    @Test
    void aCollectorThatReadsWaitsForItsTeamsBacklogAndSaysSo() {
        String timer = Teams.runtime(BOTH + ", limits: {backlog: 1}")
                + in(
                        "billing",
                        Yaml.collector("tick", "timer: {every: 1s}")
                                + Yaml.route(
                                        "r",
                                        "match: {collectors: [tick]}, actions: [{name: a, executorRef: {name: out}}]"));
        hermes.start(timer + in("billing", Yaml.http("out", target, "suspend: true")));
        eventually().until(() -> hermes.api("/report").toString().contains("BacklogFull"));
        long held = hermes.count("pending");

        hermes.apply(timer + in("billing", Yaml.http("out", target, "")));
        eventually().until(() -> got("out").size() > held);
    }

    @Test
    void aTeamsAlertsGoToItsOwnRoutes() {
        target.answer(400);
        StringBuilder yaml =
                new StringBuilder(Teams.runtime(BOTH) + GITHUB + team("billing", "", "") + team("shop", "", ""));
        for (String namespace : List.of("platform", "billing", "shop")) {
            yaml.append(in(
                    namespace,
                    Yaml.http("pager-" + namespace, target, "")
                            + Yaml.route(
                                    "page",
                                    "match: {collectors: [hermes]}, actions: [{name: a, executorRef: {name: pager-"
                                            + namespace + "}}]")));
        }
        hermes.start(yaml.toString());
        send("github", 1);

        hermes.awaitCount("dead", 3);
        assertThat(got("pager-platform")).isEmpty();
        for (String team : List.of("billing", "shop")) {
            assertThat(got("pager-" + team))
                    .singleElement()
                    .extracting(Target.Request::text)
                    .asString()
                    .contains(team + "/r");
        }
    }

    @Test
    void aQueueIsUnderItsNamespaceAndTakesOnlyItsOwnTokensAndReceipts() {
        String queue = Yaml.OPEN_COLLECTOR
                + Yaml.executor("q", "queue: {tokenSecretRefs: [{name: s, key: k}]}")
                + Yaml.route("r", "match: {collectors: [in]}, actions: [{name: a, executorRef: {name: q}}]");
        hermes.start(Teams.runtime(BOTH)
                + in("billing", queue + Yaml.secret("s", "k", "billing"))
                + in("shop", queue + Yaml.secret("s", "k", "shop")));
        send("billing/in", 1);

        assertThat(ask("billing/q", "{}", "shop").statusCode()).isEqualTo(401);
        assertThat(ask("q", "{}", "billing").statusCode()).isEqualTo(404);
        JsonNode receipt = eventually()
                .until(
                        () -> Endpoints.json(ask("billing/q", "{}", "billing")).findPath("receipt"),
                        JsonNode::isTextual);
        String ack = "{\"receipts\": [" + receipt + "]}";
        ask("shop/q/ack", ack, "shop");
        assertThat(hermes.count("succeeded")).isZero();
        assertThat(ask("billing/q/ack", ack, "billing").statusCode()).isEqualTo(200);
        hermes.awaitCount("succeeded", 1);
    }

    private HttpResponse<String> ask(String path, String json, String token) {
        return hermes.post("/queues/" + path, json, "Authorization", "Bearer " + token);
    }

    @Test
    void withdrawingConsentKeepsTheTeamsEventsAndDisturbsNoOther() {
        String teams = GITHUB + team("shop", "", "");
        hermes.start(Teams.runtime(BOTH) + teams + team("billing", "", "suspend: true"));
        send("billing/in", 1);

        hermes.apply(Teams.runtime("names: [shop]") + teams + team("billing", "", ""));
        eventually()
                .until(() ->
                        hermes.get("/api/v1/events?collector=billing/in").body().contains("e1"));
        eventually()
                .until(() ->
                        hermes.post("/hooks/billing/in", "{\"id\": \"e1\"}").statusCode() == 404);
        send("github", 2);
        eventually().until(() -> got("shop").size() == 1);
        assertThat(got("billing")).isEmpty();

        hermes.apply(Teams.runtime(BOTH) + teams + team("billing", "", ""));
        eventually().until(() -> got("billing").size() == 1);
        assertThat(got("billing").get(0).eventId()).isEqualTo("e1");
    }
}

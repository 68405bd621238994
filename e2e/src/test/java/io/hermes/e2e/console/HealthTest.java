package io.hermes.e2e.console;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.testkit.Endpoints;
import io.hermes.testkit.Ports;
import io.hermes.testkit.Postgres;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Trouble shows in the status command and on the overview, whichever pod is asked. Each test mends what it broke. */
class HealthTest {
    private static final String ROLE = "health_test";
    private static final String RETRIES = "retry: {delays: [500ms], maxRetries: 100}";

    private static Browser browser;
    private static Target target;
    private static TwoPods pods;
    private static String database;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException, SQLException {
        database = Postgres.shared().newDatabase();
        Path rules = Postgres.shared().data().resolve("pg_hba.conf");
        Files.writeString(rules, "host all " + ROLE + " 127.0.0.1/32 scram-sha-256\n" + Files.readString(rules));
        sql("CREATE ROLE " + ROLE + " LOGIN PASSWORD 'the-first-password'; GRANT ALL ON SCHEMA public TO " + ROLE
                + "; SELECT pg_reload_conf()");
        target = new Target();
        pods = new TwoPods(
                folder,
                TwoPods.VIEWER,
                database.replace("user=postgres", "user=" + ROLE + "&password=the-first-password"));
        browser = new Browser();
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
        }
        pods.close();
        target.close();
    }

    private static void sql(String statements) throws SQLException {
        try (Connection connection = DriverManager.getConnection(database);
                Statement statement = connection.createStatement()) {
            statement.execute(statements);
        }
    }

    private static String route(String name, String executor) {
        return Yaml.route(
                name, "match: {collectors: [in]}, actions: [{name: ship, executorRef: {name: " + executor + "}}]");
    }

    private static void send(int events) {
        for (int i = 0; i < events; i++) {
            assertThat(pods.first()
                            .post("/hooks/in", "{\"id\": \"" + UUID.randomUUID() + "\"}")
                            .statusCode())
                    .isLessThan(300);
        }
    }

    /** Waits until each pod's status says this to a Viewer. */
    private static String status(String text) {
        String out = "";
        for (Endpoints pod : List.of(pods.first(), pods.second())) {
            TwoPods.Run run = eventually()
                    .pollInterval(Duration.ofMillis(250))
                    .until(
                            () -> pods.hermesAt(pod, TwoPods.VIEWER_TOKEN, "status"),
                            each -> each.out().contains(text));
            out = run.out();
            assertThat(run.exit()).as(out).isEqualTo(out.contains("Health:   ok") ? 0 : 1);
        }
        return out;
    }

    private static String overview(String text) {
        browser.open(pods.second(), "", TwoPods.VIEWER_TOKEN);
        return browser.sees(text);
    }

    private static List<String> redNodes() {
        browser.sees("Rates over the last minute");
        return eventually().until(() -> browser.texts(".node.bad strong"), names -> !names.isEmpty());
    }

    @Test
    void wrongSecretsAreCountedOverBothPods() {
        apply(Yaml.secret("hook", "key", "the-secret")
                + Yaml.collector("shop", "webhook: {verify: {type: Bearer, secretRefs: [{name: hook, key: key}]}}"));
        for (int i = 0; i < 60; i++) {
            (i % 2 == 0 ? pods.first() : pods.second())
                    .post("/hooks/shop", "{}", "Authorization", "Bearer a-wrong-secret");
        }

        assertThat(status("refused 60 requests for wrong_credentials"))
                .contains("degraded", "HermesCollector shop: Refusing since", "Compare the sender's secret")
                .containsPattern("shop +wrong_credentials +60 +[\\d :-]{19} +[\\d :-]{19}")
                .doesNotContain("a-wrong-secret");
        assertThat(pods.first().api("/refusals")).isEqualTo(pods.second().api("/refusals"));
        overview("Collector shop: Refusing since");
        assertThat(redNodes()).containsExactly("shop");
        assertThat(browser.texts(".refusals tbody tr"))
                .anyMatch(row -> row.matches("(?s)shop\\s+wrong_credentials\\s+60\\s.*"));
        assertThat(browser.errors()).isEmpty();

        apply("");
        browser.seesNo("Refusing");
    }

    @Test
    void aTargetThatAnswers500IsFailingUntilItSucceedsAndStaysOnACrowdedMap() {
        String others = IntStream.range(0, 12)
                .mapToObj(i -> Yaml.executor("a-log-" + i, "log: {}"))
                .collect(Collectors.joining());
        apply(others + Yaml.http("warehouse", target, RETRIES) + route("orders", "warehouse"));
        target.answer(500);
        send(12);

        assertThat(status("HermesExecutor warehouse: Failing since"))
                .contains("HTTP 500", "hermes events --group-by cause")
                .containsPattern("warehouse +http +failing");
        eventually().until(() -> since(pods.first()).equals(since(pods.second())));
        assertThat(overview("Executor warehouse: Failing since")).contains("HTTP 500");
        assertThat(redNodes()).containsExactly("warehouse");
        assertThat(browser.texts(".node.warn")).singleElement().asString().contains("orders", "Held up at warehouse");

        target.answer(200);
        status("Health:   ok");
        browser.seesNo("Failing");
    }

    private static String since(Endpoints pod) {
        return pod.api("/health").at("/troubles/0/since").asText();
    }

    private static void apply(String more) {
        pods.apply(TwoPods.VIEWER + Yaml.OPEN_COLLECTOR + more);
    }

    @Test
    void onAClosedPortTheAgeOnlyRisesAndTheTroubleGoesWithTheWork() {
        apply(Yaml.executor("closed", "http: {url: 'http://127.0.0.1:" + Ports.free() + "'}, " + RETRIES)
                + route("orders", "closed"));
        send(3);

        List<Integer> ages = new ArrayList<>();
        eventually().until(() -> {
            // For a second, the map may still show an executor whose backlog the last test ended.
            ages.add(pods.second()
                    .api("/map")
                    .path("executors")
                    .valueStream()
                    .filter(node -> node.path("name").asText().equals("closed"))
                    .findFirst()
                    .orElseThrow()
                    .path("oldestSeconds")
                    .asInt());
            return ages.get(ages.size() - 1) >= 8;
        });
        assertThat(ages).isSorted();
        assertThat(status("HermesExecutor closed: CircuitOpen since")).contains("Connection refused");

        assertThat(pods.hermes("cancel", "--status", "pending").exit()).isZero();
        status("Health:   ok");
    }

    @Test
    void aRenamedRouteIsTroubleUntilItsRemedyIsFollowed() {
        apply(Yaml.http("held", target, "suspend: true") + route("old-name", "held"));
        send(3);
        target.answer(200);
        apply(Yaml.http("held", target, "suspend: true") + route("new-name", "held"));

        String status = status("HermesRoute old-name: RouteMissing since");
        assertThat(overview("Route old-name: Route missing since")).contains("3 deliveries wait", "Reroute what waits");
        assertThat(redNodes()).containsExactly("old-name");
        eventually()
                .until(() -> pods.second()
                        .api("/events?type=hermes.stranded")
                        .toString()
                        .contains("old-name"));
        assertThat(status("RouteMissing")).containsPattern("held +http +suspended +\\S+ +\\S+ +3 +\\d\\ds");

        String remedy = status.substring(status.indexOf("`hermes ") + "`hermes ".length(), status.lastIndexOf('`'));
        assertThat(pods.hermes((Object[]) remedy.split(" ", -1)).exit()).isZero();
        apply(Yaml.http("held", target, "") + route("new-name", "held"));
        pods.first().awaitCount("pending", 0);
        status("Health:   ok");
    }

    @Test
    void aDeletedExecutorIsTroubleUntilItIsBack() {
        apply(Yaml.http("billing", target, "suspend: true") + route("invoices", "billing"));
        send(2);
        apply(route("invoices", "billing"));

        assertThat(status("HermesExecutor billing: ExecutorMissing since"))
                .contains("2 deliveries wait", "Restore the executor");
        overview("Executor billing: Executor missing since");
        assertThat(redNodes()).containsExactly("billing");

        target.answer(200);
        apply(Yaml.http("billing", target, "") + route("invoices", "billing"));
        pods.first().awaitCount("pending", 0);
        status("Health:   ok");
    }

    @Test
    void aChangedPasswordShowsWithoutAnyTraffic() throws SQLException {
        apply("");
        sql("ALTER ROLE " + ROLE + " PASSWORD 'another'");
        sql("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = '" + ROLE + "'");
        try {
            assertThat(status("password authentication failed"))
                    .contains("down", "HermesRuntime default: DatabaseUnreachable since")
                    .doesNotContain("the-first-password");
            assertThat(pods.second()
                            .api("/report")
                            .at("/resources/0/degraded/reason")
                            .asText())
                    .isEqualTo("DatabaseUnreachable");
            assertThat(overview("Runtime default: Database unreachable since")).doesNotContain("Coming in");
        } finally {
            sql("ALTER ROLE " + ROLE + " PASSWORD 'the-first-password'");
        }

        status("Health:   ok");
        browser.sees("Coming in");
    }
}

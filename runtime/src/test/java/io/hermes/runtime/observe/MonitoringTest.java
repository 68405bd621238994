package io.hermes.runtime.observe;

import static io.hermes.testkit.Endpoints.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.hermes.rules.webhook.Refusal;
import io.hermes.runtime.TestRuntime;
import io.hermes.testkit.Docs;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.Link;
import io.hermes.testkit.ManualClock;
import io.hermes.testkit.Ports;
import io.hermes.testkit.Postgres;
import io.hermes.testkit.Programs;
import io.hermes.testkit.Project;
import io.hermes.testkit.Yaml;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the chart's dashboard and alerts, and the docs, to the metrics that a runtime really serves. */
class MonitoringTest {
    private static final Path FILES = Project.root().resolve("helm/hermes/files");
    private static final List<String> ADDED_BY_PROMETHEUS = List.of("namespace", "runtime", "pod", "container");
    private static final ManualClock CLOCK = new ManualClock();

    @TempDir
    static Path folder;

    private static String database;
    private static Link link;
    private static TestRuntime hermes;
    private static String served;

    @BeforeAll
    static void scrape() throws IOException {
        int port = Postgres.shared().port();
        link = new Link(port);
        database = Postgres.shared().newDatabase();
        hermes = new TestRuntime(folder)
                .on(database.replace(":" + port, ":" + link.port()))
                .clock(CLOCK)
                .start(
                        Yaml.OPEN_COLLECTOR
                                + Yaml.secret("hook", "key", "the-secret")
                                + Yaml.collector(
                                        "locked",
                                        "webhook: {verify: {type: Bearer, secretRefs: [{name: hook, key: key}]}}")
                                + Yaml.executor("log", "log: {}")
                                + Yaml.executor("held", "log: {}, suspend: true")
                                + Yaml.route(
                                        "failing",
                                        "match: {collectors: [in], expression: 'payload.missing > 1'}, actions: [{name: a, executorRef: {name: log}}]")
                                + Yaml.route(
                                        "digest",
                                        "match: {collectors: [in]}, gather: {key: all, atMost: 1h}, actions: [{name: a, executorRef: {name: log}}]")
                                + Yaml.route(
                                        "all",
                                        "match: {collectors: [in]}, actions: [{name: a, executorRef: {name: log}}, {name: b, executorRef: {name: held}}]"));
        hermes.post("/hooks/in", "{\"id\": \"an-id-of-an-event\", \"type\": \"a-type-of-an-event\"}");
        hermes.post("/hooks/a-path-of-a-request", "{}");
        for (int i = 0; i < 10; i++) {
            hermes.post("/hooks/locked", "{}");
        }
        served = eventually()
                .until(
                        () -> hermes.get("/metrics").body(),
                        text -> text.contains("hermes_backlog{executor=\"held\"} 1.0")
                                && text.contains("hermes_open_groups{")
                                && text.contains("hermes_trouble{"));
        hermes.post("/hooks/locked", "{}", "Authorization", "Bearer the-secret");
    }

    @AfterAll
    static void stop() throws IOException {
        hermes.close();
        link.close();
    }

    private static List<String> queries() throws IOException {
        List<String> queries = new ArrayList<>(
                new YAMLMapper().readTree(FILES.resolve("alerts.yaml").toFile()).findValuesAsText("expr"));
        queries.addAll(Endpoints.JSON
                .readTree(FILES.resolve("dashboard.json").toFile())
                .findValuesAsText("expr"));
        return queries;
    }

    private static Stream<MatchResult> found(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).results();
    }

    @Test
    void eventsAreCountedButGiveNoLabelItsValue() {
        assertThat(served)
                .contains(
                        "hermes_events_total{collector=\"in\",outcome=\"accepted\"} 1.0",
                        "hermes_matches_total{route=\"all\"} 1.0",
                        "hermes_expression_errors_total{collector=\"in\"} 1.0",
                        "hermes_attempts_total{executor=\"log\",outcome=\"succeeded\"} 1.0")
                .doesNotContain("of-an-event", "of-a-request");
    }

    @Test
    void everyQueryReadsMetricsAndLabelsThatAreServed() throws IOException {
        List<String> reasons = Arrays.stream(Refusal.Reason.values())
                .map(Refusal.Reason::label)
                .toList();
        List<String> troubles = found("`([A-Z]\\w+)`", Docs.page("status.md"))
                .map(word -> word.group(1))
                .toList();

        assertThat(queries()).hasSizeGreaterThan(25).allSatisfy(query -> {
            List<String> metrics = found("\\b(hermes|jvm|process)_\\w+", query)
                    .map(MatchResult::group)
                    .toList();
            List<String> series = served.lines()
                    .filter(line -> metrics.contains(line.split("[{ ]", 2)[0]))
                    .toList();
            metrics.forEach(metric -> assertThat(series).as(query).anyMatch(line -> line.matches(metric + "[{ ].*")));
            found("by \\(([^)]*)\\)", query)
                    .flatMap(labels -> Arrays.stream(labels.group(1).split(", ", -1)))
                    .filter(label -> !ADDED_BY_PROMETHEUS.contains(label))
                    .forEach(label -> assertThat(series).as(query).anyMatch(line -> line.contains(label + "=\"")));
            found("(outcome|area)!?=(\"\\w+\")", query)
                    .forEach(value -> assertThat(series)
                            .as(query)
                            .anyMatch(line -> line.contains(value.group(1) + "=" + value.group(2))));
            found("reason[=!]~\"([^\"]*)", query)
                    .forEach(values -> assertThat(query.contains("hermes_trouble") ? troubles : reasons)
                            .contains(values.group(1).split("\\|", -1)));
        });
    }

    @Test
    void theDocsListExactlyTheMetricsAndAlertsThatExist() throws IOException {
        String page = Docs.page("monitoring.md");

        assertThat(found("(?m)^\\| `(hermes_\\w+)", page).map(row -> row.group(1)))
                .containsExactlyInAnyOrderElementsOf(found("# TYPE (hermes_\\w+)", served)
                        .map(type -> type.group(1))
                        .filter(name -> !name.endsWith("_max"))
                        .toList());
        assertThat(found("(?m)^\\| `(Hermes\\w+)", page).map(row -> row.group(1)))
                .containsExactlyElementsOf(new YAMLMapper()
                        .readTree(FILES.resolve("alerts.yaml").toFile())
                        .findValuesAsText("alert"));
    }

    @Test
    void promtoolAcceptsTheAlertsTheDashboardsQueriesAndTheMetrics() throws Exception {
        Path work = Files.createDirectories(folder.resolve("promtool"));
        Files.copy(FILES.resolve("alerts.yaml"), work.resolve("alerts.yaml"));
        try (InputStream cases = getClass().getResourceAsStream("alerts-test.yaml")) {
            Files.copy(cases, work.resolve("cases.yaml"));
        }
        var asRules = queries().stream()
                .distinct()
                .map(query -> Map.of(
                        "record",
                        "q" + Integer.toHexString(query.hashCode()),
                        "expr",
                        query.replace("$__rate_interval", "1m")))
                .toList();
        new YAMLMapper()
                .writeValue(
                        work.resolve("queries.yaml").toFile(),
                        Map.of("groups", List.of(Map.of("name", "queries", "rules", asRules))));
        Files.write(
                work.resolve("metrics"),
                served.lines().filter(line -> line.contains("hermes_")).toList());

        for (String arguments :
                List.of("check rules alerts.yaml queries.yaml", "test rules cases.yaml", "check metrics")) {
            var command = new ProcessBuilder(Programs.require("promtool").toString());
            command.command().addAll(List.of(arguments.split(" ", -1)));
            Process promtool = command.directory(work.toFile())
                    .redirectInput(work.resolve("metrics").toFile())
                    .redirectErrorStream(true)
                    .start();
            String output = new String(promtool.getInputStream().readAllBytes(), UTF_8);
            assertThat(promtool.waitFor()).as(output).isZero();
        }
    }

    @Test
    void healthShowsAnOldTransactionAnOldBacklogAndThenALostStoreAndItsReturn() throws SQLException {
        assertThat(health().path("problems").toString()).doesNotContain("BacklogOld");
        try (Connection other = DriverManager.getConnection(database);
                Statement sql = other.createStatement()) {
            sql.execute("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1");
            eventually()
                    .until(() -> health().at("/store/oldestTransactionSeconds").asInt() > 0);
        }

        CLOCK.advance(Duration.ofMinutes(10));
        JsonNode degraded = eventually()
                .until(
                        MonitoringTest::health,
                        health -> health.path("problems").toString().equals("[\"BacklogOld\"]"));
        assertThat(degraded.path("status").asText()).isEqualTo("degraded");
        assertThat(degraded.at("/backlog/oldestSeconds").asInt()).isEqualTo(600);

        link.pointAt(Ports.free());
        link.cut();
        eventually().until(() -> hermes.get("/healthz").statusCode() == 503);
        assertThat(hermes.get("/readyz").statusCode()).isEqualTo(200);
        assertThat(hermes.get("/metrics").statusCode()).isEqualTo(200);

        link.pointAt(Postgres.shared().port());
        eventually().until(() -> hermes.get("/healthz").statusCode() == 200);
    }

    private static JsonNode health() {
        return Endpoints.json(hermes.get("/healthz"));
    }
}

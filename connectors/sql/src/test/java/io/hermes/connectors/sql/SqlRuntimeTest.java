package io.hermes.connectors.sql;

import static io.hermes.testkit.Endpoints.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.runtime.TestRuntime;
import io.hermes.testkit.Ports;
import io.hermes.testkit.Postgres;
import io.hermes.testkit.Programs;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The executor in a runtime whose store is on the same server. */
class SqlRuntimeTest {
    private static final TestDatabase STORE = TestDatabase.create();
    private static final TestDatabase SHOP = TestDatabase.create();
    private static final String WEBHOOK = "webhook: {verify: {type: None}}";
    private static final String N = "params: {num: '${payload.n}'}";

    private static TestRuntime hermes;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        SHOP.run(
                "CREATE TABLE t (id serial, n int CHECK (n <> 7)); CREATE TABLE pooled (n int); CREATE ROLE visitor LOGIN");
        // A look-alike: only the identity tells it from the store.
        SHOP.run("CREATE TABLE hermes_owner ()");
        hermes = new TestRuntime(folder).on(STORE.jdbc()).start(Yaml.OPEN_COLLECTOR);
    }

    @AfterAll
    static void stop() {
        hermes.close();
    }

    private static String flow(String name, String collector, String executor, String action) {
        return Yaml.collector(name, WEBHOOK + collector)
                + Yaml.executor(name, executor)
                + Yaml.route(
                        name,
                        "match: {collectors: [%s]}, actions: [{name: put, executorRef: {name: %1$s}, %s}]"
                                .formatted(name, action));
    }

    private static void await(String collector, String status, int count) {
        eventually()
                .untilAsserted(
                        () -> assertThat(hermes.api("/events?limit=100&collector=" + collector + "&status=" + status)
                                        .path("items"))
                                .hasSize(count));
    }

    private static String trace(String collector) {
        return hermes.api("/events/"
                        + hermes.api("/events?collector=" + collector)
                                .at("/items/0/ref")
                                .asText())
                .toString();
    }

    private static String numbers(int count) {
        return IntStream.range(0, count).mapToObj(n -> "{\"n\":" + n + "}").collect(joining(",", "[", "]"));
    }

    @Test
    void aKeyKeepsItsOrderPastABadRowAndTheNextActionReadsItsOwnRows() throws Exception {
        try (var target = new Target()) {
            hermes.apply(
                    Yaml.http("web", target, "")
                            + flow(
                                    "chain",
                                    ", split: payload, event: {key: k}",
                                    SHOP.sql("INSERT INTO t (n) VALUES (:num) RETURNING n * 2 AS twice"),
                                    N
                                            + "}, {name: tell, executorRef: {name: web}, body: {text: '${steps.put.output[0].twice - 2 * payload.n}'}"));

            hermes.post("/hooks/chain", numbers(60));

            await("chain", "succeeded", 59);
            await("chain", "dead", 1);
            assertThat(SHOP.run("SELECT n FROM t ORDER BY id"))
                    .map(Integer::valueOf)
                    .hasSize(59)
                    .isSorted();
            assertThat(target.requests()).map(Target.Request::text).containsOnly("0");
        }
    }

    @Test
    void theServersMessageIsHiddenWithTheEventsFields() {
        hermes.apply(flow("hidden", ", redact: [$.payload.n]", SHOP.sql("SELECT :num::int"), N));

        hermes.post("/hooks/hidden", "{\"n\":\"card-4111\"}");

        await("hidden", "dead", 1);
        assertThat(trace("hidden"))
                .contains("the database answered 22P02: [redacted]")
                .doesNotContain("card-4111");
        assertThat(hermes.api("/groups?by=cause").toString() + hermes.api("/health"))
                .doesNotContain("card-4111");
    }

    @Test
    void theStoreIsRefusedUnderAnotherHostNameAndForARoleWithoutRights() throws Exception {
        hermes.apply(flow("own", "", STORE.sql("CREATE TABLE made ()").replace("127.0.0.1", "localhost"), "")
                + flow("visitor", "", STORE.sql("SELECT 1").replace("username: postgres", "username: visitor"), ""));

        hermes.post("/hooks/own", "{}");

        await("own", "dead", 1);
        assertThat(trace("own")).contains("is the runtime's own store");
        assertThat(STORE.run("SELECT to_regclass('made')")).containsOnlyNulls();
        eventually()
                .untilAsserted(
                        () -> assertThat(hermes.api("/health").path("troubles").findValuesAsText("reason"))
                                .filteredOn("OwnStore"::equals)
                                .hasSize(2));
    }

    @Test
    void aPoolerServesAnotherDatabaseButHidesNoStore(@TempDir Path folder) throws Exception {
        int port = Ports.free();
        Process pooler = pooler(folder, port);
        try {
            String sql = "sql: {url: 'postgresql://127.0.0.1:" + port
                    + "/%s', username: postgres, statement: 'INSERT INTO pooled VALUES (:num)'},"
                    + " circuitBreaker: {probeInterval: 200ms}, retry: {delays: [200ms]}";
            hermes.apply(flow("shop", ", split: payload", sql.formatted("shop"), N)
                    + flow("alias", "", sql.formatted("alias"), N));

            hermes.post("/hooks/shop", numbers(50));
            hermes.post("/hooks/alias", "{\"n\":1}");

            await("shop", "succeeded", 50);
            await("alias", "dead", 1);
            assertThat(trace("alias")).contains("OwnStore");
        } finally {
            pooler.destroyForcibly().waitFor();
        }
    }

    private static Process pooler(Path folder, int port) throws IOException {
        Path settings = Files.writeString(folder.resolve("pgbouncer.ini"), """
                [databases]
                shop = host=127.0.0.1 port=%d user=postgres dbname=%s
                alias = host=127.0.0.1 port=%1$d user=postgres dbname=%s
                [pgbouncer]
                listen_addr = 127.0.0.1
                listen_port = %d
                unix_socket_dir =
                auth_type = any
                pool_mode = transaction
                user = nobody
                """.formatted(
                        Postgres.shared().port(),
                        DatabaseUrl.parse(SHOP.url()).database(),
                        DatabaseUrl.parse(STORE.url()).database(),
                        port));
        return new ProcessBuilder(Programs.require("pgbouncer").toString(), settings.toString())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("pgbouncer.log").toFile())
                .start();
    }
}

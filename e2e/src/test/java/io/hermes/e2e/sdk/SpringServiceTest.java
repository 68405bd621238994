package io.hermes.e2e.sdk;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.testkit.Docs;
import io.hermes.testkit.HermesProcess;
import io.hermes.testkit.Postgres;
import io.hermes.testkit.Yaml;
import io.hermes.testkit.brokers.Broker;
import io.hermes.testkit.brokers.Kafka;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** The example service, on both versions of Boot side by side, sends through Hermes and Kafka to its own listener. */
class SpringServiceTest {
    private static final int ORDERS_A_STEP = 30;
    private static final int MOST_ORDERS = 20_000;

    private final AtomicInteger offered = new AtomicInteger();
    private final AtomicInteger declined = new AtomicInteger();
    private final AtomicBoolean paying = new AtomicBoolean(true);

    @TempDir
    Path folder;

    @Test
    void everyCommittedOrderShipsOnceAndNoOtherThoughEachPartIsKilled() throws Exception {
        String database = Postgres.shared().newDatabase();
        Path manifests = Files.createDirectory(folder.resolve("manifests"));
        try (Broker kafka = new Kafka();
                var hermes = new HermesProcess(manifests, folder.resolve("data"))) {
            Files.writeString(manifests.resolve("shop.yaml"), throughKafka(kafka));
            hermes.launch();
            try (var three = SpringService.build("3.5.16", folder).start(hermes.url(), database);
                    var four = SpringService.build("4.2.1", folder).start(hermes.url(), database)) {
                var sql = new JdbcTemplate(new DriverManagerDataSource(database));
                three.awaitHealth("UP");
                four.awaitHealth("UP");
                List<CompletableFuture<Void>> customers = Stream.of(three, four)
                        .map(service ->
                                CompletableFuture.runAsync(() -> keepPaying(service), task -> new Thread(task).start()))
                        .toList();
                try {
                    awaitMore(sql, "shipments");
                    four.kill();
                    four.start(hermes.url(), database);
                    awaitMore(sql, "orders");
                    hermes.kill();
                    three.awaitHealth("DOWN");
                    awaitMore(sql, "orders");
                    hermes.start();
                    kafka.kill();
                    awaitMore(sql, "orders");
                    kafka.start();
                    four.awaitHealth("UP");
                    three.kill();
                    awaitMore(sql, "orders");
                } finally {
                    paying.set(false);
                    customers.forEach(CompletableFuture::join);
                }

                List<String> committed = sql.queryForList("SELECT id FROM orders ORDER BY 1", String.class);
                eventually()
                        .atMost(Duration.ofMinutes(3))
                        .until(() -> count(sql, "shipments") >= committed.size() && count(sql, "hermes_outbox") == 0);
                hermes.awaitCount("pending", 0);
                assertThat(sql.queryForList(
                                "SELECT order_id FROM shipments WHERE note = 'fragile' ORDER BY 1", String.class))
                        .isEqualTo(committed)
                        .noneMatch(id -> id.startsWith("declined"));
                assertThat(declined).hasPositiveValue();
                assertThat(four.get("/actuator/metrics/hermes.send")).contains("transactional");
                assertThat(four.get("/actuator/metrics/hermes.outbox.waiting")).contains("\"value\":0");
            }
        }
    }

    private static String throughKafka(Broker kafka) {
        String topic = kafka.newTopic();
        String retry = ", retry: {delays: [" + "500ms, ".repeat(19) + "500ms]}";
        return Yaml.secret("apps", "token", "change-me")
                + "---\n" + kafka.secret() + "\n"
                + Yaml.collector("apps", "webhook: {verify: {type: Bearer, secretRefs: [{name: apps, key: token}]}}")
                + Gateway.route(
                        "out",
                        "match: {collectors: [apps]}",
                        kafka.executor(topic) + retry + ", circuitBreaker: {probeInterval: 1s}")
                + Yaml.collector(
                        "broker",
                        kafka.collector(topic) + ", "
                                + Docs.blocks("sdk.md", "yaml").get(1).strip())
                + Gateway.route(
                        "shipping",
                        "match: {collectors: [broker]}",
                        "queue: {tokenSecretRefs: [{name: apps, key: token}], ackTimeout: 3s}" + retry);
    }

    /** Every fifth payment is above the limit, and is rolled back after its event was written. */
    private void keepPaying(SpringService service) {
        while (paying.get() && offered.get() < MOST_ORDERS) {
            int number = offered.incrementAndGet();
            boolean tooMuch = number % 5 == 0;
            String payment = "{\"order\": \"%s-%d\", \"cents\": %d, \"note\": \"fragile\"}"
                    .formatted(tooMuch ? "declined" : "order", number, tooMuch ? 2_000_000 : 100);
            declined.addAndGet(service.post("/payments", payment) == 402 ? 1 : 0);
            // The pace of the load, which also keeps a dead service from being asked in a tight loop.
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
        }
    }

    private static int count(JdbcTemplate sql, String table) {
        return sql.queryForObject("SELECT count(*) FROM " + table, Integer.class);
    }

    private static void awaitMore(JdbcTemplate sql, String table) {
        int before = count(sql, table);
        eventually().atMost(Duration.ofMinutes(2)).until(() -> count(sql, table) >= before + ORDERS_A_STEP);
    }
}

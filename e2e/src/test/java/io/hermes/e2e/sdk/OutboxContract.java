package io.hermes.e2e.sdk;

import static io.hermes.testkit.Endpoints.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hermes.client.AgentBuilder;
import io.hermes.client.Backlog;
import io.hermes.client.Delivery;
import io.hermes.client.HermesAgent;
import io.hermes.client.HermesEvent;
import io.hermes.client.HermesListener;
import io.hermes.client.SendResult;
import io.hermes.client.SendResult.Status;
import io.hermes.client.inbox.JdbcInbox;
import io.hermes.client.jdbc.JdbcTransactions;
import io.hermes.client.support.Settings;
import io.hermes.client.test.InMemoryHermes;
import io.hermes.testkit.Ports;
import io.hermes.testkit.Target;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** What the outbox does on every database. */
abstract class OutboxContract {
    private static Target target;
    private static Gateway gateway;

    DataSource database;
    private String url;
    private JdbcTemplate sql;
    private int earlier;

    /** Makes an empty database, and gives its JDBC URL. */
    abstract String newDatabase() throws Exception;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        target = new Target();
        gateway = new Gateway(folder, Gateway.ordersTo(target.url())).start();
    }

    @AfterAll
    static void stop() {
        gateway.close();
        target.close();
    }

    @BeforeEach
    void connect() throws Exception {
        url = newDatabase();
        database = new DriverManagerDataSource(url);
        sql = new JdbcTemplate(database);
        earlier = target.requests().size();
    }

    @Test
    void aRolledBackTransactionSendsNothingAndACommittedOneDoes() throws SQLException {
        try (HermesAgent agent = agent().build();
                Connection connection = database.getConnection()) {
            assertThatThrownBy(() -> agent.sendTransactional(connection, "order.paid", 0))
                    .hasMessageContaining("auto-commit");
            connection.setAutoCommit(false);
            agent.sendTransactional(connection, "order.paid", new Order("rolled back", 1));
            connection.rollback();
            String committed = agent.sendTransactional(connection, "order.paid", new Order("committed 🚚", 2));
            connection.commit();
            connection.setAutoCommit(true);

            assertThat(awaitRelayed(1)).containsExactly(committed);
            assertThat(target.requests().get(earlier).text()).contains("committed");
        }
    }

    @Test
    void aCommitIsDeliveredThoughTheApplicationIsKilledStraightAfter() throws Exception {
        List<String> committed = Application.run("commit", gateway.url(), url);
        // The worst case: it died while it had the turn to relay.
        sql.update("UPDATE hermes_outbox_relay SET holder = 'a dead instance'");

        try (HermesAgent unused = agent().timeout(Duration.ofMillis(500)).build()) {
            assertThat(awaitRelayed(1)).isEqualTo(committed);
        }
    }

    @Test
    void closingSendsTheLastCommit() throws SQLException {
        List<String> ids;
        try (HermesAgent agent = agent().build()) {
            ids = commit(agent, HermesEvent.of("order.paid", 1));
        }

        assertThat(awaitRelayed(1)).isEqualTo(ids);
    }

    @Test
    void twoInstancesRelayEachRowOnceAndInOrder() throws SQLException {
        double duplicates = gateway.duplicates();
        var starting = CompletableFuture.supplyAsync(() -> agent().batchSize(4).build());
        try (HermesAgent one = agent().batchSize(4).build();
                HermesAgent two = starting.join()) {
            List<String> ids = new ArrayList<>();
            for (int i = 0; i < 20; i++) {
                HermesEvent event = HermesEvent.of("order.paid", i).withKey("one");
                ids.addAll(commit(i % 2 == 0 ? one : two, event, event.withId(event.id() + "-b")));
            }

            assertThat(awaitRelayed(ids.size())).isEqualTo(ids);
            assertThat(gateway.duplicates()).isEqualTo(duplicates);
        }
    }

    @Test
    void rowsWaitForTheirOwnRuntimeOnly() throws SQLException {
        String down = "http://127.0.0.1:" + Ports.free();
        List<String> ids;
        try (HermesAgent agent =
                agent().endpoints(gateway.url(), down).batchSize(3).build()) {
            ids = commit(
                    agent,
                    IntStream.range(0, 40)
                            .mapToObj(i -> HermesEvent.of("order." + i, i))
                            .toArray(HermesEvent[]::new));
            List<String> ofTheOneDown = IntStream.range(0, 40)
                    .mapToObj(i -> "order." + i)
                    .filter(topic -> isSentTo(down, topic))
                    .toList();

            eventually()
                    .untilAsserted(() -> assertThat(
                                    sql.queryForList("SELECT topic FROM hermes_outbox ORDER BY seq", String.class))
                            .isNotEmpty()
                            .isEqualTo(ofTheOneDown));
        }
        try (HermesAgent unused = agent().build()) {
            assertThat(awaitRelayed(40)).containsExactlyInAnyOrderElementsOf(ids);
        }
    }

    private static boolean isSentTo(String down, String topic) {
        try (HermesAgent probe = gateway.agent()
                .endpoints(gateway.url(), down)
                .path("/absent")
                .retryFor(Duration.ZERO)
                .build()) {
            return probe.send(topic, 0).status() == Status.UNAVAILABLE;
        }
    }

    @Test
    void aRowThatHermesRefusesIsKeptWithTheReasonAndHoldsUpNoOther() throws SQLException {
        List<SendResult> failures = new CopyOnWriteArrayList<>();
        try (HermesAgent agent = agent().onFailure(failures::add).build()) {
            sql.update("INSERT INTO hermes_outbox (topic, event) VALUES ('order.paid', ?)", (Object)
                    "junk".getBytes(UTF_8));
            List<String> ids = commit(
                    agent,
                    HermesEvent.of("order.paid", "x".repeat(70_000)),
                    HermesEvent.of("nobody.cares", 1),
                    HermesEvent.of("order.paid", 2));

            assertThat(awaitRelayed(1)).containsExactly(ids.get(2));
        }
        assertThat(failures)
                .extracting(SendResult::status)
                .containsExactly(Status.REFUSED, Status.REFUSED, Status.NO_ROUTE);
        assertThat(sql.queryForList("SELECT failure FROM hermes_outbox ORDER BY seq", String.class))
                .satisfiesExactly(
                        junk -> assertThat(junk).contains("cannot be read"),
                        large -> assertThat(large).contains("413"));
    }

    @Test
    void relaysRowsThatVersionOneWrote() throws IOException {
        try (HermesAgent unused = agent().build();
                InputStream fixture = getClass().getResourceAsStream("/sdk/outbox-v1.jsonl")) {
            new String(fixture.readAllBytes(), UTF_8)
                    .lines()
                    .forEach(event ->
                            sql.update("INSERT INTO hermes_outbox (topic, event) VALUES ('order.paid', ?)", (Object)
                                    event.getBytes(UTF_8)));

            assertThat(awaitRelayed(3)).containsExactly("json", "text", "bytes");
            assertThat(target.requests().subList(earlier, earlier + 3))
                    .extracting(Target.Request::text)
                    .containsExactly("{\"id\":\"a\",\"cents\":1200}", "café", "\0\1\2");
        }
    }

    @Test
    void relaysRowsThatAnotherProgramWroteAndKeepsThoseThatAreNotOneEvent() {
        String event = "{\"specversion\": \"1.0\", \"id\": \"%s\", \"source\": \"%s\", \"type\": \"order.paid\"}";
        String one = event.formatted("foreign", UUID.randomUUID());
        try (HermesAgent agent = agent().build()) {
            for (String row : List.of(one + "," + one, one.substring(0, one.length() - 1), one)) {
                sql.update("INSERT INTO hermes_outbox (topic, event) VALUES ('', ?)", (Object) row.getBytes(UTF_8));
            }

            assertThat(awaitRelayed(1)).containsExactly("foreign");
            assertThat(agent.backlog()).isEqualTo(new Backlog(0, 0, 0, 2));
        }
    }

    @Test
    @SuppressWarnings("UnusedMethod") // It is called by reflection.
    void anInboxDoesAListenersWorkOnceThoughItsEventComesAgain() {
        sql.execute("CREATE TABLE bills (cents integer)");
        var first = new AtomicBoolean(true);
        Object billing = new Object() {
            @HermesListener(queue = "billing", inbox = true, retries = 0)
            void bill(Delivery<Order> delivery, Connection connection) throws SQLException {
                try (var insert = connection.createStatement()) {
                    insert.execute(
                            "INSERT INTO bills VALUES (" + delivery.payload().cents() + ")");
                }
                if (first.getAndSet(false)) {
                    delivery.nack("not yet");
                }
            }
        };
        HermesEvent event = HermesEvent.of("billing", new Order("a", 5));
        try (var hermes = new InMemoryHermes(HermesAgent.builder().inbox(database))) {
            hermes.agent().listen(billing);

            assertThat(Stream.generate(() -> hermes.deliver("billing", event).toString())
                            .limit(3))
                    .containsExactly("NACKED not yet", "ACKED", "ACKED");
        }
        assertThat(sql.queryForList("SELECT cents FROM bills", Integer.class)).containsExactly(5);
    }

    @Test
    void theInboxsTableKeepsTheKeysOfCommittedWorkUntilTheyAreOld() throws SQLException {
        List<Set<String>> unseen = new ArrayList<>();
        try (JdbcInbox inbox = inbox(Clock.systemUTC())) {
            inbox.handle(List.of("a"), (keys, connection) -> unseen.add(keys));
            assertThatThrownBy(() -> inbox.handle(List.of("b"), (keys, connection) -> {
                        throw new IllegalStateException("not yet");
                    }))
                    .hasMessage("not yet");
            inbox.handle(List.of("a", "b"), (keys, connection) -> unseen.add(keys));
        }
        assertThat(unseen).containsExactly(Set.of("a"), Set.of("b"));

        try (JdbcInbox sweeping = inbox(Clock.offset(Clock.systemUTC(), Duration.ofDays(31)))) {
            eventually()
                    .until(() -> sql.queryForList("SELECT * FROM hermes_inbox").isEmpty());
        }
    }

    private JdbcInbox inbox(Clock clock) {
        var inbox = new JdbcInbox(
                new Settings.Inboxing(database, Duration.ofDays(30)), new JdbcTransactions(database), clock);
        inbox.open();
        return inbox;
    }

    AgentBuilder agent() {
        return gateway.agent().outbox(database);
    }

    List<String> commit(HermesAgent agent, HermesEvent... events) throws SQLException {
        List<String> ids = new ArrayList<>();
        try (Connection connection = database.getConnection()) {
            connection.setAutoCommit(false);
            for (HermesEvent event : events) {
                ids.add(agent.sendTransactional(connection, event));
            }
            connection.commit();
        }
        return ids;
    }

    /** Waits until no row is left to send and nothing is pending in Hermes, and gives the ids that arrived. */
    List<String> awaitRelayed(int count) {
        target.await(earlier + count);
        eventually()
                .until(() -> sql.queryForList("SELECT seq FROM hermes_outbox WHERE failure IS NULL")
                        .isEmpty());
        gateway.awaitCount("pending", 0);
        return target.requests().stream()
                .skip(earlier)
                .map(Target.Request::eventId)
                .toList();
    }
}

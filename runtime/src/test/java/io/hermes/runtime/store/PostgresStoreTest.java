package io.hermes.runtime.store;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Decision;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.EventStatus;
import io.hermes.rules.engine.Task;
import io.hermes.runtime.EngineTest;
import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statements;
import io.hermes.runtime.store.sql.StoreException;
import io.hermes.testkit.Postgres;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PostgresStoreTest extends StoreContract {
    private final String url = Postgres.shared().newDatabase();

    @Override
    Database open() {
        return Database.postgres(() -> url);
    }

    @Test
    void besideAnOldSnapshotAClaimFromItsMarkReadsNoDeadEntries() throws Exception {
        try (Connection other = DriverManager.getConnection(url);
                Statement sql = other.createStatement()) {
            sql.execute("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT count(*) FROM hermes_events");
            log.append(IntStream.range(0, 5001).mapToObj(i -> order("e" + i)).toList(), List.of());
            Deliveries.Claim drained = deliveries.claim(Fixtures.wanted(5000, LEASE));
            settle(drained.leases().stream().map(Fixtures::success).toArray(Change[]::new));

            assertThat(indexEntriesRead(Deliveries.Mark.HEAD)).isGreaterThan(5000);
            assertThat(indexEntriesRead(drained.end())).isLessThan(5);
        }
    }

    @Test
    void besideAnOldSnapshotCountingReadsNoFoldedTallies() throws Exception {
        try (Connection other = DriverManager.getConnection(url);
                Statement sql = other.createStatement()) {
            sql.execute("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT pg_current_xact_id()");
            for (int i = 0; i < 100; i++) {
                append(order("e" + i));
                counters.fold();
            }

            Params flows =
                    Params.of("kind", Tally.FLOWS).and("other_kind", Tally.OPEN).and("most", 1000);
            for (String statement : List.of("of-kinds", "sizes", "move-horizon")) {
                assertThat(entriesRead("tally-index-reads", own -> own.write(Tally.SQL.get(statement), flows)))
                        .as(statement)
                        .isBetween(1L, 20L);
            }
            assertThat(counters.events()).containsEntry(EventStatus.PENDING, 100L);
        }
    }

    @Test
    void aTallyThatCommitsAfterLaterOnesWereFoldedStillCounts() {
        Flow flow = order("a").stored().flow();
        database.transaction(Database.Purpose.DELIVERY, slow -> {
            var tally = new Tally();
            tally.add(flow, 100);
            tally.write(slow);
            // Sends the write.
            slow.query(Tally.SQL.get("sizes"), Params.none(), row -> true);
            for (int i = 0; i < 4; i++) {
                append(order("e" + i));
                counters.fold();
            }
            assertThat(counters.flows()).containsEntry(flow, 4L);
            return true;
        });

        assertThat(counters.flows()).containsEntry(flow, 104L);
        counters.fold();
        assertThat(counters.flows()).containsEntry(flow, 104L);
    }

    @Test
    void countsHoldAfterARestoreFromAServerWithHigherTransactionIds() throws Exception {
        append(order("a"));
        append(order("b"));
        counters.fold();
        try (Connection restore = DriverManager.getConnection(url);
                Statement sql = restore.createStatement()) {
            sql.execute("UPDATE hermes_tallies SET writer = writer + 1e9");
            assertThat(sql.executeUpdate("UPDATE hermes_tally_horizon SET server = '2020-01-01', since = since + 1e9"))
                    .isOne();
        }

        for (long events = 3; events < 6; events++) {
            append(order("e" + events));
            assertThat(counters.events()).containsEntry(EventStatus.PENDING, events);
            counters.fold();
        }
    }

    @Test
    void whateverTheServersIsolationLevelEachStatementSeesWhatWasCommittedBeforeIt() {
        String strict = url + "&options=-c%20default_transaction_isolation=serializable";
        try (Database other = Database.postgres(() -> strict)) {
            other.migrate();
            for (Database.Purpose purpose : Database.Purpose.values()) {
                Entry entry = order("for " + purpose);
                List<Delivery> seen = other.transaction(purpose, sql -> {
                    assertThat(DeliveryRows.ofEvents(sql, List.of(entry.ref()))).isEmpty();
                    append(entry);
                    return DeliveryRows.ofEvents(sql, List.of(entry.ref()));
                });

                assertThat(seen).hasSize(1);
            }
        }
    }

    @Test
    void aDatabaseThatIsNotUtf8IsRefusedAndLeftAlone() throws Exception {
        try (Connection admin = DriverManager.getConnection(url);
                Statement sql = admin.createStatement()) {
            sql.execute("CREATE DATABASE western ENCODING 'LATIN1' TEMPLATE template0 LOCALE 'C'");
        }
        String western = Postgres.shared().url("western");

        try (Database refused = Database.postgres(() -> western);
                Connection admin = DriverManager.getConnection(western);
                Statement sql = admin.createStatement()) {
            assertThatThrownBy(refused::migrate).hasMessageContainingAll("LATIN1", "ENCODING 'UTF8'");
            assertThat(sql.executeQuery("SELECT FROM pg_tables WHERE tablename LIKE 'hermes%'")
                            .next())
                    .isFalse();
        }
    }

    @Test
    void aTransactionThatLosesADeadlockIsRunAgain() {
        List<UUID> refs = append(order("a"), order("b"));
        var bothHoldOne = new Phaser(2);
        var runs = new AtomicInteger();
        var lock = DeliveryRows.SQL.get("lock-of-events");

        inParallel(
                2,
                own -> database.write(sql -> {
                    sql.query(lock, EventRows.REFS.of(List.of(refs.get(own))), DeliveryRows::read);
                    if (runs.incrementAndGet() <= 2) {
                        bothHoldOne.arriveAndAwaitAdvance();
                    }
                    return sql.query(lock, EventRows.REFS.of(List.of(refs.get(1 - own))), DeliveryRows::read);
                }));

        assertThat(runs).hasValueGreaterThan(2);
    }

    @Test
    void deliveriesThatAreHandedOverAndEndTogetherNeverHaveRows() throws Exception {
        List<Lease> leases = handOver(order("a"), order("b"));
        assertThat(rowsAndBundles()).containsExactly(0L, 1L);

        assertThat(settle(leases.stream().map(Fixtures::success).toArray(Change[]::new)))
                .hasSize(2);

        assertThat(rowsAndBundles()).containsExactly(0L, 0L);
    }

    private List<Long> rowsAndBundles() throws Exception {
        try (Connection connection = DriverManager.getConnection(url);
                Statement sql = connection.createStatement();
                var row = sql.executeQuery(
                        "SELECT (SELECT count(*) FROM hermes_deliveries), count(*) FROM hermes_bundles")) {
            row.next();
            return List.of(row.getLong(1), row.getLong(2));
        }
    }

    private long indexEntriesRead(Deliveries.Mark from) {
        Params params = Params.of("executor", "warehouse")
                .and("rank", -from.priority())
                .and("due_at", from.dueAt())
                .and("untried_only", false)
                .and("count", 1);
        return entriesRead(
                "ready-index-reads", sql -> sql.query(DeliveryRows.SQL.get("ready"), params, DeliveryRows::read));
    }

    private long entriesRead(String counter, Consumer<Sql> work) {
        var reads = new Statements(EngineTest.class, "tests.sql").get(counter);
        return database.write(sql -> {
            long before = sql.first(reads, Params.none(), row -> row.getLong(1)).orElseThrow();
            work.accept(sql);
            return sql.first(reads, Params.none(), row -> row.getLong(1)).orElseThrow() - before;
        });
    }

    @Test
    void aCancelledWaitForTheStandbyIsNotASuccess() throws Exception {
        try (var server = new Postgres(Map.of())) {
            String alone = server.newDatabase();
            try (Database replicated = Database.postgres(() -> alone);
                    Connection admin = DriverManager.getConnection(alone);
                    Statement sql = admin.createStatement()) {
                replicated.migrate();
                sql.execute("ALTER SYSTEM SET synchronous_standby_names = 'absent'");
                server.stop();
                server.start();
            }
            try (Database replicated = Database.postgres(() -> alone);
                    Connection admin = DriverManager.getConnection(alone);
                    Statement sql = admin.createStatement()) {
                replicated.migrate();
                var waiting = new EventLog(replicated, clock, Handover.NONE);
                for (String attempt : List.of("the first write", "its repeat, which finds the event there")) {
                    var append = CompletableFuture.supplyAsync(() -> waiting.append(List.of(order("a")), List.of()));
                    eventually()
                            .until(() -> append.isDone()
                                    || sql.executeQuery(
                                                    "SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep'")
                                            .next());

                    assertThatThrownBy(append::join, attempt).hasMessageContaining("the commit was not confirmed");
                }
            }
        }
    }

    @Test
    void aLeaseIsRenewedWhileEveryConnectionForDeliveriesIsTaken() {
        append(order("a"));
        Delivery leased = claim(1).get(0).delivery();

        assertThat(holding(4, () -> deliveries.renew(List.of(leased), clock.millis())))
                .containsExactly(leased.fence());
    }

    private <T> T holding(int connections, Supplier<T> work) {
        return connections == 0
                ? work.get()
                : database.transaction(Database.Purpose.DELIVERY, sql -> holding(connections - 1, work));
    }

    @Test
    void countsByStateReadNoEventsAndNoDeliveries() throws Exception {
        append(order("a"), order("b"));
        settle(Fixtures.death(claim(1).get(0)));
        try (Connection other = DriverManager.getConnection(url);
                Statement sql = other.createStatement()) {
            sql.execute("BEGIN; LOCK hermes_events, hermes_deliveries, hermes_attempts");

            assertThat(counters.events()).containsEntry(EventStatus.PENDING, 1L).containsEntry(EventStatus.DEAD, 1L);
            assertThat(counters.deliveries()).hasSize(2);
        }
    }

    @Test
    void aCursorCommitsWithItsEventsOrNotAtAll() {
        var position = new EventLog.Position("tick", "timer", "1");
        var refused = new EventLog.Position("tick", "timer", "nul\0");

        assertThatThrownBy(() -> log.append(List.of(order("nul\0")), List.of(position)))
                .isInstanceOf(StoreException.class);
        assertThatThrownBy(() -> log.append(List.of(order("a")), List.of(refused)))
                .isInstanceOf(StoreException.class);

        assertThat(log.position("tick", "timer")).isEmpty();
        assertThat(claim(1)).isEmpty();
    }

    @Test
    void aCorrectionSeesTheActionThatAChainIsJustMovingOnTo() throws Exception {
        List<UUID> refs = append(order("a"));
        Delivery first = deliveries.ofEvents(refs).get(0);
        var bill = new Task("orders", "bill", "warehouse", false);
        List<Delivery> seen = new ArrayList<>();
        try (Connection admin = DriverManager.getConnection(url);
                Statement activity = admin.createStatement()) {
            CompletableFuture<Corrections.Result> correction = database.transaction(Database.Purpose.DELIVERY, sql -> {
                var unused = DeliveryRows.delete(sql, List.of(first)).get();
                DeliveryRows.insert(sql, List.of(first.with(bill)));
                var waiting = CompletableFuture.supplyAsync(() -> new Corrections(
                                database, clock, Handover.NONE, 1 << 20, () -> Rules.NONE)
                        .apply(refs, subject -> {
                            seen.addAll(subject.deliveries());
                            return Decision.NONE;
                        }));
                eventually()
                        .until(() -> activity.executeQuery(
                                        "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'")
                                .next());
                return waiting;
            });
            correction.join();
        }

        assertThat(seen).extracting(Delivery::task).containsExactly(bill);
    }
}

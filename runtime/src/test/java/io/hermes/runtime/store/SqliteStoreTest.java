package io.hermes.runtime.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hermes.rules.engine.CancelKey;
import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.event.Event;
import io.hermes.runtime.EngineTest;
import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Statements;
import io.hermes.runtime.store.sql.StoreCopy;
import io.hermes.runtime.store.sql.StoreException;
import io.hermes.testkit.Postgres;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteStoreTest extends StoreContract {
    @TempDir
    Path folder;

    @Override
    Database open() {
        return Database.sqlite(folder.resolve("a folder?é/hermes.db"));
    }

    @Test
    void aSecondOpenerIsToldWhatToDo() {
        assertThatThrownBy(this::open).hasMessageContaining("in use by another Hermes process");
    }

    @Test
    void aValueThatIsTooBigIsRefusedAsBadData() {
        var tooBig = new Statements(EngineTest.class, "tests.sql").get("too-big-for-sqlite");

        assertThatThrownBy(() -> database.write(sql -> sql.query(tooBig, Params.none(), row -> true)))
                .isInstanceOfSatisfying(
                        StoreException.class, e -> assertThat(e.isAboutData()).isTrue());
    }

    @Test
    void aCopyInPostgresHasTheSameEventsIdsAndPendingWork() {
        Entry done = order("done");
        append(done, order("dead"), keyed("first", 1, Fixtures.SHIP), keyed("second", 1, Fixtures.SHIP));
        Map<String, Lease> leases = claim(3).stream()
                .collect(Collectors.toMap(lease -> lease.event().id(), lease -> lease));
        settle(
                Fixtures.success(leases.get("done")),
                Fixtures.death(leases.get("dead")),
                Change.release(leases.get("first").delivery()));
        log.append(List.of(), List.of(new EventLog.Position("files", "a.log", "42")));
        String url = Postgres.shared().newDatabase();

        try (Database postgres = Database.postgres(() -> url)) {
            postgres.migrate();
            assertThat(StoreCopy.copy(database, postgres)).hasValue(4);
            assertThat(StoreCopy.copy(database, postgres)).isEmpty();

            assertThat(new Counters(postgres).events()).isEqualTo(counters.events());
            log = new EventLog(postgres, clock, Handover.NONE);
            deliveries = new Deliveries(postgres, clock);
            assertThat(append(order("done"))).containsExactly(done.ref());
            assertThat(log.position("files", "a.log")).contains("42");
            List<Lease> first = claim(10);
            assertThat(first)
                    .extracting(Lease::event)
                    .containsExactly(leases.get("first").event());
            settle(Fixtures.success(first.get(0)));
            assertThat(ids(claim(10))).containsExactly("second");
        }
    }

    @Test
    void aCopyInPostgresGoesOnWithItsOpenGroups() {
        new EventLog(database, clock, Fixtures.GATHERING)
                .append(List.of(Fixtures.gathered("first", "k", clock.instant())), List.of());
        String url = Postgres.shared().newDatabase();
        try (Database postgres = Database.postgres(() -> url)) {
            postgres.migrate();
            StoreCopy.copy(database, postgres);
            assertThat(new Counters(postgres).openGroups()).isEqualTo(Map.of("pairs", 1L));

            new EventLog(postgres, clock, Fixtures.GATHERING)
                    .append(List.of(Fixtures.gathered("second", "k", clock.instant())), List.of());
            new Groups(postgres, clock, Fixtures.GATHERING).review();
            Event last = Fixtures.claimGathered(new Deliveries(postgres, clock))
                    .get(0)
                    .event();
            assertThat(last.id()).isEqualTo("second");
            assertThat(last.earlier()).extracting(Event::id).containsExactly("first");
        }
    }

    @Test
    void aCopyInPostgresGoesOnCancellingByItsKeys() {
        Entry waiting = withKey("waiting", 1, CancelKey.Role.HOLDS);
        append(waiting, withKey("early-payment", 2, CancelKey.Role.CANCELS));
        String url = Postgres.shared().newDatabase();
        try (Database postgres = Database.postgres(() -> url)) {
            postgres.migrate();
            StoreCopy.copy(database, postgres);
            log = new EventLog(postgres, clock, Handover.NONE);
            Entry late = withKey("late", 2, CancelKey.Role.HOLDS);

            append(late, withKey("payment", 1, CancelKey.Role.CANCELS));

            assertThat(new Deliveries(postgres, clock).ofEvents(List.of(waiting.ref(), late.ref())))
                    .extracting(Delivery::reason)
                    .containsExactly(CancelKey.REASON, CancelKey.REASON);
        }
    }

    private Entry withKey(String id, long hash, CancelKey.Role role) {
        return order(id).with(List.of(new CancelKey(Fixtures.SHIP.route(), hash, role, 1)));
    }
}

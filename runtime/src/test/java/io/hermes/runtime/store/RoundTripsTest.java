package io.hermes.runtime.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.EventStatus;
import io.hermes.rules.engine.Progress;
import io.hermes.rules.engine.State;
import io.hermes.rules.engine.Task;
import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.StoreException;
import io.hermes.testkit.Link;
import io.hermes.testkit.ManualClock;
import io.hermes.testkit.Postgres;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What something waits for takes one round trip, and what it assumed to save the others changes no result. */
class RoundTripsTest {
    // PostgreSQL's message that it is ready for more of an open transaction.
    private static final Pattern MID_TRANSACTION = Pattern.compile("Z\0\0\0\5T");
    private static final long LEASE_MILLIS = 15_000;
    private static final Task BILL = new Task("orders", "bill", "warehouse", false);

    private final ManualClock clock = new ManualClock();
    private final AtomicLong extraTrips = new AtomicLong();
    private final List<Lease> taken = new ArrayList<>();
    private final Handover takesAll = new Handover() {
        @Override
        public UnaryOperator<Delivery> offer() {
            return delivery -> delivery.in(State.LEASED, "", clock.millis() + LEASE_MILLIS);
        }

        @Override
        public OptionalLong offerSuccessor(String executor, long bytes) {
            return OptionalLong.of(clock.millis() + LEASE_MILLIS);
        }

        @Override
        public void committed(List<Lease> leased, Set<String> executorsWithWork) {
            taken.addAll(leased);
        }
    };

    private Link link;
    private Database database;
    private EventLog log;
    private Deliveries deliveries;

    @BeforeEach
    void connect() throws IOException {
        int port = Postgres.shared().port();
        link = new Link(port);
        String url = Postgres.shared().newDatabase().replace(":" + port, ":" + link.port());
        database = Database.postgres(() -> url);
        database.migrate();
        log = new EventLog(database, clock, takesAll);
        deliveries = new Deliveries(database, clock, () -> false);
        link.loseAnswer(answer -> {
            extraTrips.addAndGet(MID_TRANSACTION.matcher(answer).results().count());
            return false;
        });
    }

    @AfterEach
    void close() throws IOException {
        database.close();
        link.close();
    }

    @Test
    void newEventsAreStoredInOne() {
        append(order("a"));
        append(order("b"), order("c"));

        assertThat(extraTrips).hasValue(0);
        assertThat(takenIds()).containsExactly("a", "b", "c");
    }

    @Test
    void aDuplicateLeavesNothingOfTheFirstTryAndCostsItsGroupNothing() {
        UUID first = append(order("a")).get(0);
        Entry again = order("a");
        Entry fresh = order("b");

        assertThat(append(again, fresh)).containsExactly(first, fresh.ref());

        assertThat(takenIds()).containsExactly("a", "b");
        assertThat(deliveries.ofEvents(List.of(first, again.ref(), fresh.ref())))
                .extracting(Delivery::event)
                .containsExactlyInAnyOrder(first, fresh.ref());
        assertThat(count(EventStatus.PENDING)).isEqualTo(2);
        assertThat(count(EventStatus.SUCCEEDED)).isZero();
    }

    @Test
    void aGroupThatIsSentAgainAfterItsCommitKeepsItsEvents() {
        Entry stored = order("a");
        append(stored);

        append(stored, order("b"));

        assertThat(deliveries.load(Lists.transform(taken, Lease::delivery))).hasSize(2);
        assertThat(count(EventStatus.PENDING)).isEqualTo(2);
    }

    @Test
    void aCursorIsSavedOnlyWithItsEvents() {
        append(order("a"));
        link.loseAnswer(answer -> answer.contains("COMMIT"));

        // The answer that is lost is that of the only commit, which comes after the duplicate has been found.
        assertThatThrownBy(() -> log.append(
                        List.of(order("a"), order("b")), List.of(new EventLog.Position("files", "a.log", "2"))))
                .isInstanceOf(StoreException.class);

        assertThat(log.position("files", "a.log")).contains("2");
        assertThat(count(EventStatus.PENDING)).isEqualTo(2);
    }

    @Test
    void theNextActionOfAChainIsLeasedInOne() {
        append(order("a"));

        assertThat(settle(taken.get(0), billNext(taken.get(0)))).hasSize(1);

        assertThat(extraTrips).hasValue(0);
        assertThat(taken).extracting(lease -> lease.delivery().task()).containsExactly(Fixtures.SHIP, BILL);
    }

    @Test
    void aStaleOwnerStartsNoNextAction() {
        append(order("a"));
        Lease stale = taken.get(0);
        clock.advance(Duration.ofMinutes(1));
        deliveries.releaseDue(0, 10);
        Lease current = deliveries
                .claim(Fixtures.wanted(1, Duration.ofMinutes(1)))
                .leases()
                .get(0);

        assertThat(settle(stale, billNext(stale))).isEmpty();

        assertThat(taken).hasSize(1);
        assertThat(deliveries.ofEvents(List.of(stale.delivery().event())))
                .extracting(Delivery::fence)
                .containsExactly(current.delivery().fence());
        assertThat(count(EventStatus.PENDING)).isEqualTo(1);
    }

    @Test
    void aLeaseThatWasRenewedOutOfItsBundleStillHolds() {
        append(order("a"));
        Lease lease = taken.get(0);
        deliveries.renew(List.of(lease.delivery()), clock.millis() + LEASE_MILLIS);

        assertThat(settle(lease, billNext(lease))).hasSize(1);

        assertThat(deliveries.ofEvents(List.of(lease.delivery().event())))
                .extracting(Delivery::task)
                .containsExactly(BILL);
    }

    @Test
    void theNextEventOfAKeyIsLeasedInOneAndNoOther() {
        append(keyed("a", Fixtures.SHIP), keyed("b", Fixtures.SHIP), keyed("c", Fixtures.SHIP));
        extraTrips.set(0);

        for (int i = 0; i < 3; i++) {
            assertThat(taken).hasSize(i + 1);
            assertThat(settle(taken.get(i), Fixtures.success(taken.get(i)))).hasSize(1);
        }

        assertThat(extraTrips).hasValue(0);
        assertThat(taken)
                .extracting(lease -> lease.event().body().asText())
                .containsExactly("body of a", "body of b", "body of c");
        assertThat(count(EventStatus.SUCCEEDED)).isEqualTo(3);
    }

    @Test
    void aSuccessorThatIsNotDueOrHasAnotherExecutorWaitsInTheStore() {
        long later = clock.millis() + 60_000;
        Entry delayed = Fixtures.entry(
                Fixtures.event("b", clock.instant()),
                delivery -> delivery.withOrder(new Delivery.Order(8, null)).in(State.SCHEDULED, "", later),
                Fixtures.SHIP);
        Entry elsewhere = keyed("d", new Task("orders", "mail", "post", false));
        append(
                Fixtures.entry(
                        Fixtures.event("a", clock.instant()),
                        delivery -> delivery.withOrder(new Delivery.Order(8, null)),
                        Fixtures.SHIP),
                keyed("c", Fixtures.SHIP));
        append(delayed, elsewhere);

        List.copyOf(taken).forEach(lease -> settle(lease, Fixtures.success(lease)));

        assertThat(takenIds()).containsExactly("a", "c");
        assertThat(deliveries.ofEvents(List.of(delayed.ref(), elsewhere.ref())))
                .extracting(Delivery::state)
                .containsExactlyInAnyOrder(State.SCHEDULED, State.READY);
    }

    @Test
    void aSuccessorWhoseLeaseWasNeverHeardOfKeepsItsTurn() {
        append(keyed("a", Fixtures.SHIP), keyed("b", Fixtures.SHIP), keyed("c", Fixtures.SHIP));
        Lease first = taken.get(0);
        link.loseAnswer(answer -> answer.contains("COMMIT"));
        assertThatThrownBy(() -> settle(first, Fixtures.success(first))).isInstanceOf(StoreException.class);

        assertThat(settle(first, Fixtures.success(first))).isEmpty();

        assertThat(takenIds()).containsExactly("a");
        clock.advance(Duration.ofMinutes(1));
        deliveries.releaseDue(0, 10);
        assertThat(StoreContract.ids(deliveries
                        .claim(Fixtures.wanted(10, Duration.ofMinutes(1)))
                        .leases()))
                .containsExactly("b");
        assertThat(count(EventStatus.SUCCEEDED)).isEqualTo(1);
    }

    private Entry order(String id) {
        return Fixtures.entry(id, clock.instant());
    }

    private Entry keyed(String id, Task task) {
        return Fixtures.entry(
                Fixtures.event(id, clock.instant()), delivery -> delivery.withOrder(new Delivery.Order(7, null)), task);
    }

    private List<UUID> append(Entry... entries) {
        return Lists.transform(log.append(List.of(entries), List.of()), Placed::ref);
    }

    private Change billNext(Lease lease) {
        Delivery done = lease.delivery();
        var next = new Delivery(
                done.origin(),
                BILL,
                State.READY,
                "",
                clock.millis(),
                Delivery.Tries.none(0),
                null,
                Progress.ALONE,
                0,
                null);
        return new Change(done, List.of(next), Fixtures.success(lease).attempt());
    }

    private List<Change> settle(Lease lease, Change change) {
        return deliveries.settle(List.of(change), Map.of(lease.delivery().event(), lease.event()), takesAll);
    }

    private List<String> takenIds() {
        return StoreContract.ids(taken);
    }

    private long count(EventStatus status) {
        return new Counters(database).events().get(status);
    }
}

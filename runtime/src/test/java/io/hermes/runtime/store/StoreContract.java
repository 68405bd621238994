package io.hermes.runtime.store;

import static io.hermes.runtime.store.Fixtures.SHIP;
import static io.hermes.runtime.store.Fixtures.death;
import static io.hermes.runtime.store.Fixtures.entry;
import static io.hermes.runtime.store.Fixtures.event;
import static io.hermes.runtime.store.Fixtures.success;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.Attempt;
import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.EventStatus;
import io.hermes.rules.engine.State;
import io.hermes.rules.engine.Task;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.runtime.EngineTest;
import io.hermes.runtime.history.EventCounts;
import io.hermes.runtime.history.Filter;
import io.hermes.runtime.history.History;
import io.hermes.runtime.history.Page;
import io.hermes.runtime.history.RefRange;
import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Statements;
import io.hermes.runtime.store.sql.StoreException;
import io.hermes.testkit.ManualClock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What every store must do. */
abstract class StoreContract {
    static final Duration LEASE = Duration.ofSeconds(15);

    final ManualClock clock = new ManualClock();
    Database database;
    EventLog log;
    Deliveries deliveries;
    Counters counters;

    abstract Database open();

    @BeforeEach
    void migrate() {
        database = open();
        database.migrate();
        log = new EventLog(database, clock, Handover.NONE);
        deliveries = new Deliveries(database, clock);
        counters = new Counters(database);
    }

    @AfterEach
    void close() {
        database.close();
    }

    List<UUID> append(Entry... entries) {
        return log.append(List.of(entries), List.of()).stream().map(Placed::ref).toList();
    }

    /** Appends the entries with their deliveries leased. */
    List<Lease> handOver(Entry... entries) {
        List<Lease> taken = new ArrayList<>();
        var takesAll = new Handover() {
            @Override
            public UnaryOperator<Delivery> offer() {
                return delivery -> delivery.in(State.LEASED, "", clock.millis() + LEASE.toMillis());
            }

            @Override
            public void committed(List<Lease> leased, Set<String> executorsWithWork) {
                taken.addAll(leased);
            }
        };
        new EventLog(database, clock, takesAll).append(List.of(entries), List.of());
        return taken;
    }

    Entry order(String id) {
        clock.advance(Duration.ofMillis(1));
        return entry(id, clock.instant());
    }

    Entry keyed(String id, long line, Task... tasks) {
        return entry(event(id, clock.instant()), delivery -> delivery.withOrder(new Delivery.Order(line, null)), tasks);
    }

    List<Lease> claim(int count) {
        return deliveries.claim(Fixtures.wanted(count, LEASE)).leases();
    }

    List<Change> settle(Change... changes) {
        return deliveries.settle(List.of(changes), Map.of(), Handover.NONE);
    }

    static List<String> ids(List<Lease> leases) {
        return leases.stream().map(lease -> lease.event().id()).toList();
    }

    long count(EventStatus status) {
        return counters.events().get(status);
    }

    @Test
    void workThatFailsAfterItsFirstRoundTripLeavesNothingBehind() {
        assertThatThrownBy(() -> database.write(sql -> {
                    Tally.write(sql, Tally.OPEN, new HashMap<>(Map.of(EventStatus.DEAD.name(), 1L)));
                    assertThat(sql.query(Tally.SQL.get("sizes"), Params.none(), row -> true))
                            .hasSize(1);
                    throw new IllegalStateException("it failed");
                }))
                .hasMessage("it failed");
        counters.fold();

        assertThat(counters.events()).containsEntry(EventStatus.DEAD, 0L);
    }

    @Test
    void anEventComesBackAsItWasStored() {
        byte[] bytes = {0, (byte) 0xff, (byte) 0xed, (byte) 0xa0, (byte) 0x80};
        var event = new Event(
                "订单\"{,}\\",
                "NULL",
                "shop",
                "a b",
                "k",
                -7,
                clock.instant(),
                Map.of("x", "nul\0"),
                Map.of("q", "é"),
                Body.of(bytes, "application/octet-stream"),
                null,
                "parent",
                3);
        append(entry(event, UnaryOperator.identity(), SHIP));

        assertThat(claim(1).get(0).event()).isEqualTo(event);
    }

    @Test
    void eachEventOfALargeGroupKeepsWhatSetsItApart() {
        List<Event> events = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            events.add(event("e" + i, clock.instant()).withParent(i == 39 ? "parent" : null, i == 0 ? 3 : 0));
        }
        append(events.stream()
                .map(event -> entry(event, UnaryOperator.identity(), SHIP))
                .toArray(Entry[]::new));

        assertThat(claim(100)).extracting(Lease::event).containsExactlyInAnyOrderElementsOf(events);
    }

    @Test
    void idsThatShareTheirTimeAreStillToldApart() {
        String[] ids = {
            "019b8f3a-0c00-7000-8000-000000000001",
            "019b8f3a-0c00-7000-8000-000000000002",
            "019B8F3A-0C00-7000-8000-000000000002"
        };
        List<UUID> first = append(order(ids[0]), order(ids[1]), order(ids[2]));

        assertThat(first).doesNotHaveDuplicates();
        assertThat(append(order(ids[0]), order(ids[1]), order(ids[2]))).isEqualTo(first);
    }

    @Test
    void anEmptyBodyIsStored() {
        var event = new Event(
                "a",
                "t",
                "shop",
                "shop",
                "",
                0,
                clock.instant(),
                Map.of(),
                Map.of(),
                Body.of(new byte[0], null),
                null,
                null,
                0);
        append(entry(event, UnaryOperator.identity(), SHIP));

        assertThat(claim(1).get(0).event()).isEqualTo(event);
    }

    @Test
    void oneIdIsStoredOnceWithinAGroupAndAcrossGroups() {
        Entry first = order("a");

        assertThat(append(first, order("a"))).containsExactly(first.ref(), first.ref());
        assertThat(append(order("a"))).containsExactly(first.ref());
        assertThat(ids(claim(10))).containsExactly("a");
        assertThat(count(EventStatus.PENDING)).isEqualTo(1);
    }

    @Test
    void appendingAgainAfterALostAnswerChangesNothing() {
        Entry entry = order("a");
        append(entry);

        assertThat(append(entry)).containsExactly(entry.ref());
        assertThat(claim(10)).hasSize(1);
    }

    @Test
    void equalIdsFromTwoSourcesAreTwoEvents() {
        Event e = event("a", clock.instant());
        var other = new Event(
                "a",
                e.type(),
                e.collector(),
                "elsewhere",
                "",
                0,
                e.receivedAt(),
                Map.of(),
                Map.of(),
                e.body(),
                null,
                null,
                0);
        append(order("a"), entry(other, UnaryOperator.identity(), SHIP));

        assertThat(claim(10)).hasSize(2);
    }

    @Test
    void aRefusedEventDoesNotClaimItsId() {
        Event event = event("a", clock.instant());
        var refused = new StoredEvent(
                Refs.next(clock.instant()),
                event,
                Flow.unrouted(Flow.Outcome.UNDECODABLE, event),
                List.of("bad\0"),
                null,
                null);
        append(new Entry(refused, false, List.of()));
        Entry corrected = order("a");

        assertThat(append(corrected)).containsExactly(corrected.ref());
        assertThat(count(EventStatus.UNDECODABLE)).isEqualTo(1);
    }

    @Test
    void claimsGoByPriorityAndThenByAge() {
        Event e = event("urgent", clock.instant().plusSeconds(1));
        var urgent = new Event(
                e.id(),
                e.type(),
                e.collector(),
                e.source(),
                "",
                5,
                e.receivedAt(),
                Map.of(),
                Map.of(),
                e.body(),
                null,
                null,
                0);
        append(order("old"), order("new"), entry(urgent, UnaryOperator.identity(), SHIP));

        assertThat(counters.oldestDue("warehouse")).contains(clock.instant().minusMillis(1));
        assertThat(ids(claim(2))).containsExactly("urgent", "old");
        assertThat(ids(claim(2))).containsExactly("new");
    }

    @Test
    void aClaimStopsWhereMemoryEnds() {
        append(order("a"), order("b"));

        var asked = new AtomicInteger();
        var room = new Deliveries.Room(10, bytes -> asked.incrementAndGet() == 1, Long.MAX_VALUE);
        Deliveries.Claim claim = deliveries.claim(Fixtures.wanted(Deliveries.Pick.NEXT, room, LEASE));

        assertThat(ids(claim.leases())).containsExactly("a");
        assertThat(claim.exhausted()).isFalse();
        assertThat(deliveries.haveReady(List.of("warehouse", "other"))).containsExactly("warehouse");
    }

    @Test
    void anExpiredLeaseIsClaimedAgainAndItsFirstOwnerCanChangeNothing() {
        append(order("a"));
        Lease first = claim(1).get(0);
        assertThat(deliveries.releaseDue(0, 10)).isEmpty();

        clock.advance(LEASE);
        assertThat(deliveries.releaseDue(0, 10)).containsExactly("warehouse");
        Lease second = claim(1).get(0);

        assertThat(second.delivery().reason()).isEqualTo(Delivery.LEASE_EXPIRED);
        assertThat(deliveries.renew(List.of(first.delivery()), Long.MAX_VALUE)).isEmpty();
        assertThat(settle(success(first))).isEmpty();
        assertThat(count(EventStatus.PENDING)).isEqualTo(1);
        assertThat(settle(success(second))).hasSize(1);
        assertThat(count(EventStatus.SUCCEEDED)).isEqualTo(1);
    }

    @Test
    void aDuplicateAfterALongStreakOfNewEventsIsStillFoundAndCostsItsGroupNothing() {
        List<UUID> first = append(IntStream.range(0, DuplicateOdds.SHORTEST_STREAK)
                .mapToObj(i -> order("e" + i))
                .toArray(Entry[]::new));
        append(order("unchecked"));
        Entry fresh = order("fresh");

        assertThat(append(order("e0"), fresh)).containsExactly(first.get(0), fresh.ref());

        assertThat(count(EventStatus.PENDING)).isEqualTo(DuplicateOdds.SHORTEST_STREAK + 2);
        assertThat(claim(2 * DuplicateOdds.SHORTEST_STREAK)).hasSize(DuplicateOdds.SHORTEST_STREAK + 2);
    }

    @Test
    void whatWasHandedOverIsFoundAsItWasLeasedAndOutlastsRetention() {
        Entry earlier = order("a");
        clock.advance(Duration.ofSeconds(3));
        List<Lease> leases = handOver(earlier, order("b"), order("c"));
        clock.advance(Duration.ofDays(8));

        new Retention(database, clock, () -> Duration.ofDays(7)).sweep();

        assertThat(count(EventStatus.PENDING)).isEqualTo(3);
        assertThat(count(EventStatus.SUCCEEDED)).isZero();
        assertThat(leases)
                .hasSize(3)
                .allSatisfy(lease -> assertThat(
                                deliveries.ofEvents(List.of(lease.delivery().event())))
                        .singleElement()
                        .usingRecursiveComparison()
                        .ignoringFields("bundle")
                        .isEqualTo(lease.delivery()));
    }

    @Test
    void ofThoseHandedOverTogetherOneCanEndOneBeRenewedAndOneExpire() {
        List<Lease> leases = handOver(order("ends"), order("renewed"), order("expires"));

        assertThat(deliveries.renew(List.of(leases.get(1).delivery()), clock.millis() + 2 * LEASE.toMillis()))
                .hasSize(1);
        assertThat(settle(Fixtures.success(leases.get(0)))).hasSize(1);
        clock.advance(LEASE);
        deliveries.releaseDue(0, 10);

        assertThat(ids(claim(10))).containsExactly("expires");
        assertThat(settle(Fixtures.success(leases.get(1)), Fixtures.success(leases.get(2))))
                .hasSize(1);
        assertThat(count(EventStatus.PENDING)).isEqualTo(1);
    }

    @Test
    void whenTheOwnerOfAHandoverVanishesOthersClaimItAndItCanChangeNothing() {
        List<Lease> leases = handOver(order("a"), order("b"));
        clock.advance(LEASE);
        deliveries.releaseDue(0, 10);

        assertThat(ids(claim(10))).containsExactly("a", "b");
        assertThat(settle(leases.stream().map(Fixtures::success).toArray(Change[]::new)))
                .isEmpty();
        assertThat(count(EventStatus.PENDING)).isEqualTo(2);
    }

    @Test
    void aStaleOwnerCannotEndWhatWasClaimedAgainInTheSameCompany() {
        append(order("a"), order("b"));
        List<Lease> stale = claim(2);
        clock.advance(LEASE);
        deliveries.releaseDue(0, 10);
        List<Lease> current = claim(2);

        assertThat(settle(stale.stream().map(Fixtures::success).toArray(Change[]::new)))
                .isEmpty();
        assertThat(settle(current.stream().map(Fixtures::success).toArray(Change[]::new)))
                .hasSize(2);
    }

    @Test
    void aCorrectionTakesOneDeliveryFromAHandoverAndLeavesTheOthers() {
        List<Lease> leases = handOver(order("kept"), order("cancelled"));

        new Corrections(database, clock, Handover.NONE, 1 << 20, () -> Rules.NONE)
                .apply(
                        List.of(leases.get(1).delivery().event()),
                        subject -> Fixtures.cancellation(subject, null, false));

        assertThat(settle(leases.stream().map(Fixtures::success).toArray(Change[]::new)))
                .hasSize(1);
        assertThat(count(EventStatus.CANCELLED)).isEqualTo(1);
        assertThat(count(EventStatus.SUCCEEDED)).isEqualTo(1);
    }

    @Test
    void aRenewedLeaseDoesNotExpire() {
        append(order("a"));
        Delivery leased = claim(1).get(0).delivery();

        assertThat(deliveries.renew(List.of(leased), clock.millis() + 2 * LEASE.toMillis()))
                .containsExactly(leased.fence());
        clock.advance(LEASE);
        assertThat(deliveries.releaseDue(0, 10)).isEmpty();
    }

    @Test
    void settlingTwiceCountsOnce() {
        append(order("a"));
        Change done = success(claim(1).get(0));

        assertThat(settle(done)).hasSize(1);
        assertThat(settle(done)).isEmpty();
        assertThat(counters.events()).containsEntry(EventStatus.SUCCEEDED, 1L).containsEntry(EventStatus.PENDING, 0L);
    }

    @Test
    void anEventWithSeveralDeliveriesTakesItsStatusFromAll() {
        append(entry(
                event("a", clock.instant()),
                UnaryOperator.identity(),
                SHIP,
                new Task("orders", "bill", "warehouse", false),
                new Task("orders", "mail", "warehouse", false)));
        List<Lease> leases = claim(3);

        settle(success(leases.get(0)));
        assertThat(counters.events()).containsEntry(EventStatus.PENDING, 1L).containsEntry(EventStatus.SUCCEEDED, 0L);
        settle(death(leases.get(1)));
        settle(success(leases.get(2)));
        counters.fold();
        assertThat(counters.events())
                .containsEntry(EventStatus.DEAD, 1L)
                .containsEntry(EventStatus.PENDING, 0L)
                .containsEntry(EventStatus.SUCCEEDED, 0L);
        assertThat(counters.deliveries())
                .containsOnly(
                        Map.entry(new DeliveryGroup(leases.get(1).delivery().task(), State.DEAD, "HTTP 400"), 1L));
    }

    @Test
    void oneKeyHasOneActiveEventAndHoldsUpNoOther() {
        append(
                keyed("a1", 1, SHIP, new Task("orders", "bill", "warehouse", false)),
                keyed("a2", 1, SHIP),
                keyed("b1", 2, SHIP));
        append(keyed("a3", 1, SHIP));

        Map<String, List<Lease>> active = claim(10).stream()
                .collect(Collectors.groupingBy(lease -> lease.event().id()));
        assertThat(active).containsOnlyKeys("a1", "b1");
        settle(success(active.get("a1").get(0)));
        assertThat(claim(10)).isEmpty();
        settle(success(active.get("a1").get(1)));
        List<Lease> second = claim(10);
        assertThat(ids(second)).containsExactly("a2");

        settle(death(second.get(0)));
        assertThat(claim(10)).as("a dead letter keeps its place").isEmpty();
    }

    @Test
    void racingClaimersNeverShareADelivery() {
        log.append(IntStream.range(0, 2000).mapToObj(i -> order("e" + i)).toList(), List.of());
        Queue<String> seen = new ConcurrentLinkedQueue<>();

        inParallel(4, worker -> {
            for (List<Lease> leases = claim(37); !leases.isEmpty(); leases = claim(37)) {
                seen.addAll(ids(leases));
                settle(leases.stream().map(Fixtures::success).toArray(Change[]::new));
            }
        });

        assertThat(seen).hasSize(2000);
        assertThat(Set.copyOf(seen)).hasSize(2000);
        assertThat(count(EventStatus.SUCCEEDED)).isEqualTo(2000);
    }

    @Test
    void writersWithOverlappingIdsInOppositeOrderAllCommit() {
        inParallel(3, worker -> {
            for (int round = 0; round < 10; round++) {
                String prefix = round + "-";
                List<Entry> entries = IntStream.range(0, 50)
                        .mapToObj(i -> keyed(prefix + i, i, SHIP))
                        .collect(Collectors.toCollection(ArrayList::new));
                Collections.shuffle(entries, new Random(worker));
                log.append(entries, List.of());
            }
        });

        assertThat(count(EventStatus.PENDING)).isEqualTo(500);
        assertThat(claim(500)).as("one for each key").hasSize(50);
    }

    @Test
    void retentionFreesFinishedEventsAndSparesPendingAndDeadOnes() {
        append(order("done"), order("dead"), order("cancelled"), order("pending"));
        List<Lease> leases = claim(3);
        Delivery cancelled = leases.get(2).delivery();
        settle(
                success(leases.get(0)),
                death(leases.get(1)),
                Change.of(cancelled, cancelled.in(State.CANCELLED, "Cancelled", 0)));
        log.append(List.of(), List.of(new EventLog.Position("files", "a.log", "42")));
        clock.advance(Duration.ofDays(8));
        append(order("recent"));

        assertThat(new Retention(database, clock, () -> Duration.ofDays(7)).sweep())
                .isFalse();

        assertThat(counters.events())
                .containsEntry(EventStatus.SUCCEEDED, 0L)
                .containsEntry(EventStatus.CANCELLED, 0L)
                .containsEntry(EventStatus.DEAD, 1L)
                .containsEntry(EventStatus.PENDING, 2L);
        assertThat(ids(claim(10))).containsExactly("pending", "recent");
        assertThat(log.position("files", "a.log")).contains("42");
        Entry again = order("done");
        assertThat(append(again)).containsExactly(again.ref());
    }

    @Test
    void retentionKeepsTheAttemptsOfWhatItSparesAndNoOthers() {
        List<Lease> leases =
                handOver(IntStream.range(0, 40).mapToObj(i -> order("e" + i)).toArray(Entry[]::new));
        List<Lease> dead = List.of(leases.get(1), leases.get(2), leases.get(20), leases.get(39));
        settle(leases.stream()
                .map(lease -> dead.contains(lease)
                        ? new Change(
                                lease.delivery(),
                                death(lease).after(),
                                success(lease).attempt())
                        : success(lease))
                .toArray(Change[]::new));
        clock.advance(Duration.ofDays(8));

        new Retention(database, clock, () -> Duration.ofDays(7)).sweep();

        assertThat(counters.events()).containsEntry(EventStatus.SUCCEEDED, 0L).containsEntry(EventStatus.DEAD, 4L);
        assertThat(eventsWithAttempts())
                .containsExactlyInAnyOrderElementsOf(
                        dead.stream().map(lease -> lease.delivery().event()).toList());
    }

    @Test
    void retentionCountsFromAnEventsEnd() {
        append(order("succeeds"), order("is cancelled"));
        clock.advance(Duration.ofDays(30));
        List<Lease> leases = claim(2);
        Delivery cancelled = leases.get(1).delivery();
        long hour = Duration.ofHours(1).toMillis();
        settle(
                new Change(
                        leases.get(0).delivery(),
                        List.of(),
                        new Attempt(Attempt.Outcome.SUCCEEDED, 1, clock.millis() - hour, hour, "", "", new byte[0])),
                new Change(
                        cancelled,
                        List.of(cancelled.in(State.CANCELLED, "Cancelled", 0)),
                        Attempt.note(Attempt.Outcome.CANCELLED, clock.millis(), "Cancelled", "")));
        var retention = new Retention(database, clock, () -> Duration.ofDays(7));

        clock.advance(Duration.ofDays(7).minusSeconds(1));
        retention.sweep();
        assertThat(counters.events()).containsEntry(EventStatus.SUCCEEDED, 1L).containsEntry(EventStatus.CANCELLED, 1L);

        clock.advance(Duration.ofSeconds(2));
        retention.sweep();
        assertThat(counters.events().values()).containsOnly(0L);
    }

    @Test
    void aChangeThatBreaksAConstraintIsRefusedAsBadData() {
        append(order("a"));
        Delivery leased = claim(1).get(0).delivery();

        for (List<Delivery> impossible : List.of(List.of(leased.in(State.BLOCKED, "", 0)), List.of(leased, leased))) {
            assertThatThrownBy(() -> settle(new Change(leased, impossible, null)))
                    .isInstanceOfSatisfying(
                            StoreException.class,
                            e -> assertThat(e.isAboutData()).as(e.getMessage()).isTrue());
        }
    }

    private List<UUID> eventsWithAttempts() {
        var all = new Statements(EngineTest.class, "tests.sql").get("events-with-attempts");
        return database.read(sql -> sql.query(all, Params.none(), row -> EventRows.uuid(row, "event")));
    }

    @Test
    void retentionPagesPastMoreSparedEventsThanAPageHolds() {
        append(IntStream.range(0, 1500).mapToObj(i -> order("pending" + i)).toArray(Entry[]::new));
        List<Lease> finished = handOver(
                IntStream.range(0, 1500).mapToObj(i -> order("done" + i)).toArray(Entry[]::new));
        settle(finished.stream().map(Fixtures::success).toArray(Change[]::new));
        clock.advance(Duration.ofDays(8));
        var retention = new Retention(database, clock, () -> Duration.ofDays(7));

        assertThat(List.of(retention.sweep(), retention.sweep(), retention.sweep(), retention.sweep()))
                .containsExactly(true, true, true, false);

        assertThat(count(EventStatus.SUCCEEDED)).isZero();
        assertThat(count(EventStatus.PENDING)).isEqualTo(1500);
    }

    @Test
    void countersStayExactAndSmallHoweverManyTypesThereAre() {
        List<Entry> entries = IntStream.range(0, 3000)
                .mapToObj(i -> unmatched(i + "t".repeat(500)))
                .toList();
        append(order("ordinary"));
        for (List<Entry> group : Lists.partition(entries, 200)) {
            log.append(group, List.of());
            counters.fold();
        }
        Flow many = entries.get(0).stored().flow().withType(Flow.MANY_TYPES);
        Flow ordinary = order("ordinary").stored().flow();

        assertThat(counters.flows()).containsOnly(Map.entry(many, 3000L), Map.entry(ordinary, 1L));
        assertThat(count(EventStatus.UNMATCHED)).isEqualTo(3000);
        assertThat(bytesOfTallies()).isLessThan(1000);

        clock.advance(Duration.ofDays(8));
        var retention = new Retention(database, clock, () -> Duration.ofDays(7));
        while (retention.sweep()) {
            counters.fold();
        }
        new Counters(database).fold(); // Its first fold takes large rows too.
        Entry later = unmatched("later");
        append(later);

        assertThat(counters.flows()).containsOnly(Map.entry(later.stored().flow(), 1L), Map.entry(ordinary, 1L));
    }

    @Test
    void aTallyTooLargeToFetchIsFoldedBeforeItIsRead() {
        Map<String, Long> giant = new HashMap<>();
        Flow flow = unmatched("").stored().flow();
        for (int i = 0; i < 20_000; i++) {
            giant.put(flow.withType(i + "é".repeat(250)).tallyName(), 2L);
        }
        database.write(sql -> {
            Tally.write(sql, Tally.FLOWS, giant);
            return true;
        });
        assertThat(bytesOfTallies()).isGreaterThan(2L * TallyFolder.BYTES_AT_ONCE);

        assertThat(count(EventStatus.UNMATCHED)).isEqualTo(40_000);
        assertThat(bytesOfTallies()).isLessThan(1000);
    }

    @Test
    void typesThatAreTooManyToCountApartAreStillFoundAndCounted() {
        String tail = "t".repeat(500);
        log.append(
                IntStream.range(0, 2400)
                        .mapToObj(i -> unmatched(i % 1200 + tail))
                        .toList(),
                List.of());
        append(order("ordinary"));
        counters.fold();
        assertThat(counters.flows().keySet()).anyMatch(Flow::hasManyTypes);
        var history = new History(database, counters, () -> Rules.NONE);
        var counts = new EventCounts(history);
        Filter exact = Filter.ANY.with(Filter.Field.TYPE, "7" + tail);

        assertThat(history.search(exact, RefRange.of(exact), 10).items()).hasSize(2);
        assertThat(counts.count(exact, Optional.empty())).isEqualTo(new EventCounts.Count(2, null));
        assertThat(groups(counts, EventCounts.By.TYPE, Filter.ANY.with(Filter.Field.TYPE, "119*"))
                        .values())
                .hasSize(11)
                .containsOnly(2L);
        assertThat(groups(counts, EventCounts.By.TYPE, Filter.ANY.with(Filter.Field.STATUS, "unmatched"))
                        .values())
                .hasSize(1200)
                .containsOnly(2L);
        assertThat(counts.sum(EventCounts.By.COLLECTOR, Filter.ANY, Optional.empty())
                        .items())
                .containsExactly(new EventCounts.Group(Map.of("collector", "shop"), 2401));
    }

    @Test
    void aPageOfEventsWithVeryManyDeliveriesIsShortAndTheNextGoesOn() {
        Task[] tasks = IntStream.range(0, 1000)
                .mapToObj(i -> new Task("route" + i, "send", "warehouse", false))
                .toArray(Task[]::new);
        for (int i = 0; i < 25; i++) {
            append(entry(event("e" + i, clock.instant()), UnaryOperator.identity(), tasks));
        }
        var history = new History(database, counters, () -> Rules.NONE);
        Filter fromShop = Filter.ANY.with(Filter.Field.SOURCE, "shop");

        assertThat(history.search(fromShop, RefRange.of(fromShop), 500).items()).hasSizeBetween(1, 10);
        assertThat(groups(new EventCounts(history), EventCounts.By.STATUS, fromShop))
                .containsOnly(Map.entry(Map.of("status", "pending"), 25L));
    }

    private static Map<Map<String, String>, Long> groups(EventCounts counts, EventCounts.By by, Filter filter) {
        Map<Map<String, String>, Long> sums = new HashMap<>();
        Optional<UUID> cursor = Optional.empty();
        do {
            Page<EventCounts.Group> page = counts.sum(by, filter, cursor);
            page.items().forEach(group -> sums.merge(group.filter(), group.count(), Long::sum));
            cursor = Optional.ofNullable(page.next());
        } while (cursor.isPresent());
        return sums;
    }

    private Entry unmatched(String type) {
        Instant now = clock.instant();
        UUID ref = Refs.next(now);
        var event = new Event(
                ref.toString(), type, "shop", "shop", "", 0, now, Map.of(), Map.of(), Body.text(""), null, null, 0);
        return new Entry(
                new StoredEvent(ref, event, Flow.unrouted(Flow.Outcome.UNMATCHED, event), List.of(), null, null),
                true,
                List.of());
    }

    private long bytesOfTallies() {
        return database
                .read(sql -> sql.query(Tally.SQL.get("sizes"), Params.none(), row -> row.getLong("bytes")))
                .stream()
                .mapToLong(bytes -> bytes)
                .sum();
    }

    @Test
    void aRateLimitIsSharedAndNoWindowExceedsIt() {
        Rate rate = Rate.of(400, Duration.ofSeconds(1));
        List<RateLimits> pods = List.of(new RateLimits(database, clock), new RateLimits(database, clock));
        int[] granted = new int[100];
        for (int tick = 0; tick < granted.length; tick++) {
            for (RateLimits pod : pods) {
                granted[tick] += pod.take("warehouse", rate, 1000).calls();
            }
            clock.advance(Duration.ofMillis(20));
        }

        for (int from = 0; from <= 50; from++) {
            assertThat(Arrays.stream(granted, from, from + 50).sum()).isBetween(380, 400);
        }
    }

    static void inParallel(int workers, Consumer<Integer> work) {
        IntStream.range(0, workers)
                .mapToObj(worker ->
                        CompletableFuture.runAsync(() -> work.accept(worker), task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);
    }

    @Test
    void anEventThatIsTooLargeIsLeasedButNotLoaded() {
        append(order("a"));

        Deliveries.Claim claim = deliveries.claim(
                Fixtures.wanted(Deliveries.Pick.NEXT, new Deliveries.Room(10, bytes -> true, 1), LEASE));

        assertThat(claim.leases()).isEmpty();
        assertThat(claim.tooLarge()).extracting(Delivery::state).containsExactly(State.LEASED);
    }

    @Test
    void aSourcesLeasePassesOnWithItsPositionOnlyWhenItHasRunOutOrIsReleased() {
        var leases = new SourceLeases(database, clock);
        SourceLeases.Held first = leases.take("shop").orElseThrow();
        remember(first, 1, "7");
        clock.advance(SourceLeases.LASTS.minusSeconds(1));
        assertThat(leases.renew(first)).isTrue();
        clock.advance(SourceLeases.LASTS.minusSeconds(1));
        assertThat(leases.take("shop")).isEmpty();

        clock.advance(Duration.ofSeconds(1));
        SourceLeases.Held second = leases.take("shop").orElseThrow();
        assertThat(second.position()).isEqualTo("7");
        assertThat(leases.renew(first)).isFalse();
        assertThat(leases.recall(first, List.of("a"))).isEmpty();
        leases.release(first);
        assertThat(leases.take("shop")).isEmpty();

        leases.release(second);
        assertThat(leases.take("shop")).isPresent();
    }

    @Test
    void neitherAFormerHolderNorALateCommitChangesWhatASourceRemembers() {
        var leases = new SourceLeases(database, clock);
        SourceLeases.Held former = leases.take("shop").orElseThrow();
        clock.advance(SourceLeases.LASTS);
        SourceLeases.Held holder = leases.take("shop").orElseThrow();

        remember(holder, 2, "current");
        remember(holder, 1, "late");
        remember(former, 3, "stale");

        assertThat(leases.recall(holder, List.of("a")).orElseThrow())
                .extracting(Remembered::outline)
                .containsExactly("current");
        leases.release(holder);
        assertThat(leases.take("shop").orElseThrow().position()).isEqualTo("current");
    }

    @Test
    void whatASourceRemembersGoesOnceNoPodHasRunItForTheRetention() {
        var leases = new SourceLeases(database, clock);
        Duration retention = Duration.ofDays(7);
        SourceLeases.Held lease = leases.take("shop").orElseThrow();
        remember(lease, 1, "7");
        clock.advance(retention.plusDays(1));

        assertThat(leases.sweep(retention))
                .as("the pods may only just have returned")
                .isFalse();
        assertThat(leases.sweep(retention)).isTrue();
        assertThat(leases.sweep(retention)).isFalse();

        SourceLeases.Held again = leases.take("shop").orElseThrow();
        assertThat(again.position()).isEmpty();
        assertThat(leases.keysAfter(again, "", 10)).contains(List.of());
    }

    private void remember(SourceLeases.Held lease, long step, String version) {
        var checkpoint =
                new Checkpoint(lease.fence(), step, List.of(new Remembered("a", version, new byte[1])), List.of());
        log.append(List.of(), List.of(new EventLog.Position(lease.collector(), "", version, checkpoint)));
    }
}

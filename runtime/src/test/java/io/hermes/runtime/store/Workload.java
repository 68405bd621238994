package io.hermes.runtime.store;

import static io.hermes.runtime.store.Fixtures.SHIP;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.Attempt;
import io.hermes.rules.engine.CancelKey;
import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Circuit;
import io.hermes.rules.engine.Decision;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.DeliveryFilter;
import io.hermes.rules.engine.Engine;
import io.hermes.rules.engine.Input;
import io.hermes.rules.engine.Progress;
import io.hermes.rules.engine.Reads;
import io.hermes.rules.engine.Run;
import io.hermes.rules.engine.State;
import io.hermes.rules.engine.Sweep;
import io.hermes.rules.engine.Task;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.runtime.history.Filter;
import io.hermes.runtime.history.History;
import io.hermes.runtime.history.RefRange;
import io.hermes.runtime.store.sql.Database;
import io.hermes.testkit.ManualClock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Every operation of the store on a few events, and a large backlog that none of them has a reason to read. */
final class Workload {
    static final int BACKLOG = 36_000;

    private static final Task BILL = new Task("orders", "bill", "warehouse", false);
    private static final Duration RETENTION = Duration.ofDays(7);

    // All events here have envelopes, so a successor is looked at and left.
    private static final Handover WANTS_SUCCESSORS = new Handover() {
        @Override
        public UnaryOperator<Delivery> offer() {
            return UnaryOperator.identity();
        }

        @Override
        public OptionalLong offerSuccessor(String executor, long bytes) {
            return OptionalLong.of(0);
        }

        @Override
        public void committed(List<Lease> leased, Set<String> executorsWithWork) {}
    };

    private final ManualClock clock = new ManualClock();
    // The few are older than the backlog, so claims and retention meet them first.
    private final Instant longAgo = clock.instant().minus(RETENTION).minus(Duration.ofHours(1));
    private final Database database;
    private final EventLog log;
    private final Deliveries deliveries;
    private final Counters counters;
    private final Corrections corrections;

    Workload(Database database) {
        this.database = database;
        log = new EventLog(database, clock, Handover.NONE);
        deliveries = new Deliveries(database, clock);
        counters = new Counters(database);
        corrections = new Corrections(database, clock, Handover.NONE, 1 << 20, () -> Rules.NONE);
    }

    /** Stores deliveries in every state, so that each index is large. */
    void addBacklog() {
        long tomorrow = clock.millis() + Duration.ofDays(1).toMillis();
        List<UnaryOperator<Delivery>> states = List.of(
                delivery -> delivery,
                delivery -> delivery.in(State.SCHEDULED, "", tomorrow),
                delivery -> delivery.withOrder(new Delivery.Order(1000, null)),
                delivery -> delivery.in(State.PARKED, "Other", 0));
        List<Entry> entries = new ArrayList<>();
        for (int i = 0; i < BACKLOG; i++) {
            var role = i % 2 == 0 ? CancelKey.Role.HOLDS : CancelKey.Role.CANCELS;
            entries.add(entry(clock.instant(), "busy", states.get(i % states.size()), SHIP)
                    .with(List.of(new CancelKey(SHIP.route(), i, role, 0))));
        }
        log.append(entries, List.of());
        settle(claim(BACKLOG / 8, Duration.ofMinutes(1)).stream()
                .map(lease -> new Change(lease.delivery(), Fixtures.death(lease).after(), failure()))
                .toList());
        List<Entry> waiting = new ArrayList<>();
        for (int i = 0; i < BACKLOG / 4; i++) {
            waiting.add(Fixtures.gathered(UUID.randomUUID().toString(), "key" + i, clock.instant()));
        }
        new EventLog(database, clock, Fixtures.GATHERING).append(waiting, List.of());
        counters.fold();
    }

    /** Leaves the store as it was. */
    void run() {
        deliverPlainEvents();
        deliverAfterAnExpiredLease();
        deliverInOrder();
        deliverInParallel();
        deliverByARun();
        cancelByAnEvent();
        gather();
        shareAnId();
        UUID corrected = correctAParkedEvent();
        new RateLimits(database, clock).take("warehouse", Rate.of(1000, Duration.ofSeconds(1)), 1);
        log.append(List.of(), List.of(new EventLog.Position("files", "a.log", "42")));
        log.position("files", "a.log");
        rememberUnderALease();
        new Retention(database, clock, () -> RETENTION).sweep();
        assertThat(new History(database, counters, () -> Rules.NONE).find(corrected))
                .isEmpty();
        new Retention(database, clock, () -> RETENTION.minusDays(2)).sweep();
        counters.fold();
        counters.events();
        counters.oldestDue("warehouse");
        var oldest = new OldestPending(database);
        // The second time, it also looks up its first answer.
        for (int i = 0; i < 2; i++) {
            oldest.arrivals(Set.of("warehouse"), clock.instant());
        }
    }

    private void rememberUnderALease() {
        var leases = new SourceLeases(database, clock);
        SourceLeases.Held lease = leases.take("watch").orElseThrow();
        var checkpoint = new Checkpoint(lease.fence(), 1, List.of(new Remembered("a", "1", new byte[1])), List.of("b"));
        log.append(List.of(), List.of(new EventLog.Position("watch", "", "1", checkpoint)));
        assertThat(leases.renew(lease)).isTrue();
        assertThat(leases.recall(lease, List.of("a", "b")).orElseThrow()).hasSize(1);
        assertThat(leases.keysAfter(lease, "", 10)).contains(List.of("a"));
        leases.release(lease);
    }

    private void deliverPlainEvents() {
        List<Entry> entries = List.of(few(UnaryOperator.identity(), SHIP), few(UnaryOperator.identity(), SHIP));
        log.append(entries, List.of());
        log.append(entries, List.of());
        assertThat(deliveries.haveReady(List.of("warehouse", "idle"))).containsExactly("warehouse");
        deliveries.waiting(new DeliveryGroup(SHIP, State.READY, ""), new Sweep(Long.MAX_VALUE, false), 2, 1 << 20);
        for (Deliveries.Pick pick : List.of(Deliveries.Pick.NEXT_UNTRIED, Deliveries.Pick.NEWEST_UNTRIED)) {
            // It asks for no room, so the backlog stays as it is.
            deliveries.claim(
                    Fixtures.wanted(pick, new Deliveries.Room(1, bytes -> false, Long.MAX_VALUE), Duration.ZERO));
        }
        List<Lease> leases = claim(2, Duration.ofMinutes(1));
        var reads = new Reads(SHIP, Set.of(Reads.ELEMENTS, "earlier"), 4, 0);
        var batch = new BatchAnswers.Batch(leases.stream().map(Lease::delivery).toList(), List.of(reads, reads));
        deliveries.settle(
                leases.stream().map(Fixtures::success).toList(),
                Map.of(leases.get(0).delivery().fence(), new CallSources(reads, batch, true)),
                Map.of(),
                Handover.NONE);
        corrections.apply(
                List.of(leases.get(0).delivery().event()),
                subject -> new Decision(List.of(), List.of(), List.of(), null, null, true));
    }

    private void deliverAfterAnExpiredLease() {
        log.append(List.of(few(UnaryOperator.identity(), SHIP), few(UnaryOperator.identity(), SHIP)), List.of());
        List<Lease> stale = claim(2, Duration.ZERO);
        assertThat(deliveries.releaseDue(0, 10)).hasSize(2);
        List<Lease> current = claim(2, Duration.ofMinutes(1));
        Delivery first = current.get(0).delivery();
        assertThat(deliveries.renew(List.of(first), first.dueAt())).hasSize(1);
        assertThat(deliveries.renew(List.of(stale.get(0).delivery()), first.dueAt()))
                .isEmpty();
        assertThat(deliveries.unchanged(current)).hasSize(2);
        assertThat(deliveries.held(Map.of(first.fence(), first.event()))).hasSize(1);
        assertThat(settle(stale.stream().map(Fixtures::success).toList())).isEmpty();
        succeed(current);
    }

    private void deliverInOrder() {
        for (int i = 0; i < 2; i++) {
            log.append(List.of(few(delivery -> delivery.withOrder(new Delivery.Order(7, null)), SHIP)), List.of());
        }
        List<UUID> overtaking = List.of(log.append(List.of(few(UnaryOperator.identity(), SHIP)), List.of())
                .get(0)
                .ref());
        corrections.apply(overtaking, subject -> {
            Delivery first = subject.deliveries().get(0);
            Change ahead =
                    Change.of(first, first.withOrder(new Delivery.Order(7, 1L)).in(State.BLOCKED, "", first.dueAt()));
            return new Decision(List.of(ahead), List.of(), List.of(), null, null, false);
        });
        for (int i = 0; i < 3; i++) {
            List<Lease> head = claim(1, Duration.ofMinutes(1));
            var room = new Deliveries.Room(10, bytes -> true, Long.MAX_VALUE);
            assertThat(deliveries
                            .followers(List.of(head.get(0).delivery()), 10, room, (first, others) -> others)
                            .size())
                    .isEqualTo(2 - i);
            succeed(head);
        }
    }

    /** The namesake is younger, so that retention passes the identity on to it. */
    private void shareAnId() {
        String key = UUID.randomUUID().toString();
        Entry first = named(key + "/firing", "a", "", "1");
        log.append(List.of(first, named(key + "/firing", "a", "", "2")), List.of());
        log.append(List.of(named(key + "/firing", "b", "", "1", longAgo.plus(Duration.ofDays(1)))), List.of());
        log.append(List.of(named(key + "/firing", "a", key, "1")), List.of());
        var history = new History(database, counters, () -> Rules.NONE);
        RepeatRows.Repeat repeat = history.repeats(first.ref(), first.event()).get(0);
        assertThat(log.appendRepeat(repeat, named(key, "a", "", "2"))).isTrue();
        history.repeatsNotKept(first.ref());
        corrections.eraseRepeats(database.read(sql -> RepeatRows.withKey(sql, "", Refs.FIRST, Refs.LAST, 1)));
    }

    private Entry named(String id, String type, String key, String body) {
        return named(id, type, key, body, longAgo);
    }

    private static Entry named(String id, String type, String key, String body, Instant at) {
        return Fixtures.entry(
                new Event(id, type, "shop", "shop", key, 0, at, Map.of(), Map.of(), Body.text(body), null, null, 0),
                UnaryOperator.identity());
    }

    private void cancelByAnEvent() {
        long hash = UUID.randomUUID().getLeastSignificantBits();
        Entry holder = few(UnaryOperator.identity(), SHIP)
                .with(List.of(new CancelKey(SHIP.route(), hash, CancelKey.Role.HOLDS, 0)));
        log.append(List.of(holder), List.of());
        assertThat(new History(database, counters, () -> Rules.NONE).cancelKeysOf(holder.ref()))
                .containsExactly(hash);
        log.append(
                List.of(few(UnaryOperator.identity())
                        .with(List.of(new CancelKey(SHIP.route(), hash, CancelKey.Role.CANCELS, 1)))),
                List.of());
        assertThat(deliveries.ofEvents(List.of(holder.ref())))
                .extracting(Delivery::state)
                .containsExactly(State.CANCELLED);
        database.write(sql -> {
            CancelKeyRows.setOwing(
                    sql, List.of(new CancelKeyRows.Canceller(holder.ref(), hash, holder.ref(), SHIP.route())), true);
            return true;
        });
        assertThat(database.<Set<?>>write(sql -> CancelKeyRows.owed(sql, List.of(holder.ref()))))
                .isEmpty();
        assertThat(log.cancelOwed()).isFalse();
    }

    /** Of three events, the first is cancelled, and the others run together. */
    private void gather() {
        var gathering = new EventLog(database, clock, Fixtures.GATHERING);
        var groups = new Groups(database, clock, Fixtures.GATHERING);
        List<Entry> members = Stream.generate(
                        () -> Fixtures.gathered(UUID.randomUUID().toString(), "few", longAgo))
                .limit(3)
                .toList();
        gathering.append(members.subList(0, 1), List.of());
        new Corrections(database, clock, Fixtures.GATHERING, 1 << 20, () -> Rules.NONE)
                .apply(
                        List.of(members.get(0).ref()),
                        subject -> Engine.decide(
                                subject,
                                Fixtures.GATHERING.rules(),
                                Circuit.CLOSED,
                                new Input.Cancel(DeliveryFilter.UNFINISHED, "test"),
                                longAgo.toEpochMilli()));
        members.subList(1, 3).forEach(member -> gathering.append(List.of(member), List.of()));
        assertThat(Groups.firstDue(database, clock.instant())).isPresent();
        groups.noteEdited(Fixtures.GATHERING.rules().rules(), new UUID(-1, -1));
        groups.review();
        List<Lease> leases = Fixtures.claimGathered(deliveries);
        assertThat(leases.get(0).event().earlier()).hasSize(1);
        succeed(leases);
        groups.review();
        assertThat(new History(database, counters, () -> Rules.NONE)
                        .groupsOf(members.get(1).ref()))
                .hasSize(1);
        assertThat(deliveries.ofEvents(List.of(members.get(1).ref()))).isEmpty();
    }

    private void deliverInParallel() {
        log.append(List.of(few(UnaryOperator.identity(), SHIP, BILL)), List.of());
        claim(2, Duration.ofMinutes(1)).forEach(lease -> succeed(List.of(lease)));
    }

    private void deliverByARun() {
        log.append(List.of(few(UnaryOperator.identity(), SHIP)), List.of());
        Lease lease = claim(1, Duration.ofMinutes(1)).get(0);
        var runs = new Runs(database, clock);
        Run run = Run.of(lease.delivery(), new Run.Target("Job", "a", ""), clock.millis(), Duration.ofMinutes(1));
        assertThat(runs.admit(lease.delivery(), run, "{}", 1).orElseThrow().admission())
                .isEqualTo(Run.Admission.NEW);
        runs.started(run.confirmedAs("Pending"), "{}");
        runs.confirm(run.confirmedAs("Running"));
        runs.forget(run); // It has started since, so it stays.
        assertThat(runs.spec(run)).contains("{}");
        assertThat(database.<Optional<Run>>read(sql -> Runs.of(sql, lease.delivery())))
                .contains(run.confirmedAs("Running"));
        assertThat(runs.settle(run, true, Fixtures.success(lease), Reads.NONE, Handover.NONE))
                .isTrue();
        assertThat(runs.abandon(run)).isFalse();
        assertThat(runs.open()).isEmpty();
    }

    private UUID correctAParkedEvent() {
        Entry entry = few(delivery -> delivery.in(State.PARKED, "Rare", 0).with(Progress.of(new byte[5000])), SHIP);
        List<UUID> refs = List.of(log.append(List.of(entry), List.of()).get(0).ref());
        assertThat(deliveries.waiting(new DeliveryGroup(SHIP, State.PARKED, "Rare"), new Sweep(1, false), 10, 1 << 20))
                .hasSize(1);
        lookAt(entry);
        corrections.apply(refs, subject -> {
            assertThat(subject.history().get().attempts()).isEmpty();
            return Fixtures.cancellation(subject, new Decision.Routing(List.of(), List.of()), true);
        });
        var erasures = new Erasures(database);
        erasures.children(refs);
        erasures.rememberOldBatches(refs);
        assertThat(erasures.due(1)).isEmpty();
        erasures.done(refs);

        erasures.failures(refs);
        assertThat(erasures.withId("shop", entry.event().id())).hasSize(1);
        return entry.ref();
    }

    private void lookAt(Entry entry) {
        var history = new History(database, counters, () -> Rules.NONE);
        for (Map<String, String> asked : List.of(
                Map.of("id", entry.event().id()),
                Map.of("key", "rare"),
                Map.of("key", "rare", "contains", "body"),
                Map.of("key", "rare", "executor", "rare"),
                Map.of("repeated", "true"),
                Map.of("type", "rare"),
                Map.of("parent", entry.ref().toString()),
                Map.of("status", "dead", "reason", "Rare"),
                Map.<String, String>of())) {
            Filter filter = Filter.parse(asked, clock.instant());
            history.search(filter, RefRange.of(filter), 1);
            history.search(filter, RefRange.of(filter).oldestFirst(), 1);
        }
        history.attempts(entry.ref(), 10);
        history.lastMessages(entry.deliveries());
        history.headOf(new Delivery.Order(7, null));
    }

    private Entry few(UnaryOperator<Delivery> edit, Task... tasks) {
        return entry(longAgo, "rare", edit, tasks);
    }

    /** An event that has an entry in every index of its table. */
    private static Entry entry(Instant at, String typeAndKey, UnaryOperator<Delivery> edit, Task... tasks) {
        Body body = Body.text("body");
        String id = UUID.randomUUID().toString();
        var event =
                new Event(id, typeAndKey, "shop", "shop", typeAndKey, 0, at, Map.of(), Map.of(), body, body, null, 0);
        Entry plain = Fixtures.entry(event, edit, tasks);
        return new Entry(
                new StoredEvent(plain.ref(), event, plain.stored().flow(), List.of(), Refs.next(at), Refs.next(at)),
                true,
                plain.deliveries());
    }

    private List<Lease> claim(int count, Duration leaseTime) {
        List<Lease> leases = deliveries.claim(Fixtures.wanted(count, leaseTime)).leases();
        assertThat(leases).hasSize(count);
        return leases;
    }

    private void succeed(List<Lease> leases) {
        assertThat(settle(leases.stream().map(Fixtures::success).toList())).hasSameSizeAs(leases);
    }

    private List<Change> settle(List<Change> changes) {
        return deliveries.settle(changes, Map.of(), WANTS_SUCCESSORS);
    }

    private static Attempt failure() {
        return new Attempt(Attempt.Outcome.FAILED, 1, 0, 1, "HTTP 400", "", new byte[0]);
    }
}

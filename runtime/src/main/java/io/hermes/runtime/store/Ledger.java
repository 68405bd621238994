package io.hermes.runtime.store;

import static java.util.Objects.requireNonNull;

import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Decision;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Engine;
import io.hermes.rules.engine.EventStatus;
import io.hermes.rules.engine.Input;
import io.hermes.rules.engine.Note;
import io.hermes.rules.engine.RouteWaits;
import io.hermes.rules.engine.Seat;
import io.hermes.rules.engine.State;
import io.hermes.rules.event.Event;
import io.hermes.runtime.store.sql.Columns;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One transaction's changes to deliveries, with all that they imply for ordering keys and counters. */
final class Ledger {
    private static final Statement LOCK = DeliveryRows.SQL.get("lock");
    private static final Columns<Integer> LOCKS = new Columns<Integer>().number("lock", lock -> lock);
    // Bounds what one transaction takes from PostgreSQL's shared lock table.
    private static final int LOCKS_OF_A_KIND = 256;
    private static final int GROUP_LOCKS = 16 * LOCKS_OF_A_KIND;

    /** What a transaction did, to be passed on once it has committed. */
    record Effects(List<Change> applied, List<Delivery> leased, Set<String> executorsWithWork) {
        static Effects none() {
            return new Effects(new ArrayList<>(), new ArrayList<>(), new HashSet<>());
        }

        void announce(Handover handover, Function<UUID, @Nullable Event> events) {
            handover.committed(
                    leased.stream()
                            .map(delivery -> new Lease(delivery, requireNonNull(events.apply(delivery.event()))))
                            .toList(),
                    executorsWithWork);
        }
    }

    private final Sql sql;
    private final long now;
    private final UnaryOperator<Delivery> offer;
    private final @Nullable Successors successors;
    private final Tally tally = new Tally();
    private final Set<Seat.Id> changedMembers = new HashSet<>();
    private final Effects effects = Effects.none();

    Ledger(Sql sql, long now, UnaryOperator<Delivery> offer) {
        this(sql, now, offer, null);
    }

    /** With {@code successors}, it {@linkplain Sql#assume assumes} that every fence holds, and so can wait for no answer. */
    Ledger(Sql sql, long now, UnaryOperator<Delivery> offer, @Nullable Successors successors) {
        this.successors = successors;
        this.sql = sql;
        this.now = now;
        this.offer = offer;
    }

    Tally tally() {
        return tally;
    }

    /** Adds the deliveries of events that were stored in this transaction. */
    Effects open(List<Delivery> deliveries, List<Note> notes) {
        lock(OrderingQueues.of(deliveries), Set.of());
        List<Delivery> placed = Bundles.insert(sql, place(deliveries));
        insert(placed);
        AttemptRows.insert(sql, List.of(), notes);
        recount(List.of(), placed);
        tally.write(sql);
        return effects;
    }

    /** Applies the changes whose fences hold. */
    Effects apply(List<Change> changes) {
        apply(changes, List.of(), List.of(), false);
        GroupRows.noteChanged(sql, changedMembers);
        return effects;
    }

    /** The same for what groups have decided themselves, which is news to them only for a seat that must find its place. */
    Effects applyForGroups(List<Change> changes) {
        apply(changes, List.of(), List.of(), true);
        GroupRows.noteChanged(sql, Seat.leftJoining(changes));
        return effects;
    }

    /** The members whose groups must be told of a {@linkplain #correct correction}. */
    Set<Seat.Id> changedMembers() {
        return changedMembers;
    }

    /** Keeps others from opening a group for these keys. */
    static void lockGroupKeys(Sql sql, Set<UUID> keys) {
        Set<Integer> locks = new TreeSet<>();
        keys.forEach(key -> locks.add(GROUP_LOCKS + Math.floorMod(key.hashCode(), LOCKS_OF_A_KIND)));
        sql.write(LOCK, LOCKS.of(locks));
    }

    /** Carries out what a person asked for, which may add deliveries to stored events and move them between queues. */
    Effects correct(List<Decision> decisions) {
        return apply(
                decisions.stream()
                        .flatMap(decision -> decision.changes().stream())
                        .toList(),
                decisions.stream()
                        .flatMap(decision -> decision.added().stream())
                        .toList(),
                decisions.stream()
                        .flatMap(decision -> decision.notes().stream())
                        .toList(),
                true);
    }

    private Effects apply(List<Change> changes, List<Delivery> added, List<Note> notes, boolean mayOvertake) {
        List<Delivery> touched = Stream.of(
                        changes.stream().map(Change::before),
                        changes.stream().flatMap(c -> c.after().stream()),
                        added.stream())
                .flatMap(stream -> stream)
                .toList();
        return apply(changes, added, notes, mayOvertake, OrderingQueues.of(touched));
    }

    private Effects apply(
            List<Change> changes, List<Delivery> added, List<Note> notes, boolean mayOvertake, Set<Long> queues) {
        List<Delivery> before = changes.stream().map(Change::before).toList();
        Set<UUID> shared = Stream.concat(before.stream(), added.stream())
                .filter(delivery -> delivery.origin().shared())
                .map(Delivery::event)
                .collect(Collectors.toSet());

        lock(queues, shared);

        Set<Long> held = successors == null ? Removal.ofHeld(sql, before) : Removal.ofAll(sql, before);
        List<Delivery> siblings = DeliveryRows.ofEvents(sql, shared);
        List<Delivery> removed = new ArrayList<>(siblings);
        List<Delivery> following = new ArrayList<>(added);
        List<Change> late = new ArrayList<>();
        for (Change change : changes) {
            if (held.remove(change.before().fence())) {
                effects.applied().add(change);
                tally.add(change.before(), -1);
                removed.add(change.before());
                following.addAll(change.after());

            } else {
                late.add(change);
            }
        }
        AttemptRows.insert(sql, effects.applied(), notes);
        AttemptRows.insertLate(sql, late);
        changedMembers.addAll(Seat.newsToGroups(effects.applied(), added));
        if (mayOvertake) {
            for (Delivery overtaken : OrderingQueues.blockOvertaken(sql, following)) {
                tally.add(overtaken, -1);
                tally.add(overtaken.in(State.BLOCKED, "", overtaken.dueAt()), 1);
            }
        }
        List<Delivery> remaining = place(following);
        insert(remaining);
        remaining.addAll(siblings);
        recount(removed, remaining);
        if (successors == null) {
            effects.executorsWithWork()
                    .addAll(OrderingQueues.promote(sql, queues, now).get());
        } else {
            successors.promote(sql, changes, queues, now);
        }
        tally.write(sql);
        if (!shared.isEmpty()) {
            endWaits(remaining);
        }
        return effects;
    }

    /** Has the engine look at the deliveries that come after other routes. The list holds all the rows of their events, which are locked. */
    private void endWaits(List<Delivery> rows) {
        Set<UUID> waiting =
                rows.stream().filter(RouteWaits::waits).map(Delivery::event).collect(Collectors.toSet());
        List<Change> changes = new ArrayList<>();
        rows.stream()
                .filter(row -> waiting.contains(row.event()))
                .collect(Collectors.groupingBy(Delivery::event))
                .forEach((event, all) -> {
                    List<Delivery> read = new ArrayList<>(DeliveryRows.withProgress(
                            sql, all.stream().filter(RouteWaits::waits).toList()));
                    all.stream().filter(row -> !RouteWaits.waits(row)).forEach(read::add);
                    changes.addAll(Engine.decide(event, read, Input.OTHERS_CHANGED, now)
                            .changes());
                });
        if (!changes.isEmpty()) {
            // One that is let go keeps its place, so its queue need not be locked out of order.
            Set<Long> left = OrderingQueues.of(changes.stream()
                    .flatMap(change -> change.after().stream())
                    .filter(after -> !after.state().isPending())
                    .toList());
            var next = new Ledger(sql, now, UnaryOperator.identity());
            effects.executorsWithWork()
                    .addAll(next.apply(changes, List.of(), List.of(), false, left)
                            .executorsWithWork());
            GroupRows.noteChanged(sql, next.changedMembers);
        }
    }

    /** Takes the locks that any change to these deliveries needs. */
    void lockAll(List<Delivery> deliveries) {
        lock(
                OrderingQueues.of(deliveries),
                deliveries.stream()
                        .filter(delivery -> delivery.origin().shared())
                        .map(Delivery::event)
                        .collect(Collectors.toSet()));
    }

    /** An event's status is judged from all its rows, so those with several are locked too. */
    private void lock(Set<Long> queues, Set<UUID> events) {
        Set<Integer> locks = new TreeSet<>();
        queues.forEach(queue -> locks.add(Math.floorMod(queue, LOCKS_OF_A_KIND)));
        events.forEach(event -> locks.add(LOCKS_OF_A_KIND + Math.floorMod(event.hashCode(), LOCKS_OF_A_KIND)));
        sql.write(LOCK, LOCKS.of(locks));
    }

    /** Puts new deliveries in their queues, leases those that can start at once, and counts them. */
    private List<Delivery> place(List<Delivery> deliveries) {
        List<Delivery> placed = new ArrayList<>(deliveries.size());
        for (Delivery joined : OrderingQueues.join(sql, deliveries, now)) {
            // The other members of a group are read with a claim.
            Delivery offered =
                    joined.state() == State.READY && !joined.origin().gathered() ? offer.apply(joined) : joined;
            // By its fence, the owner of the call finds it again.
            Delivery delivery = offered.awaitsCall() ? offered : DeliveryRows.withNewFence(offered);
            tally.add(delivery, 1);
            placed.add(delivery);
        }
        return placed;
    }

    private void insert(List<Delivery> deliveries) {
        for (Delivery delivery : deliveries) {
            if (delivery.state() == State.LEASED) {
                effects.leased().add(delivery);
            } else if (delivery.state() == State.READY) {
                effects.executorsWithWork().add(delivery.executor());
            }
        }
        DeliveryRows.insert(
                sql,
                deliveries.stream()
                        .filter(delivery -> delivery.bundle() == null)
                        .toList());
    }

    /** Both lists hold all the rows of the events that they mention. */
    private void recount(List<Delivery> before, List<Delivery> after) {
        EventStatus.byEvent(before).values().forEach(status -> tally.add(status, -1));
        EventStatus.byEvent(after).values().forEach(status -> tally.add(status, 1));
    }
}

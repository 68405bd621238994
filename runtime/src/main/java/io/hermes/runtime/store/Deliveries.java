package io.hermes.runtime.store;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Note;
import io.hermes.rules.engine.Progress;
import io.hermes.rules.engine.Seat;
import io.hermes.rules.engine.State;
import io.hermes.rules.engine.Sweep;
import io.hermes.rules.engine.Task;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.runtime.store.sql.Columns;
import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Dialect;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Claims, renews and settles deliveries, for executors' lanes and for pull queues. */
public final class Deliveries {
    private static final Statement READY = DeliveryRows.SQL.get("ready");
    private static final Statement NEWEST_UNTRIED = DeliveryRows.SQL.get("newest-untried");
    private static final Statement LEASE = DeliveryRows.SQL.get("lease");
    private static final Statement DELETE_BUNDLED = DeliveryRows.SQL.get("delete-bundled");
    private static final Statement RENEW = DeliveryRows.SQL.get("renew");
    private static final Statement RENEW_CANCELLED = DeliveryRows.SQL.get("renew-cancelled");
    private static final Statement RELEASE_DUE = DeliveryRows.SQL.get("release-due");
    private static final Statement HAVE_READY = DeliveryRows.SQL.get("have-ready");
    private static final Statement READY_OF_TASK = DeliveryRows.SQL.get("ready-of-task");
    private static final Statement PARKED_OF_TASK = DeliveryRows.SQL.get("parked-of-task");
    private static final Columns<String> EXECUTORS = new Columns<String>().text("executor", name -> name);

    private static final int MOST_ASSUMED = 32;

    // A row keeps its key when it is leased.
    private static final Columns<Delivery> LEASED =
            DeliveryRows.<Delivery>key(delivery -> delivery).number("until", Delivery::dueAt);

    /** A point in the order in which deliveries start: by priority, then by when they were due. */
    public record Mark(long priority, long dueAt) {
        public static final Mark HEAD = new Mark(Long.MAX_VALUE, 0);
    }

    /** Which ready deliveries a claim takes. */
    public enum Pick {
        NEXT,
        NEXT_UNTRIED,
        NEWEST_UNTRIED
    }

    /**
     * How much a claim may take.
     *
     * @param fits is asked for each delivery's size before anything of it is loaded
     * @param largest a delivery that takes more is leased, but its event is not loaded
     */
    public record Room(int count, LongPredicate fits, long largest) {}

    /** Asks for an executor's deliveries from a mark on. */
    public record Wanted(String executor, Pick pick, Mark from, Room room, Duration leaseTime) {}

    /** What a claim got, where it ended, and whether it left nothing behind. */
    public record Claim(List<Lease> leases, List<Delivery> tooLarge, Mark end, boolean exhausted) {}

    private final Database database;
    private final Clock clock;
    private final BooleanSupplier eventsCancel;

    public Deliveries(Database database, Clock clock) {
        this(database, clock, () -> true);
    }

    /** {@code eventsCancel} tells whether any route has {@code cancelOn}. Without one, a query is saved. */
    public Deliveries(Database database, Clock clock, BooleanSupplier eventsCancel) {
        this.eventsCancel = eventsCancel;
        this.database = database;
        this.clock = clock;
    }

    /** Leases ready deliveries that nobody else is claiming, to be run and settled by this process. */
    public Claim claim(Wanted wanted) {
        return claim(wanted, Bundles::insert);
    }

    /** The same for a consumer, who may take each delivery's fence to any process. */
    public Claim claimSingly(Wanted wanted) {
        return claim(wanted, (sql, leased) -> leased);
    }

    private Claim claim(Wanted wanted, BiFunction<Sql, List<Delivery>, List<Delivery>> bundle) {
        Room room = wanted.room();
        return database.transaction(Database.Purpose.DELIVERY, sql -> {
            List<Delivery> found = sql.query(
                    wanted.pick() == Pick.NEWEST_UNTRIED ? NEWEST_UNTRIED : READY,
                    Params.of("executor", wanted.executor())
                            .and("rank", -wanted.from().priority())
                            .and("due_at", wanted.from().dueAt())
                            .and("untried_only", wanted.pick() == Pick.NEXT_UNTRIED)
                            .and("count", room.count()),
                    DeliveryRows::read);
            List<Delivery> ready =
                    found.stream().filter(notCalledOff(sql, found)).toList();
            var sizes = new ClaimSizes(sql, ready);
            List<Delivery> taken = ready.stream()
                    .takeWhile(delivery -> {
                        long bytes = delivery.size() > room.largest()
                                ? delivery.progress().size()
                                : sizes.of(delivery);
                        return bytes == 0 || room.fits().test(bytes);
                    })
                    .toList();
            long until = clock.millis() + wanted.leaseTime().toMillis();
            List<Delivery> leased = bundle.apply(
                    sql,
                    DeliveryRows.withProgress(sql, taken).stream()
                            .map(delivery ->
                                    DeliveryRows.withNewFence(delivery.in(State.LEASED, delivery.reason(), until)))
                            .toList());
            sql.write(
                    LEASE,
                    LEASED.of(leased.stream()
                            .filter(delivery -> delivery.bundle() == null)
                            .toList()));
            sql.write(
                    DELETE_BUNDLED,
                    DeliveryRows.KEY.of(leased.stream()
                            .filter(delivery -> delivery.bundle() != null)
                            .toList()));
            Delivery last =
                    taken.isEmpty() || wanted.pick() == Pick.NEWEST_UNTRIED ? null : taken.get(taken.size() - 1);
            return new Claim(
                    withEvents(
                            sql,
                            leased.stream()
                                    .filter(delivery -> delivery.size() <= room.largest())
                                    .toList(),
                            sizes::of),
                    leased.stream()
                            .filter(delivery -> delivery.size() > room.largest())
                            .toList(),
                    last == null ? wanted.from() : new Mark(last.origin().priority(), last.dueAt()),
                    taken.size() == ready.size() && ready.size() < room.count());
        });
    }

    /** Tells which of these may start. One event can cancel more than its transaction holds, and the rest wait for that. */
    private Predicate<Delivery> notCalledOff(Sql sql, List<Delivery> deliveries) {
        Set<Seat.Id> owed = eventsCancel.getAsBoolean()
                ? CancelKeyRows.owed(
                        sql, deliveries.stream().map(Delivery::event).collect(Collectors.toSet()))
                : Set.of();
        return delivery -> owed.isEmpty() || !owed.contains(Seat.Id.of(delivery));
    }

    /**
     * Reads what is to go in one call with these leased heads of ordering queues, by the heads' fences. It changes nothing.
     *
     * @param each the most to look at in one queue
     * @param choose picks from the first other deliveries of a head's queue
     */
    public ListMultimap<Long, Lease> followers(
            List<Delivery> heads, int each, Room room, BiFunction<Delivery, List<Delivery>, List<Delivery>> choose) {
        return database.transaction(Database.Purpose.DELIVERY, sql -> {
            // Of several heads in one queue, none has followers.
            Map<Long, Delivery> byQueue = new LinkedHashMap<>();
            heads.forEach(
                    head -> byQueue.putIfAbsent(requireNonNull(head.order()).queue(), head));
            List<Delivery> chosen = new ArrayList<>();
            Multimaps.asMap(OrderingQueues.others(sql, List.copyOf(byQueue.values()), each, room.count()))
                    .forEach(
                            (queue, others) -> chosen.addAll(choose.apply(requireNonNull(byQueue.get(queue)), others)));
            var sizes = new ClaimSizes(sql, chosen);
            List<Delivery> taken = chosen.stream()
                    .takeWhile(notCalledOff(sql, chosen))
                    .takeWhile(
                            next -> next.size() <= room.largest() && room.fits().test(sizes.of(next)))
                    .toList();
            return Multimaps.index(
                    withEvents(sql, taken, sizes::of),
                    lease -> requireNonNull(byQueue.get(
                                    requireNonNull(lease.delivery().order()).queue()))
                            .fence());
        });
    }

    /** Finds the deliveries, named by fence and event, that are still held under those fences, or were cancelled while they were. */
    public List<Delivery> held(Map<Long, UUID> eventsByFence) {
        return ofEvents(Set.copyOf(eventsByFence.values())).stream()
                .map(delivery -> delivery.awaitsCall() ? asLeased(delivery) : delivery)
                .filter(delivery -> eventsByFence.containsKey(delivery.fence()))
                .toList();
    }

    /** Only the attempt will be recorded, so large steps need not be read. */
    private static Delivery asLeased(Delivery cancelled) {
        Delivery leased = cancelled.twin().in(State.LEASED, "", cancelled.dueAt());
        return leased.progress().isUnread() ? leased.with(Progress.START) : leased;
    }

    /** The fences of those leases that still hold, and from whose envelopes nothing has been erased since they were read. */
    public Set<Long> unchanged(List<Lease> leases) {
        return database.transaction(Database.Purpose.DELIVERY, sql -> {
            List<Delivery> stored = DeliveryRows.ofEvents(sql, eventsOf(leases.stream()));
            Set<Long> fences = stored.stream()
                    .filter(notCalledOff(sql, stored))
                    .map(Delivery::fence)
                    .collect(Collectors.toCollection(HashSet::new));
            Map<UUID, Integer> sizes = Envelopes.sizes(
                    sql, eventsOf(leases.stream().filter(lease -> lease.event().envelope() != null)));
            for (Lease lease : leases) {
                Body envelope = lease.event().envelope();
                if (envelope != null
                        && envelope.bytes().length
                                != sizes.getOrDefault(lease.delivery().event(), -1)) {
                    fences.remove(lease.delivery().fence());
                }
            }
            return fences;
        });
    }

    /** Whether an element of this event's envelope may have been erased since. */
    public boolean mayHaveLostSiblings(Event event, Instant since) {
        return new Erasures(database).anySince(since, event.receivedAt());
    }

    private static Set<UUID> eventsOf(Stream<Lease> leases) {
        return leases.map(lease -> lease.delivery().event()).collect(Collectors.toSet());
    }

    /** Reads all of these deliveries, with their events. One that has changed since may be left out. */
    public List<Lease> load(List<Delivery> deliveries) {
        return database.transaction(
                Database.Purpose.DELIVERY,
                sql -> withEvents(sql, DeliveryRows.withProgress(sql, deliveries), Delivery::size));
    }

    /** The first deliveries that fit these bytes together, and at least one. */
    public static List<Delivery> firstWithin(List<Delivery> deliveries, ToLongFunction<Delivery> size, long bytes) {
        int count = 0;
        for (long sum = 0; count < deliveries.size(); count++) {
            sum += size.applyAsLong(deliveries.get(count));
            if (sum > bytes && count > 0) {
                break;
            }
        }
        return deliveries.subList(0, count);
    }

    private static List<Lease> withEvents(Sql sql, List<Delivery> deliveries, ToLongFunction<Delivery> size) {
        Map<UUID, Event> events = new HashMap<>();
        EventRows.read(sql, deliveries.stream().map(Delivery::event).distinct().toList())
                .forEach(stored -> events.put(stored.ref(), stored.event()));
        Map<Seat.Id, List<Event>> earlier = GroupMembers.earlier(sql, deliveries);
        return deliveries.stream()
                .map(delivery -> {
                    Event event = requireNonNull(events.get(delivery.event()));
                    return new Lease(
                            delivery,
                            delivery.origin().gathered()
                                    ? event.after(earlier.getOrDefault(Seat.Id.of(delivery), List.of()))
                                    : event,
                            size.applyAsLong(delivery));
                })
                .toList();
    }

    /** Extends leases, also of calls whose deliveries have been cancelled, and returns the fences that still held. */
    public Set<Long> renew(Collection<Delivery> leased, long until) {
        List<Delivery> sorted = leased.stream().sorted(DeliveryRows.LOCK_ORDER).toList();
        return database.transaction(Database.Purpose.LEASES, sql -> {
            Bundles.unpack(sql, sorted);
            Set<Long> held = new HashSet<>(
                    sql.query(RENEW, DeliveryRows.KEY.of(sorted).and("until", until), row -> row.getLong(1)));
            List<Delivery> twins = sorted.stream()
                    .filter(delivery -> !held.contains(delivery.fence()))
                    .map(Delivery::twin)
                    .toList();
            held.addAll(sql.query(
                    RENEW_CANCELLED,
                    DeliveryRows.KEY.of(twins).and("until", until),
                    row -> Delivery.twinOf(row.getLong(1))));
            return held;
        });
    }

    /**
     * Applies the changes whose fences hold, and returns those. What follows from one whose event is given may be handed
     * over.
     */
    public List<Change> settle(List<Change> changes, Map<UUID, Event> events, Handover handover) {
        return settle(changes, Map.of(), events, handover);
    }

    /** The same, where the changes with these fences have answers that may quote other events. */
    public List<Change> settle(
            List<Change> changes, Map<Long, CallSources> sources, Map<UUID, Event> events, Handover handover) {
        BiFunction<Sql, @Nullable Successors, Ledger.Effects> work = (sql, successors) -> {
            UnaryOperator<Delivery> offer = handover.offer();
            Predicate<Delivery> mayStart = notCalledOff(
                    sql,
                    changes.stream()
                            .flatMap(change -> change.after().stream())
                            .filter(next -> next.state() == State.READY)
                            .toList());
            return new Ledger(
                            sql,
                            clock.millis(),
                            next -> events.containsKey(next.event()) && mayStart.test(next) ? offer.apply(next) : next,
                            successors)
                    .apply(CallSources.remember(sql, changes, sources));
        };
        var successors = new Successors(handover);
        Optional<Ledger.Effects> quick = sources.isEmpty() && isWorthAssuming(changes)
                ? database.attempt(Database.Purpose.DELIVERY, sql -> work.apply(sql, successors))
                : Optional.empty();
        Ledger.Effects effects =
                quick.orElseGet(() -> database.transaction(Database.Purpose.DELIVERY, sql -> work.apply(sql, null)));
        effects.announce(handover, events::get);
        if (quick.isPresent()) {
            successors.announce();
        }
        return effects.applied();
    }

    /** Whether something waits for these changes, and they are so few that round trips count for more than work. */
    private boolean isWorthAssuming(List<Change> changes) {
        return database.dialect() == Dialect.POSTGRES
                && changes.size() <= MOST_ASSUMED
                && changes.stream()
                        .anyMatch(change ->
                                !change.after().isEmpty() || change.before().order() != null);
    }

    /** Makes ready up to {@code count} deliveries whose delay or lease ended after {@code since}; gives their executors. */
    public List<String> releaseDue(long since, int count) {
        return database.transaction(Database.Purpose.DELIVERY, sql -> {
            long now = clock.millis();
            Bundles.unpackDue(sql, since, now);
            return sql.query(
                    RELEASE_DUE,
                    Params.of("since", since).and("now", now).and("count", count),
                    row -> row.getString(1));
        });
    }

    /** Those of these executors that have a ready delivery. */
    public List<String> haveReady(Collection<String> executors) {
        return database.transaction(
                Database.Purpose.DELIVERY,
                sql -> sql.query(HAVE_READY, EXECUTORS.of(executors), row -> row.getString(1)));
    }

    /** Up to {@code count} ready or parked deliveries of a group, with about {@code bytes} of steps at most. */
    public List<Delivery> waiting(DeliveryGroup group, Sweep sweep, int count, long bytes) {
        Task task = group.task();
        Params params = Params.of("executor", task.executor())
                .and("route", task.route())
                .and("action", task.action())
                .and("fallback", task.fallback())
                .and("reason", group.reason())
                .and("before", sweep.dueBefore())
                .and("retries_only", sweep.retriesOnly())
                .and("count", count);
        return database.write(sql -> {
            List<Delivery> found = sql.query(
                    group.state() == State.PARKED ? PARKED_OF_TASK : READY_OF_TASK, params, DeliveryRows::read);
            return DeliveryRows.withProgress(
                    sql, firstWithin(found, delivery -> delivery.progress().size(), bytes));
        });
    }

    /** The deliveries of these events that have not succeeded. Large steps are left unread. */
    public List<Delivery> ofEvents(Collection<UUID> events) {
        return database.transaction(Database.Purpose.DELIVERY, sql -> DeliveryRows.ofEvents(sql, events));
    }

    /** What has become of an event's actions, with the answers that were kept. */
    public List<Note> past(UUID event) {
        return database.read(sql -> Corrections.past(sql, event));
    }

    /** The flows of those of these events that are stored. */
    public Map<UUID, Flow> flows(Collection<UUID> events) {
        return database.transaction(
                Database.Purpose.DELIVERY,
                sql -> Maps.transformValues(EventRows.standings(sql, events), EventRows.Standing::flow));
    }
}

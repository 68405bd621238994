package io.hermes.runtime.store;

import static java.util.Objects.requireNonNull;

import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.State;
import io.hermes.rules.engine.Task;
import io.hermes.rules.event.Event;
import io.hermes.runtime.store.sql.Columns;
import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** Claims, renews and settles deliveries, for executors' lanes and for pull queues. */
public final class Deliveries {
    private static final Statement READY = DeliveryRows.SQL.get("ready");
    private static final Statement LEASE = DeliveryRows.SQL.get("lease");
    private static final Statement DELETE_BUNDLED = DeliveryRows.SQL.get("delete-bundled");
    private static final Statement RENEW = DeliveryRows.SQL.get("renew");
    private static final Statement RELEASE_DUE = DeliveryRows.SQL.get("release-due");
    private static final Statement HAVE_READY = DeliveryRows.SQL.get("have-ready");
    private static final Statement READY_OF_TASK = DeliveryRows.SQL.get("ready-of-task");
    private static final Statement PARKED_OF_TASK = DeliveryRows.SQL.get("parked-of-task");
    private static final Columns<String> EXECUTORS = new Columns<String>().text("executor", name -> name);

    // A row keeps its key when it is leased.
    private static final Columns<Delivery> LEASED =
            DeliveryRows.<Delivery>key(delivery -> delivery).number("until", Delivery::dueAt);

    /** A point in the order in which deliveries start: by priority, then by when they were due. */
    public record Mark(long priority, long dueAt) {
        public static final Mark HEAD = new Mark(Long.MAX_VALUE, 0);
    }

    /** Asks for up to {@code count} deliveries from a mark on. The first is given even if it exceeds {@code bytes}. */
    public record Wanted(String executor, int count, long bytes, Mark from) {}

    /** What a claim got, where it ended, and whether it left nothing behind. */
    public record Claim(List<Lease> leases, Mark end, boolean exhausted) {}

    private final Database database;
    private final Clock clock;

    public Deliveries(Database database, Clock clock) {
        this.database = database;
        this.clock = clock;
    }

    /** Leases ready deliveries that nobody else is claiming, to be run and settled by this process. */
    public Claim claim(Wanted wanted, Duration leaseTime) {
        return claim(wanted, leaseTime, Bundles::insert);
    }

    /** The same for a consumer, who may take each delivery's fence to any process. */
    public Claim claimSingly(Wanted wanted, Duration leaseTime) {
        return claim(wanted, leaseTime, (sql, leased) -> leased);
    }

    private Claim claim(Wanted wanted, Duration leaseTime, BiFunction<Sql, List<Delivery>, List<Delivery>> bundle) {
        return database.transaction(Database.Purpose.DELIVERY, sql -> {
            List<Delivery> ready = sql.query(
                    READY,
                    Params.of("executor", wanted.executor())
                            .and("rank", -wanted.from().priority())
                            .and("due_at", wanted.from().dueAt())
                            .and("count", wanted.count()),
                    DeliveryRows::read);
            long until = clock.millis() + leaseTime.toMillis();
            List<Delivery> taken = new ArrayList<>(ready.size());
            Mark end = wanted.from();
            long bytes = 0;
            for (Delivery delivery : ready) {
                bytes += delivery.origin().size();
                if (bytes > wanted.bytes() && !taken.isEmpty()) {
                    break;
                }
                taken.add(delivery.in(State.LEASED, delivery.reason(), until).withNewFence());
                end = new Mark(delivery.origin().priority(), delivery.dueAt());
            }
            List<Delivery> leased = bundle.apply(sql, taken);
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
            List<Lease> leases = withEvents(sql, leased);
            return new Claim(leases, end, taken.size() == ready.size() && ready.size() < wanted.count());
        });
    }

    /** Finds the deliveries, named by fence and event, that are still held under those fences. */
    public List<Lease> held(Map<Long, UUID> eventsByFence) {
        return database.transaction(
                Database.Purpose.DELIVERY,
                sql -> withEvents(
                        sql,
                        DeliveryRows.ofEvents(sql, Set.copyOf(eventsByFence.values())).stream()
                                .filter(delivery -> eventsByFence.containsKey(delivery.fence()))
                                .toList()));
    }

    private static List<Lease> withEvents(Sql sql, List<Delivery> deliveries) {
        Map<UUID, Event> events = new HashMap<>();
        EventRows.read(sql, deliveries.stream().map(Delivery::event).distinct().toList())
                .forEach(stored -> events.put(stored.ref(), stored.event()));
        return deliveries.stream()
                .map(delivery -> new Lease(delivery, requireNonNull(events.get(delivery.event()))))
                .toList();
    }

    /** Extends leases, and returns the fences that still held. */
    public Set<Long> renew(Collection<Delivery> leased, long until) {
        List<Delivery> sorted = leased.stream().sorted(DeliveryRows.LOCK_ORDER).toList();
        return database.transaction(Database.Purpose.LEASES, sql -> {
            Bundles.unpack(sql, sorted);
            return Set.copyOf(sql.query(RENEW, DeliveryRows.KEY.of(sorted).and("until", until), row -> row.getLong(1)));
        });
    }

    /**
     * Applies the changes whose fences hold, and returns those. What follows from one whose event is given may be handed
     * over.
     */
    public List<Change> settle(List<Change> changes, Map<UUID, Event> events, Handover handover) {
        Ledger.Effects effects = database.transaction(Database.Purpose.DELIVERY, sql -> {
            UnaryOperator<Delivery> offer = handover.offer();
            return new Ledger(sql, clock.millis(), next -> events.containsKey(next.event()) ? offer.apply(next) : next)
                    .apply(changes, List.of());
        });
        effects.announce(handover, events::get);
        return effects.applied();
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

    /** Some ready or parked deliveries of a group; of the parked, only those parked before the given time. */
    public List<Delivery> some(DeliveryGroup group, long parkedBefore, int count) {
        Task task = group.task();
        Params params = Params.of("executor", task.executor())
                .and("route", task.route())
                .and("action", task.action())
                .and("fallback", task.fallback())
                .and("reason", group.reason())
                .and("before", parkedBefore)
                .and("count", count);
        return database.write(sql ->
                sql.query(group.state() == State.PARKED ? PARKED_OF_TASK : READY_OF_TASK, params, DeliveryRows::read));
    }

    /** The deliveries of these events that have not succeeded. */
    public List<Delivery> ofEvents(Collection<UUID> events) {
        return database.transaction(Database.Purpose.DELIVERY, sql -> DeliveryRows.ofEvents(sql, events));
    }
}

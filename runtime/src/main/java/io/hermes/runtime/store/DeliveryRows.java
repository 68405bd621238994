package io.hermes.runtime.store;

import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Progress;
import io.hermes.rules.engine.State;
import io.hermes.rules.engine.Task;
import io.hermes.runtime.store.sql.Columns;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.Statements;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Deliveries, to rows and back. */
public final class DeliveryRows {
    static final Statements SQL = new Statements(DeliveryRows.class, "deliveries.sql");

    private static final Statement INSERT = SQL.get("insert");
    private static final Statement ASSUME_HELD = SQL.get("assume-held");
    private static final Statement DELETE = SQL.get("delete");
    private static final Statement OF_EVENTS = SQL.get("of-events");
    private static final Statement STEPS = SQL.get("steps");

    /**
     * Is added to the revision and the origin's time of a delivery that runs for a group. The first release would run it
     * without the other members, but leaves alone what newer rules have planned lately, which this always seems to be.
     */
    private static final long GATHERED = 1L << 61;

    /** Rows are locked in this order, so that two writers do not deadlock. */
    static final Comparator<Delivery> LOCK_ORDER = Comparator.comparing(Delivery::event)
            .thenComparing(delivery -> delivery.task().route())
            .thenComparing(delivery -> delivery.task().action());

    static final Columns<Delivery> KEY = key(delivery -> delivery);

    static final Columns<Delivery> COLUMNS = DeliveryRows.<Delivery>key(delivery -> delivery)
            .number("due_at", Delivery::dueAt)
            .number("origin_at", delivery -> delivery.origin().at() + mark(delivery))
            .number("revision", delivery -> delivery.origin().revision() + mark(delivery))
            .number("size", delivery -> delivery.origin().size())
            .number("rank", delivery -> -delivery.origin().priority())
            .optionalNumber(
                    "line",
                    delivery ->
                            delivery.order() == null ? null : delivery.order().queue())
            .optionalNumber("place", Delivery::place)
            .number("attempts", delivery -> delivery.tries().attempts())
            .number("failures", delivery -> delivery.tries().failures())
            .number("replay", delivery -> delivery.tries().replay())
            .flag("fallback", delivery -> delivery.task().fallback())
            .flag("shared", delivery -> delivery.origin().shared())
            .text("state", delivery -> delivery.state().stored())
            .text("executor", Delivery::executor)
            .text("reason", Delivery::reason)
            .bytes("steps", delivery -> delivery.progress().stored());

    private DeliveryRows() {}

    private static long mark(Delivery delivery) {
        return delivery.origin().gathered() ? GATHERED : 0;
    }

    /** The columns that name a delivery and its owner. */
    static <T> Columns<T> key(Function<T, Delivery> delivery) {
        return new Columns<T>()
                .uuid("event", row -> delivery.apply(row).event())
                .text("route", row -> delivery.apply(row).task().route())
                .text("action", row -> delivery.apply(row).task().action())
                .number("fence", row -> delivery.apply(row).fence());
    }

    static void insert(Sql sql, List<Delivery> deliveries) {
        sql.write(INSERT, COLUMNS.of(deliveries));
    }

    static void assumeHeld(Sql sql, List<Delivery> deliveries) {
        sql.assume(ASSUME_HELD, inLockOrder(deliveries).and("count", deliveries.size()));
    }

    /** Gives the fences that still held. */
    static Supplier<List<Long>> delete(Sql sql, List<Delivery> deliveries) {
        return sql.later(DELETE, inLockOrder(deliveries), row -> row.getLong(1));
    }

    private static Params inLockOrder(List<Delivery> deliveries) {
        return KEY.of(deliveries.stream().sorted(LOCK_ORDER).toList());
    }

    /** Reads the steps that were too large to come with their rows. A delivery whose fence has changed is left out. */
    static List<Delivery> withProgress(Sql sql, List<Delivery> deliveries) {
        List<Delivery> unread = deliveries.stream()
                .filter(delivery -> delivery.progress().isUnread())
                .toList();
        if (unread.isEmpty()) {
            return deliveries;
        }
        Map<Long, Progress> byFence = new HashMap<>();
        sql.query(STEPS, KEY.of(unread), row -> Map.entry(row.getLong("fence"), Progress.of(row.getBytes("steps"))))
                .forEach(found -> byFence.put(found.getKey(), found.getValue()));
        return deliveries.stream()
                .map(delivery -> delivery.with(byFence.getOrDefault(delivery.fence(), delivery.progress())))
                .filter(delivery -> !delivery.progress().isUnread())
                .toList();
    }

    /** The same under a new owner. */
    static Delivery withNewFence(Delivery delivery) {
        return delivery.withFence(ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE));
    }

    public static List<Delivery> ofEvents(Sql sql, Collection<UUID> events) {
        return sql.query(OF_EVENTS, Bundles.around(events), DeliveryRows::read);
    }

    /** Reads a row of hermes_slim_deliveries. */
    public static Delivery read(ResultSet row) throws SQLException {
        Long line = optionalLong(row, "line");
        byte[] steps = row.getBytes("steps");
        long stepsSize = row.getLong("steps_size");
        return new Delivery(
                new Delivery.Origin(
                        EventRows.uuid(row, "event"),
                        row.getLong("origin_at") % GATHERED,
                        -row.getLong("rank"),
                        row.getLong("size"),
                        row.getLong("revision") % GATHERED,
                        row.getBoolean("shared"),
                        row.getLong("revision") >= GATHERED),
                new Task(
                        row.getString("route"),
                        row.getString("action"),
                        row.getString("executor"),
                        row.getBoolean("fallback")),
                State.parse(row.getString("state")),
                row.getString("reason"),
                row.getLong("due_at") % GATHERED,
                new Delivery.Tries(row.getInt("attempts"), row.getInt("failures"), row.getInt("replay")),
                line == null ? null : new Delivery.Order(line, optionalLong(row, "place")),
                steps == null && stepsSize > 0 ? Progress.unread(stepsSize) : Progress.of(steps),
                row.getLong("fence"),
                null);
    }

    static @Nullable Long optionalLong(ResultSet row, String column) throws SQLException {
        long value = row.getLong(column);
        return row.wasNull() ? null : value;
    }
}

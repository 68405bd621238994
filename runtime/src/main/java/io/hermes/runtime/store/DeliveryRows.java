package io.hermes.runtime.store;

import io.hermes.rules.engine.Attempt;
import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.State;
import io.hermes.rules.engine.Task;
import io.hermes.runtime.store.sql.Columns;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.Statements;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Deliveries and attempts, to rows and back. */
public final class DeliveryRows {
    static final Statements SQL = new Statements(DeliveryRows.class, "deliveries.sql");

    private static final Statement INSERT = SQL.get("insert");
    private static final Statement DELETE = SQL.get("delete");
    private static final Statement OF_EVENTS = SQL.get("of-events");
    private static final Statement INSERT_ATTEMPTS = SQL.get("insert-attempts");
    private static final Statement INSERT_LATE_ATTEMPTS = SQL.get("insert-late-attempts");

    /** Rows are locked in this order, so that two writers do not deadlock. */
    static final Comparator<Delivery> LOCK_ORDER = Comparator.comparing(Delivery::event)
            .thenComparing(delivery -> delivery.task().route())
            .thenComparing(delivery -> delivery.task().action());

    static final Columns<Delivery> KEY = key(delivery -> delivery);

    static final Columns<Delivery> COLUMNS = DeliveryRows.<Delivery>key(delivery -> delivery)
            .number("due_at", Delivery::dueAt)
            .number("origin_at", delivery -> delivery.origin().at())
            .number("revision", delivery -> delivery.origin().revision())
            .number("size", delivery -> delivery.origin().size())
            .number("rank", delivery -> -delivery.origin().priority())
            .optionalNumber(
                    "line",
                    delivery -> delivery.turn() == null ? null : delivery.turn().line())
            .optionalNumber(
                    "place",
                    delivery -> delivery.turn() == null ? null : delivery.turn().place())
            .number("attempts", delivery -> delivery.tries().attempts())
            .number("failures", delivery -> delivery.tries().failures())
            .number("replay", delivery -> delivery.tries().replay())
            .flag("fallback", delivery -> delivery.task().fallback())
            .flag("shared", delivery -> delivery.origin().shared())
            .text("state", delivery -> delivery.state().stored())
            .text("executor", Delivery::executor)
            .text("reason", Delivery::reason)
            .bytes("steps", Delivery::steps);

    private record AttemptRow(Delivery of, Attempt attempt) {}

    private static final Columns<AttemptRow> ATTEMPTS = key(AttemptRow::of)
            // A note, such as a cancellation, must not take the key of a call that is still under way.
            .number(
                    "fence",
                    row -> row.attempt().number() == 0
                            ? -row.of().fence()
                            : row.of().fence())
            .number("started_at", row -> row.attempt().startedAt())
            .number("duration_ms", row -> Math.min(row.attempt().durationMillis(), Integer.MAX_VALUE))
            .number("number", row -> row.attempt().number())
            .number("replay", row -> row.of().tries().replay())
            .text("outcome", row -> row.attempt().outcome().stored())
            .text("executor", row -> row.of().executor())
            .text("reason", row -> row.attempt().reason())
            .text("message", row -> EventRows.storable(row.attempt().message()))
            .bytes("output", row -> row.attempt().output());

    private DeliveryRows() {}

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

    /** Returns the fences that still held. */
    static Set<Long> delete(Sql sql, List<Delivery> deliveries) {
        List<Delivery> sorted = deliveries.stream().sorted(LOCK_ORDER).toList();
        return new HashSet<>(sql.query(DELETE, KEY.of(sorted), row -> row.getLong(1)));
    }

    /** Only a change that came too late can have been recorded before, so only those pay for the check. */
    static void insertAttempts(Sql sql, List<Change> applied, List<Change> late) {
        sql.write(INSERT_ATTEMPTS, attempts(applied));
        sql.write(INSERT_LATE_ATTEMPTS, attempts(late));
    }

    private static Params attempts(List<Change> changes) {
        List<AttemptRow> rows = new ArrayList<>(changes.size());
        for (Change change : changes) {
            if (change.attempt() != null) {
                rows.add(new AttemptRow(change.before(), change.attempt()));
            }
        }
        return ATTEMPTS.of(rows);
    }

    public static List<Delivery> ofEvents(Sql sql, Collection<UUID> events) {
        return sql.query(OF_EVENTS, Bundles.around(events), DeliveryRows::read);
    }

    /** Reads a row of hermes_deliveries. */
    public static Delivery read(ResultSet row) throws SQLException {
        Long line = optionalLong(row, "line");
        return new Delivery(
                new Delivery.Origin(
                        EventRows.uuid(row, "event"),
                        row.getLong("origin_at"),
                        -row.getLong("rank"),
                        row.getLong("size"),
                        row.getLong("revision"),
                        row.getBoolean("shared")),
                new Task(
                        row.getString("route"),
                        row.getString("action"),
                        row.getString("executor"),
                        row.getBoolean("fallback")),
                State.parse(row.getString("state")),
                row.getString("reason"),
                row.getLong("due_at"),
                new Delivery.Tries(row.getInt("attempts"), row.getInt("failures"), row.getInt("replay")),
                line == null ? null : new Delivery.Turn(line, optionalLong(row, "place")),
                row.getBytes("steps"),
                row.getLong("fence"),
                null);
    }

    private static @Nullable Long optionalLong(ResultSet row, String column) throws SQLException {
        long value = row.getLong(column);
        return row.wasNull() ? null : value;
    }
}

package io.hermes.runtime.store;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.State;
import io.hermes.rules.engine.Task;
import io.hermes.runtime.store.sql.Columns;
import io.hermes.runtime.store.sql.Dialect;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The queues of ordering keys, which the tables call lines. Only the deliveries at the head of a queue are active.
 * Commit order is not sequence order, so every change to a queue is made under its lock.
 */
final class OrderingQueues {
    private static final Statement TAILS = DeliveryRows.SQL.get("line-tails");
    private static final Statement OVERTAKEN = DeliveryRows.SQL.get("overtaken");
    private static final Statement BLOCK = DeliveryRows.SQL.get("block");
    private static final Statement PROMOTE = DeliveryRows.SQL.get("promote");
    private static final Statement OTHERS = DeliveryRows.SQL.get("others-in-line");
    private static final Columns<Delivery> HEADS = new Columns<Delivery>()
            .number("line", head -> requireNonNull(head.order()).queue())
            .number("fence", Delivery::fence);
    private static final Columns<Long> QUEUES = new Columns<Long>().number("line", queue -> queue);
    private static final Columns<Delivery.Order> PLACES = new Columns<Delivery.Order>()
            .number("line", Delivery.Order::queue)
            .optionalNumber("place", Delivery.Order::place);
    private static final Set<State> NOT_STARTED = EnumSet.of(State.READY, State.SCHEDULED, State.PARKED);

    private OrderingQueues() {}

    static Set<Long> of(Collection<Delivery> deliveries) {
        Set<Long> queues = new HashSet<>();
        for (Delivery delivery : deliveries) {
            if (delivery.order() != null) {
                queues.add(delivery.order().queue());
            }
        }
        return queues;
    }

    /** Puts pending deliveries that have no place at the end of their queues. With {@code ordering}, one event's share a place. */
    static List<Delivery> join(Sql sql, List<Delivery> deliveries, long now) {
        Set<Long> queues = of(deliveries.stream().filter(OrderingQueues::joins).toList());
        if (queues.isEmpty()) {
            return deliveries;
        }
        Map<Long, Long> tails = new HashMap<>();
        sql.query(TAILS, QUEUES.of(queues), row -> Map.entry(row.getLong(1), row.getLong(2)))
                .forEach(tail -> tails.put(tail.getKey(), tail.getValue()));
        // Those that bring their places are not in the table yet.
        withPlaces(deliveries).forEach(order -> tails.merge(order.queue(), requireNonNull(order.place()), Math::max));

        record Member(long queue, UUID event, @Nullable Task task) {}
        record Position(Delivery.Order order, boolean first) {}
        Map<Member, Position> positions = new HashMap<>();
        List<Delivery> placed = new ArrayList<>(deliveries.size());
        for (Delivery delivery : deliveries) {
            if (!joins(delivery)) {
                placed.add(delivery);
                continue;
            }
            Delivery.Order order = requireNonNull(delivery.order());
            var member = new Member(order.queue(), delivery.event(), order.isForBroker() ? delivery.task() : null);
            Position position = positions.computeIfAbsent(member, unused -> {
                Long tail = tails.get(order.queue());
                Delivery.Order last = order.after(tail, now);
                tails.put(order.queue(), requireNonNull(last.place()));
                return new Position(last, tail == null);
            });
            Delivery queued = delivery.withOrder(position.order());
            placed.add(
                    position.first() || !order.waitsItsTurn() ? queued : queued.in(State.BLOCKED, "", queued.dueAt()));
        }
        return placed;
    }

    private static boolean joins(Delivery delivery) {
        return delivery.order() != null
                && delivery.place() == null
                && delivery.state().isPending();
    }

    private static List<Delivery.Order> withPlaces(List<Delivery> deliveries) {
        return deliveries.stream()
                .filter(delivery -> delivery.place() != null)
                .map(delivery -> requireNonNull(delivery.order()))
                .toList();
    }

    /** Blocks the heads that these deliveries come in ahead of, and returns them as they were. One that has begun runs on. */
    static List<Delivery> blockOvertaken(Sql sql, List<Delivery> entering) {
        Map<Long, Delivery> overtaken = new HashMap<>();
        sql.query(OVERTAKEN, PLACES.of(withPlaces(entering)), DeliveryRows::read).stream()
                .filter(delivery -> NOT_STARTED.contains(delivery.state()) && !delivery.awaitsRun())
                .forEach(delivery -> overtaken.put(delivery.fence(), delivery));
        return sql.query(
                BLOCK, DeliveryRows.KEY.of(overtaken.values()), row -> requireNonNull(overtaken.get(row.getLong(1))));
    }

    /** The first other deliveries in the queues of these, by queue and in order: {@code each} of one, and {@code count} in all. */
    static ListMultimap<Long, Delivery> others(Sql sql, List<Delivery> heads, int each, int count) {
        List<Delivery> rows = new ArrayList<>();
        // SQLite runs a statement for each head, so there the total is counted here.
        for (List<Delivery> some : Lists.partition(heads, sql.dialect() == Dialect.POSTGRES ? Integer.MAX_VALUE : 1)) {
            if (rows.size() < count) {
                rows.addAll(sql.query(
                        OTHERS,
                        HEADS.of(some).and("each", each).and("count", count - rows.size()),
                        DeliveryRows::read));
            }
        }
        return Multimaps.index(rows, row -> requireNonNull(row.order()).queue());
    }

    /** Unblocks the heads of these queues, and returns their executors. */
    static Supplier<List<String>> promote(Sql sql, Set<Long> queues, long now) {
        return sql.later(PROMOTE, QUEUES.of(queues).and("now", now), row -> row.getString(1));
    }
}

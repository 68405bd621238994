package io.hermes.runtime.store;

import static java.util.Objects.requireNonNull;

import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.State;
import io.hermes.runtime.store.sql.Columns;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/**
 * The queues of ordering keys. Only the deliveries at the head of a line are active. Commit order is not sequence
 * order, so every change to a line is made under its lock.
 */
final class OrderingQueues {
    private static final Statement TAILS = DeliveryRows.SQL.get("line-tails");
    private static final Statement PROMOTE = DeliveryRows.SQL.get("promote");
    private static final Columns<Long> LINES = new Columns<Long>().number("line", line -> line);

    private OrderingQueues() {}

    static Set<Long> of(Collection<Delivery> deliveries) {
        Set<Long> lines = new HashSet<>();
        for (Delivery delivery : deliveries) {
            if (delivery.turn() != null) {
                lines.add(delivery.turn().line());
            }
        }
        return lines;
    }

    /** Puts pending deliveries that have no place at the end of their lines. One event's share a place. */
    static List<Delivery> join(Sql sql, List<Delivery> deliveries, long now) {
        Set<Long> lines = of(deliveries.stream().filter(OrderingQueues::joins).toList());
        if (lines.isEmpty()) {
            return deliveries;
        }
        Map<Long, Long> tails = new HashMap<>();
        sql.query(TAILS, LINES.of(lines), row -> Map.entry(row.getLong(1), row.getLong(2)))
                .forEach(tail -> tails.put(tail.getKey(), tail.getValue()));

        record Member(long line, UUID event) {}
        record Seat(long place, boolean first) {}
        Map<Member, Seat> seats = new HashMap<>();
        List<Delivery> placed = new ArrayList<>(deliveries.size());
        for (Delivery delivery : deliveries) {
            if (!joins(delivery)) {
                placed.add(delivery);
                continue;
            }
            long line = requireNonNull(delivery.turn()).line();
            Seat seat = seats.computeIfAbsent(new Member(line, delivery.event()), member -> {
                Long tail = tails.get(line);
                // Starting from the time keeps a new line clear of an old one's dead index entries.
                long place = tail == null ? now * 1000 : tail + 1;
                tails.put(line, place);
                return new Seat(place, tail == null);
            });
            Delivery seated = delivery.withTurn(new Delivery.Turn(line, seat.place()));
            placed.add(seat.first() ? seated : seated.in(State.BLOCKED, "", seated.dueAt()));
        }
        return placed;
    }

    private static boolean joins(Delivery delivery) {
        return delivery.turn() != null
                && delivery.turn().place() == null
                && delivery.state().isPending();
    }

    /** Unblocks the heads of these lines, and returns their executors. */
    static List<String> promote(Sql sql, Set<Long> lines, long now) {
        return sql.query(PROMOTE, LINES.of(lines).and("now", now), row -> row.getString(1));
    }
}

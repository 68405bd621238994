package io.hermes.runtime.store;

import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Delivery;
import io.hermes.runtime.store.sql.Columns;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Lets the next event of an ordering key start from the transaction that ends the one before it, in place of a claim's
 * three round trips. What it has found can be read once that has committed.
 */
final class Successors {
    private static final Statement LEASE = DeliveryRows.SQL.get("lease-successors");
    // Memory is set aside before their sizes are known.
    private static final long LARGEST_BYTES = 64 << 10;

    private record Offer(long queue, String executor, long until) {}

    private static final Columns<Offer> OFFERS = new Columns<Offer>()
            .number("line", Offer::queue)
            .text("executor", Offer::executor)
            .number("until", Offer::until);

    private final Handover handover;
    private Supplier<List<Lease>> leased = List::of;
    private Supplier<List<String>> promoted = List::of;

    Successors(Handover handover) {
        this.handover = handover;
    }

    /** Leases the new heads of the queues where an executor has room for them, and unblocks the others. */
    void promote(Sql sql, List<Change> changes, Set<Long> queues, long now) {
        Map<Long, Offer> offers = new HashMap<>();
        for (Change change : changes) {
            Delivery ended = change.before();
            if (ended.order() != null && change.after().isEmpty()) {
                long queue = ended.order().queue();
                handover.offerSuccessor(ended.executor(), LARGEST_BYTES)
                        .ifPresent(until -> offers.put(queue, new Offer(queue, ended.executor(), until)));
            }
        }
        leased = sql.later(
                LEASE,
                OFFERS.of(offers.values()).and("now", now).and("largest", LARGEST_BYTES),
                row -> new Lease(DeliveryRows.read(row), EventRows.read(row).event()));
        promoted = OrderingQueues.promote(sql, queues, now);
    }

    void announce() {
        handover.committed(leased.get(), Set.copyOf(promoted.get()));
    }
}

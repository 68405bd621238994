package io.hermes.runtime.store;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import io.hermes.rules.engine.CancelKey;
import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Engine;
import io.hermes.rules.engine.Input;
import io.hermes.rules.engine.State;
import io.hermes.runtime.store.CancelKeyRows.Canceller;
import io.hermes.runtime.store.CancelKeyRows.Hit;
import io.hermes.runtime.store.CancelKeyRows.KeyHolder;
import io.hermes.runtime.store.sql.Sql;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Stores one transaction's {@code cancelOn} keys, finds the events that they bring together, and carries out what the
 * engine decides about those. It costs a transaction without such keys nothing.
 */
final class EventCancellations {
    // A sender waits for the transaction. What one key holds beyond this is cancelled just afterwards.
    private static final int MOST_AT_ONCE = 2000;
    private static final int OWING_AT_ONCE = 100;
    private static final long STEPS_AT_ONCE = 4 << 20;

    private final Sql sql;
    private final long now;
    private final Map<KeyHolder, Input.CancelledByEvent> hits = new HashMap<>();
    private final Set<UUID> reached = new HashSet<>();

    EventCancellations(Sql sql, long now) {
        this.sql = sql;
        this.now = now;
    }

    /** For new events. It comes before the ledger's locks. */
    void arrive(Map<UUID, List<CancelKey>> keys) {
        if (keys.isEmpty()) {
            return;
        }
        List<KeyHolder> holders = holders(keys, CancelKey.Role.HOLDS, 0);
        List<Canceller> cancellers = new ArrayList<>();
        keys.forEach((ref, own) -> own.stream()
                .filter(key -> key.role() == CancelKey.Role.CANCELS)
                .forEach(key -> cancellers.add(new Canceller(ref, key.hash(), key.reach(ref), key.route()))));
        CancelKeyRows.lock(sql, holders, cancellers);
        CancelKeyRows.insert(sql, holders, cancellers);
        add(CancelKeyRows.cancellersOf(sql, holders));
        Collection<Canceller> farthest = cancellers.stream()
                .collect(Collectors.toMap(
                        Canceller::hash, one -> one, BinaryOperator.maxBy(Comparator.comparing(Canceller::reach))))
                .values();
        if (!reachAll(farthest)) {
            CancelKeyRows.setOwing(sql, farthest, true);
        }
    }

    /**
     * For events that a person has started again. It holds their rows by now, so it cannot wait for the keys' locks.
     * An event that cancels at this very moment may therefore count as having come before.
     */
    void restart(Map<UUID, List<CancelKey>> keys) {
        long request = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
        List<KeyHolder> lookingBack = holders(keys, CancelKey.Role.HOLDS, request);
        CancelKeyRows.insert(sql, lookingBack, List.of());
        CancelKeyRows.insert(sql, holders(keys, CancelKey.Role.HOLDS_AGAIN, request), List.of());
        add(CancelKeyRows.cancellersOf(sql, lookingBack));
    }

    /** Goes on with events that reached too many for their own transaction, and tells whether there were any. */
    boolean resume() {
        List<Canceller> owing = CancelKeyRows.owing(sql, OWING_AT_ONCE);
        if (reachAll(owing)) {
            CancelKeyRows.setOwing(sql, owing, false);
        }
        return !owing.isEmpty();
    }

    private static List<KeyHolder> holders(Map<UUID, List<CancelKey>> keys, CancelKey.Role role, long since) {
        List<KeyHolder> holders = new ArrayList<>(keys.size());
        keys.forEach((ref, own) -> own.stream()
                .filter(key -> key.role() == role)
                .forEach(key -> holders.add(new KeyHolder(ref, key.hash(), since))));
        return holders;
    }

    private boolean reachAll(Collection<Canceller> cancellers) {
        List<Hit> found = CancelKeyRows.reachedBy(sql, cancellers, MOST_AT_ONCE);
        add(found);
        return found.size() < MOST_AT_ONCE;
    }

    private void add(List<Hit> found) {
        for (Hit hit : found) {
            hits.putIfAbsent(hit.holder(), hit.input());
            reached.add(hit.holder().event());
        }
    }

    /** A new event that is about to be cancelled is not handed over. */
    UnaryOperator<Delivery> offer(UnaryOperator<Delivery> offer) {
        return delivery -> reached.contains(delivery.event()) ? delivery : offer.apply(delivery);
    }

    /** Takes the locks for adding these deliveries and for cancelling in one go, so that they are taken in order. */
    void lockWith(Ledger ledger, List<Delivery> adding) {
        if (!hits.isEmpty()) {
            ledger.lockAll(Stream.concat(adding.stream(), DeliveryRows.ofEvents(sql, reached).stream())
                    .toList());
        }
    }

    /** Cancels, and adds to these effects. A delivery that moves on meanwhile is read again. */
    void carryOut(Ledger.Effects effects) {
        if (hits.isEmpty()) {
            return;
        }
        SetMultimap<UUID, Input.CancelledByEvent> left = inputs();
        while (!left.isEmpty()) {
            left.keySet().retainAll(cancel(left, effects));
        }
        CancelKeyRows.delete(sql, hits.keySet());
    }

    private SetMultimap<UUID, Input.CancelledByEvent> inputs() {
        SetMultimap<UUID, Input.CancelledByEvent> inputs = HashMultimap.create();
        hits.forEach((holder, input) -> inputs.put(holder.event(), input));
        return inputs;
    }

    /** Returns the events that are left to do: those whose deliveries had changed, or did not fit the memory. */
    private Set<UUID> cancel(SetMultimap<UUID, Input.CancelledByEvent> inputs, Ledger.Effects effects) {
        Bundles.unpackOfEvents(sql, inputs.keySet());
        List<Delivery> owed = DeliveryRows.ofEvents(sql, inputs.keySet()).stream()
                .filter(delivery -> delivery.state() != State.CANCELLED
                        && inputs.get(delivery.event()).stream()
                                .anyMatch(input ->
                                        input.route().equals(delivery.task().route())))
                .toList();
        Map<Long, Change> changes = new HashMap<>();
        for (Delivery delivery : DeliveryRows.withProgress(
                sql, Deliveries.firstWithin(owed, one -> one.progress().size(), STEPS_AT_ONCE))) {
            for (Input input : inputs.get(delivery.event())) {
                Engine.decide(delivery.event(), List.of(delivery), input, now)
                        .changes()
                        .forEach(change -> changes.put(delivery.fence(), change));
            }
        }
        Ledger.Effects done = new Ledger(sql, now, UnaryOperator.identity()).apply(List.copyOf(changes.values()));
        effects.executorsWithWork().addAll(done.executorsWithWork());
        Set<Long> cancelled =
                done.applied().stream().map(change -> change.before().fence()).collect(Collectors.toSet());
        return owed.stream()
                .filter(delivery -> !cancelled.contains(delivery.fence()))
                .map(Delivery::event)
                .collect(Collectors.toSet());
    }
}

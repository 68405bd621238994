package io.hermes.runtime.deliver;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Multimaps;
import io.hermes.rules.engine.Batches;
import io.hermes.rules.engine.Circuit;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Snapshot;
import io.hermes.runtime.store.Deliveries;
import io.hermes.runtime.store.Lease;
import io.hermes.runtime.store.sql.StoreException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the {@linkplain Batches followers} of a lane's deliveries from the store, outside the lane's mailbox. */
record Followers(DeliveryServices services, Memory.Share share) {
    private static final Logger LOG = LoggerFactory.getLogger(Followers.class);

    /** A run, and the followers that it had when more were asked for. */
    record Asked(KeyRun run, List<HeldLease> known) {}

    /** What is to follow those that a run had, once it has let go of the {@code stale} ones at their end. */
    record Found(Asked asked, List<HeldLease> stale, List<HeldLease> more) {}

    /**
     * Finds nothing if the store is away: the heads then go alone.
     *
     * @param runSize the most deliveries of one key in a call
     * @param count the most followers that these runs may have together
     */
    List<Found> read(List<Asked> runs, int runSize, int count, Circuit circuit) {
        if (runSize == 1 || count <= 0) {
            return List.of();
        }
        Snapshot rules = services.versions().current();
        Map<Long, Asked> byFence = new LinkedHashMap<>();
        for (Asked asked : runs) {
            if (Batches.mayLead(asked.run().head.delivery(), rules, circuit)) {
                byFence.put(asked.run().head.delivery().fence(), asked);
            }
        }
        if (byFence.isEmpty()) {
            return List.of();
        }
        List<Delivery> heads = byFence.values().stream()
                .map(asked -> asked.run().head.delivery())
                .toList();
        int largest = heads.stream().mapToInt(Delivery::batchLimit).max().orElseThrow();
        try (var reservation = new Memory.Reservation(share)) {
            var room = new Deliveries.Room(
                    count, reservation::take, services.memory().largest());
            // The read locks nothing, so a cancellation may pass it, however long the loading takes.
            long askedNanos = System.nanoTime();
            Map<Long, Integer> kept = new HashMap<>();
            var read = services.deliveries().followers(heads, Math.min(runSize, largest) - 1, room, (head, others) -> {
                List<Delivery> followers = Batches.followers(
                        head, others, runSize, rules, services.clock().millis());
                int same = stillFirst(requireNonNull(byFence.get(head.fence())).known(), followers);
                kept.put(head.fence(), same);
                return followers.subList(same, followers.size());
            });
            return Multimaps.asMap(read).entrySet().stream()
                    .map(found -> hold(
                            requireNonNull(byFence.get(found.getKey())),
                            requireNonNull(kept.get(found.getKey())),
                            found.getValue(),
                            askedNanos))
                    .toList();
        } catch (StoreException e) {
            LOG.debug("cannot read what follows {} deliveries: {}", heads.size(), e.getMessage());
            return List.of();
        }
    }

    /** With how many of the known ones the queue still starts. One may have been cancelled since it was read. */
    private static int stillFirst(List<HeldLease> known, List<Delivery> followers) {
        int same = 0;
        while (same < Math.min(known.size(), followers.size())
                && followers.get(same).fence() == known.get(same).delivery().fence()) {
            same++;
        }
        return same;
    }

    private Found hold(Asked asked, int kept, List<Lease> leases, long askedNanos) {
        List<HeldLease> held = leases.stream()
                .map(lease -> new HeldLease(lease, share, services.memory().answers(), asked.run().head))
                .toList();
        held.forEach(follower -> follower.confirmed(askedNanos));
        return new Found(asked, asked.known().subList(kept, asked.known().size()), held);
    }
}

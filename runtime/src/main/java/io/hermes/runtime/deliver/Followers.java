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

    /** What is to follow those that a run had. */
    record Found(Asked asked, List<HeldLease> more) {}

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
            var read = services.deliveries()
                    .followers(
                            heads,
                            Math.min(runSize, largest) - 1,
                            room,
                            (head, others) -> beyond(
                                    requireNonNull(byFence.get(head.fence())).known(),
                                    Batches.followers(
                                            head,
                                            others,
                                            runSize,
                                            rules,
                                            services.clock().millis())));
            return Multimaps.asMap(read).entrySet().stream()
                    .map(found -> hold(requireNonNull(byFence.get(found.getKey())), found.getValue()))
                    .toList();
        } catch (StoreException e) {
            LOG.debug("cannot read what follows {} deliveries: {}", heads.size(), e.getMessage());
            return List.of();
        }
    }

    /** Nothing, unless the queue still starts with those that are known. */
    private static List<Delivery> beyond(List<HeldLease> known, List<Delivery> followers) {
        for (int i = 0; i < known.size(); i++) {
            if (i == followers.size()
                    || followers.get(i).fence() != known.get(i).delivery().fence()) {
                return List.of();
            }
        }
        return followers.subList(known.size(), followers.size());
    }

    private Found hold(Asked asked, List<Lease> leases) {
        return new Found(
                asked,
                leases.stream()
                        .map(lease ->
                                new HeldLease(lease, share, services.memory().answers(), asked.run().head))
                        .toList());
    }
}

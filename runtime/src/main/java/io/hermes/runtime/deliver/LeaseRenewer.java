package io.hermes.runtime.deliver;

import io.hermes.runtime.store.Deliveries;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps this pod's leases alive. */
final class LeaseRenewer {
    static final Duration LENGTH = Duration.ofSeconds(15);
    private static final Duration RENEW_WHEN_LEFT = Duration.ofSeconds(11);

    private final Set<HeldLease> held = ConcurrentHashMap.newKeySet();
    private final Deliveries deliveries;
    private final Clock clock;

    LeaseRenewer(Deliveries deliveries, Clock clock) {
        this.deliveries = deliveries;
        this.clock = clock;
    }

    void keep(HeldLease lease) {
        held.add(lease);
    }

    void drop(HeldLease lease) {
        if (lease.isFollower() || held.remove(lease)) {
            lease.free();
        }
    }

    boolean isEmpty() {
        return held.isEmpty();
    }

    /** Renews those that have run for a while. Most deliveries end long before that. */
    void renew() {
        long now = clock.millis();
        List<HeldLease> ageing = held.stream()
                .filter(lease -> lease.endsBefore(now + RENEW_WHEN_LEFT.toMillis()))
                .toList();
        if (ageing.isEmpty()) {
            return;
        }
        long until = now + LENGTH.toMillis();
        Set<Long> renewed =
                deliveries.renew(ageing.stream().map(HeldLease::delivery).toList(), until);
        for (HeldLease lease : ageing) {
            if (renewed.contains(lease.delivery().fence())) {
                lease.renewed(until);
            } else {
                lease.revoke();
            }
        }
    }
}

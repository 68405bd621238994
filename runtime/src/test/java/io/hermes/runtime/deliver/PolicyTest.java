package io.hermes.runtime.deliver;

import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.State;
import io.hermes.runtime.store.Entry;
import io.hermes.runtime.store.Fixtures;
import io.hermes.runtime.store.Lease;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PolicyTest {
    private static final Instant NOW = Instant.parse("2027-01-01T00:00:00Z");

    private static Delivery judgedByRevision(long pods, Instant at) {
        Entry entry = Fixtures.entry(
                Fixtures.event("a", NOW),
                delivery -> delivery.with(new Delivery.Origin(delivery.event(), NOW.toEpochMilli(), 0, 1, 7, false)),
                Fixtures.SHIP);
        var lease = new Lease(entry.deliveries().get(0), entry.event());
        var stay = (Departure.Stay)
                Departure.of(new Policy(pods, Map.of(), Map.of(), name -> false), lease, 0, at.toEpochMilli());
        return stay.change().after().get(0);
    }

    @Test
    void aPodOnOlderRulesLeavesANewerPodsDeliveryAlone() {
        assertThat(judgedByRevision(6, NOW))
                .extracting(Delivery::state, Delivery::tries)
                .containsExactly(State.SCHEDULED, Delivery.Tries.none(0));
        assertThat(judgedByRevision(7, NOW).reason()).isEqualTo("RouteMissing");
    }

    @Test
    void aRevisionThatWentBackwardsStrandsNothing() {
        assertThat(judgedByRevision(6, NOW.plusSeconds(301)).reason()).isEqualTo("RouteMissing");
    }
}

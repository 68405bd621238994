package io.hermes.runtime.intake;

import com.google.common.hash.Hashing;
import io.hermes.crds.collector.CollectorSpec.OnUnmatched;
import io.hermes.crds.route.RouteSpec;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.event.Event;
import io.hermes.rules.match.Plan;
import io.hermes.rules.match.Reading;
import io.hermes.rules.match.Route;
import io.hermes.rules.match.Router;
import io.hermes.runtime.deliver.Planner;
import io.hermes.runtime.deliver.Policy;
import io.hermes.runtime.store.Entry;
import io.hermes.runtime.store.Flow;
import io.hermes.runtime.store.Receipt;
import io.hermes.runtime.store.Refs;
import io.hermes.runtime.store.StoredEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One event that has been read and routed, and is about to be stored.
 *
 * @param awaited the matching routes that say {@code respondAfter: Delivered}
 */
record Arrival(Entry entry, List<Route> awaited) {

    /** Where an event came from, beyond its message. */
    record Lineage(@Nullable UUID parent, @Nullable UUID envelope) {}

    static Arrival of(Reading reading, Lineage lineage, OnUnmatched onUnmatched, Router router, Policy policy) {
        Event event = reading.event();
        UUID ref = Refs.next(event.receivedAt());
        BiFunction<Flow, List<String>, StoredEvent> stored = (flow, problems) -> new StoredEvent(
                ref, event, flow, problems, lineage.parent(), event.envelope() == null ? null : lineage.envelope());
        if (reading.problem() != null) {
            StoredEvent undecodable =
                    stored.apply(Flow.unrouted(Flow.Outcome.UNDECODABLE, event), List.of(reading.problem()));
            return new Arrival(new Entry(undecodable, false, List.of()), List.of());
        }
        Plan plan = router.route(event);
        if (plan.routes().isEmpty()) {
            StoredEvent unmatched = stored.apply(Flow.unrouted(Flow.Outcome.UNMATCHED, event), plan.errors());
            return new Arrival(new Entry(unmatched, onUnmatched != OnUnmatched.Reject, List.of()), List.of());
        }
        var planner = new Planner(policy, event, event.receivedAt().toEpochMilli());
        List<Delivery> deliveries = planner.start(ref, plan.routes());
        List<String> problems = planner.problems().isEmpty()
                ? plan.errors()
                : Stream.concat(plan.errors().stream(), planner.problems().stream())
                        .toList();
        List<Route> awaited = new ArrayList<>(0);
        for (Route route : plan.routes()) {
            if (route.spec().respondAfter() == RouteSpec.RespondAfter.Delivered) {
                awaited.add(route);
            }
        }
        return new Arrival(
                new Entry(stored.apply(Planner.flow(event, plan.routes()), problems), true, deliveries), awaited);
    }

    /**
     * The same, for a source that offers a message again, or to every pod. A refused one is then kept once, while a
     * corrected one still gets in.
     */
    Arrival offeredAs(String messageId, int element) {
        if (entry.claimsId()) {
            return this;
        }
        String offer = messageId + "#" + element + "/"
                + Hashing.sha256().hashBytes(entry.event().body().bytes());
        return new Arrival(new Entry(entry.stored(), false, offer, entry.deliveries()), awaited);
    }

    /** Later events overtake spooled ones, and nobody can wait for a delivery that has not begun. */
    boolean maySpool() {
        return awaited.isEmpty() && entry.deliveries().stream().allMatch(delivery -> delivery.turn() == null);
    }

    /** The answer, given where the entry was stored, or nothing if it was spooled. */
    Receipt receipt(GroupCommit.@Nullable Stored stored) {
        String id = entry.event().id();
        if (stored != null && !stored.refusal().isEmpty()) {
            return new Receipt(id, stored.ref(), Receipt.Status.UNDECODABLE, stored.refusal());
        }
        if (stored != null && !stored.ref().equals(entry.ref())) {
            return new Receipt(id, stored.ref(), Receipt.Status.DUPLICATE, "");
        }
        return switch (entry.stored().flow().outcome()) {
            case ROUTED ->
                new Receipt(id, entry.ref(), stored == null ? Receipt.Status.SPOOLED : Receipt.Status.ACCEPTED, "");
            case UNMATCHED ->
                entry.claimsId()
                        ? new Receipt(id, entry.ref(), Receipt.Status.UNMATCHED, "")
                        : new Receipt(
                                id,
                                entry.ref(),
                                Receipt.Status.REJECTED,
                                "no route matches an event of type "
                                        + entry.event().type());
            case UNDECODABLE ->
                new Receipt(
                        id,
                        entry.ref(),
                        Receipt.Status.UNDECODABLE,
                        entry.stored().problems().get(0));
        };
    }
}

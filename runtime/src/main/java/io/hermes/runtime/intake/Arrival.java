package io.hermes.runtime.intake;

import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import io.hermes.crds.collector.CollectorSpec.OnUnmatched;
import io.hermes.crds.route.RouteSpec;
import io.hermes.rules.engine.Circuit;
import io.hermes.rules.engine.Decision;
import io.hermes.rules.engine.Engine;
import io.hermes.rules.engine.Input;
import io.hermes.rules.engine.Reads;
import io.hermes.rules.engine.Seat;
import io.hermes.rules.engine.Snapshot;
import io.hermes.rules.engine.Subject;
import io.hermes.rules.event.Event;
import io.hermes.rules.manifest.ResourceName;
import io.hermes.rules.match.Reading;
import io.hermes.rules.match.Route;
import io.hermes.runtime.store.Entry;
import io.hermes.runtime.store.Flow;
import io.hermes.runtime.store.Receipt;
import io.hermes.runtime.store.Refs;
import io.hermes.runtime.store.StoredEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * One event that has been read and routed, and is about to be stored.
 *
 * @param awaited the matching routes that say {@code respondAfter: Delivered}
 */
record Arrival(Entry entry, List<Route> awaited) {

    private static final String OTHER_BODY =
            "An event with this id and type came before with another body, so this one is not delivered. ";

    /** Where an event came from, beyond its message. */
    record Lineage(@Nullable UUID parent, @Nullable UUID envelope) {}

    static Arrival of(Reading reading, Lineage lineage, OnUnmatched onUnmatched, Snapshot rules) {
        Event event = reading.event();
        UUID ref = Refs.next(event.receivedAt());
        BiFunction<Flow, List<String>, StoredEvent> stored = (flow, problems) -> new StoredEvent(
                ref, event, flow, problems, lineage.parent(), event.envelope() == null ? null : lineage.envelope());
        if (reading.problem() != null) {
            StoredEvent undecodable =
                    stored.apply(Flow.unrouted(Flow.Outcome.UNDECODABLE, event), List.of(reading.problem()));
            return new Arrival(new Entry(undecodable, false, List.of()), List.of());
        }
        Decision decision = Engine.decide(
                Subject.arriving(ref, event),
                rules,
                Circuit.CLOSED,
                Input.ARRIVED,
                event.receivedAt().toEpochMilli());
        Decision.Routing routing = requireNonNull(decision.routing());
        List<Route> awaited = new ArrayList<>(0);
        for (Route route : routing.routes()) {
            // No team may hold up, or fail, the answer of a collector that is only shared with it.
            if (route.spec().respondAfter() == RouteSpec.RespondAfter.Delivered
                    && route.namespace().equals(ResourceName.namespaceOf(event.collector()))) {
                awaited.add(route);
            }
        }
        StoredEvent routed =
                stored.apply(Flow.routed(event.collector(), event.type(), routing.takers()), routing.problems());
        boolean claimsId = !routing.takers().isEmpty() || onUnmatched != OnUnmatched.Reject;
        return new Arrival(
                new Entry(routed, claimsId, "", decision.added(), decision.notes()).with(decision.cancelKeys()),
                awaited);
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
        return new Arrival(new Entry(entry.stored(), false, offer, entry.deliveries(), entry.notes()), awaited);
    }

    Arrival madeFrom(Reads reads) {
        return new Arrival(entry.madeFrom(reads), awaited);
    }

    /**
     * Other pods' events overtake spooled ones, and nobody can wait for a delivery that has not begun. The order that
     * a broker gets by default is no reason to refuse an event.
     */
    boolean maySpool() {
        return awaited.isEmpty()
                && entry.deliveries().stream()
                        .allMatch(delivery -> (delivery.order() == null || delivery.isOrderedForBroker())
                                && !Seat.keepsOrder(delivery));
    }

    /** The answer, given where the entry was stored, or nothing if it was spooled. */
    Receipt receipt(GroupCommit.@Nullable Stored stored) {
        String id = entry.event().id();
        if (stored != null && !stored.refusal().isEmpty()) {
            return new Receipt(id, stored.ref(), Receipt.Status.UNDECODABLE, stored.refusal());
        }
        if (stored != null && !stored.ref().equals(entry.ref())) {
            return new Receipt(
                    id,
                    stored.ref(),
                    Receipt.Status.DUPLICATE,
                    switch (stored.repeat()) {
                        case NONE -> "";
                        case KEPT -> OTHER_BODY + "It is kept with the first, where an operator can send it.";
                        case ERASED ->
                            OTHER_BODY
                                    + "It is not kept, because a repeat with this id and key was erased. Send it with a new id.";
                        case COUNTED ->
                            OTHER_BODY
                                    + "It is not kept, because the first has too many repeats. Send it with a new id.";
                    },
                    stored.firstUnmatched(),
                    null);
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

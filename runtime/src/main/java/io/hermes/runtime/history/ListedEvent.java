package io.hermes.runtime.history;

import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.EventStatus;
import io.hermes.rules.engine.RouteWaits;
import io.hermes.runtime.store.Flow;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A stored event without its body and headers, and the deliveries that it is still owed.
 *
 * @param repeated whether its id and type came again with another body
 * @param size the bytes of what was left out
 * @param envelope the message that it was split from, which its siblings share
 * @param redact the paths that were hidden when it was stored
 * @param leads whether it runs or ran the actions of a group
 */
public record ListedEvent(
        UUID ref,
        String id,
        String source,
        String key,
        Instant receivedAt,
        Flow flow,
        List<String> problems,
        @Nullable UUID parent,
        boolean erased,
        boolean repeated,
        long size,
        @Nullable UUID envelope,
        long envelopeSize,
        List<String> redact,
        boolean leads,
        List<Delivery> deliveries) {

    public ListedEvent {
        // One that was read again in vain also keeps its reason on arrival, which no longer holds.
        if (flow.outcome() == Flow.Outcome.UNDECODABLE && problems.size() > 1) {
            problems = problems.subList(0, 1);
        }
    }

    public EventStatus status() {
        return switch (flow.outcome()) {
            case ROUTED ->
                EventStatus.of(deliveries.stream().map(Delivery::state).toList());
            case UNMATCHED -> EventStatus.UNMATCHED;
            case UNDECODABLE -> EventStatus.UNDECODABLE;
        };
    }

    /** The delivery that the filter asks about, or else the one that gives the event its status. */
    public Optional<Delivery> decisive(Filter filter) {
        return filter.matching(this)
                .min(Comparator.comparing(
                                (Delivery delivery) -> delivery.state().status())
                        .thenComparing(ListedEvent::followsAnotherRoute));
    }

    /** Then the other route's delivery says more. */
    private static boolean followsAnotherRoute(Delivery delivery) {
        return RouteWaits.waits(delivery) || delivery.reason().equals(RouteWaits.EARLIER_CANCELLED);
    }
}

package io.hermes.rules.engine;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Narrows a replay or a cancellation to some of each event's deliveries. An absent field selects all.
 *
 * @param succeededToo whether a replay also repeats events that have succeeded; a job that is after dead letters must
 *     not, since one may have been replayed meanwhile
 * @param statuses lets "cancel the dead" spare an event's pending deliveries
 */
public record DeliveryFilter(
        @Nullable String route,
        @Nullable String executor,
        @Nullable String reason,
        boolean succeededToo,
        Predicate<EventStatus> statuses) {
    public static final DeliveryFilter UNFINISHED = new DeliveryFilter(null, null, null, false, any -> true);
    public static final DeliveryFilter ALL = new DeliveryFilter(null, null, null, true, any -> true);

    public boolean includes(Delivery delivery) {
        return statuses.test(delivery.state().status())
                && (route == null || route.equals(delivery.task().route()))
                && (executor == null || executor.equals(delivery.executor()))
                && (reason == null || reason.equals(delivery.reason()));
    }
}

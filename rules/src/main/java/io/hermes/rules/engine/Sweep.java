package io.hermes.rules.engine;

import static java.util.Objects.requireNonNull;

import java.util.Optional;

/**
 * Which of a task's ready or parked deliveries a {@link Input.Review} could change, so that the store need not read the
 * others.
 */
public record Sweep(long dueBefore, boolean retriesOnly) {
    private static final Sweep ALL = new Sweep(Long.MAX_VALUE, false);

    /** For the deliveries that are parked for this reason or, if it is empty, for the ready ones. */
    public static Optional<Sweep> of(Task task, String parkedFor, Snapshot rules, Circuit circuit, long now) {
        if (Seat.is(task)) {
            return parkedFor.equals(RouteWaits.reasonOfSeat(task, RouteWaits.routesIn(parkedFor), rules.rules()))
                    ? Optional.empty()
                    : Optional.of(ALL);
        }
        var placement = new Placement(rules, now);
        Placement.Place place = placement.find(task);
        if (!place.task().equals(task)
                || !placement.parkedFor(place, RouteWaits.routesIn(parkedFor)).equals(parkedFor)) {
            return Optional.of(ALL);
        }
        if (!parkedFor.isEmpty()) {
            return before(placement.overdueBefore(place), false);
        }
        Step step = requireNonNull(place.step());
        String expireAfter = step.action().spec().expireAfter();
        // Nothing is due before it has arrived.
        long expired = expireAfter == null
                ? Long.MIN_VALUE
                : now - Step.duration(expireAfter).toMillis();
        if (circuit.admitsUntried() && circuit.admitsRetry()) {
            return before(expired, false);
        }
        long heldBack = placement.usableFallback(step).isPresent() ? Long.MAX_VALUE : circuit.overdueBefore(step);
        return before(Math.max(expired, heldBack), circuit.admitsUntried() && expireAfter == null);
    }

    private static Optional<Sweep> before(long time, boolean retriesOnly) {
        return time == Long.MIN_VALUE ? Optional.empty() : Optional.of(new Sweep(time, retriesOnly));
    }

    public boolean includes(Delivery delivery) {
        return delivery.dueAt() < dueBefore && !(retriesOnly && delivery.isUntried());
    }
}

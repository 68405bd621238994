package io.hermes.rules.engine;

import static java.util.Objects.requireNonNull;

import io.hermes.rules.event.Scope;
import io.hermes.rules.template.TemplateException;
import java.util.Optional;

/** Decides about a delivery that has no call under way: whether it goes out, waits elsewhere, or ends. */
final class WaitingDeliveries {
    private final Transitions transitions;
    private final Circuit circuit;
    private final Placement placement;
    private final Delivery delivery;
    private final long now;

    WaitingDeliveries(Transitions transitions, Circuit circuit) {
        this.transitions = transitions;
        this.circuit = circuit;
        placement = transitions.placement();
        delivery = transitions.delivery();
        now = placement.now();
    }

    /** Its executor has room for it. */
    Decision due() {
        if (transitions.isBehind()) {
            return Decision.of(Change.of(delivery, delivery.dueAt(now + Snapshot.LOOK_AGAIN_MILLIS, now)));
        }
        if (delivery.isFinished() && transitions.knowsRoute()) {
            return Decision.of(transitions.resume());
        }
        Placement.Place place = placement.find(delivery.task());
        Step step = place.step();
        if (step == null
                || !placement.parkedFor(place, delivery).isEmpty()
                || !place.task().equals(delivery.task())) {
            return Decision.of(Change.of(delivery, placement.put(delivery, now)));
        }
        if (delivery.reason().equals(Delivery.LEASE_EXPIRED)) {
            return Decision.of(new CallOutcomes(transitions, circuit).afterExpiredLease(step));
        }
        if (now >= step.expiresAt(delivery)) {
            return Decision.of(expire(step));
        }
        if (!circuit.admits(delivery)) {
            return Decision.of(divert(step).orElseGet(() -> Change.release(delivery)));
        }
        return call(step);
    }

    private Decision call(Step step) {
        try {
            String key = delivery.idempotencyKey();
            Scope scope = delivery.progress()
                    .in(Scope.of(transitions.subject().event().get()).forCall(key));
            if (!step.action().applies(scope)) {
                return Decision.of(transitions.finish(Attempt.skip(step.action(), now), () -> FinishedStep.SKIPPED));
            }
            long start = Step.startsAt(step.action(), delivery, scope);
            if (start > now) {
                return Decision.of(Change.of(delivery, delivery.dueAt(start, now)));
            }
            return Decision.of(new PlannedCall(
                    step,
                    scope,
                    step.action().body(scope),
                    key,
                    delivery.tries().attempts() + 1));
        } catch (TemplateException e) {
            if (wasOvertaken(step)) {
                return Decision.of(transitions.resume());
            }
            return Decision.of(transitions.dieWithoutCall(
                    CallResult.TEMPLATE_FAILED, CallOutcomes.explain(String.valueOf(e.getMessage()), delivery)));
        }
    }

    /** Whether an edit has put an action in front of it, whose answer it may need. It can step back while no call has used its key. */
    private boolean wasOvertaken(Step step) {
        return step.route().isChain()
                && delivery.progress().continues()
                && delivery.tries().attempts() == 0
                && delivery.carried().keyRoute() == null
                && step.route().actions().stream()
                        .takeWhile(action -> !action.equals(step.action()))
                        .anyMatch(action -> !delivery.progress().has(action.name()));
    }

    /** It waits in the store, ready or parked. */
    Decision review() {
        return transitions.isBehind()
                ? Decision.NONE
                : revision().map(Decision::of).orElse(Decision.NONE);
    }

    private Optional<Change> revision() {
        if (delivery.isFinished() && transitions.knowsRoute()) {
            return Optional.of(transitions.resume());
        }
        Placement.Place place = placement.find(delivery.task());
        String parkedFor = delivery.parkedFor();
        if (!place.task().equals(delivery.task())
                || !placement.parkedFor(place, delivery).equals(parkedFor)) {
            return Optional.of(Change.of(delivery, placement.put(delivery, delivery.dueAt())));
        }
        if (!parkedFor.isEmpty()) {
            Task task = delivery.task();
            return delivery.dueAt() >= placement.overdueBefore(place)
                    ? Optional.empty()
                    : Optional.of(transitions.dieWithoutCall(
                            parkedFor,
                            "waited longer than maxAge for route %s, its action %s and executor %s to exist"
                                    .formatted(task.route(), task.action(), task.executor())));
        }
        Step step = requireNonNull(place.step());
        if (now >= step.expiresAt(delivery)) {
            return Optional.of(expire(step));
        }
        if (circuit.admits(delivery)) {
            return Optional.empty(); // Its call will tell whether the target is back, as another pod may have found.
        }
        Optional<Change> diverted = divert(step);
        return diverted.isEmpty() && delivery.dueAt() < circuit.overdueBefore(step)
                ? Optional.of(transitions.dieWithoutCall(Circuit.OPEN, Circuit.tooLong(step)))
                : diverted;
    }

    private Change expire(Step step) {
        return transitions.dieWithoutCall(
                "Expired",
                "not delivered within expireAfter: " + step.action().spec().expireAfter());
    }

    private Optional<Change> divert(Step step) {
        return placement.usableFallback(step).map(fallback -> transitions.divert(delivery, fallback, null));
    }
}

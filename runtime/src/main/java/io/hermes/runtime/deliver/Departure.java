package io.hermes.runtime.deliver;

import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.event.Scope;
import io.hermes.rules.template.TemplateException;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.store.Lease;
import java.util.concurrent.ThreadLocalRandom;

/** What becomes of a leased delivery whose turn has come: a call, or a change that needs none. */
sealed interface Departure {
    /** The delivery goes out. */
    record Go(Step step, Call call) implements Departure {}

    /** The delivery goes back to the store, or ends. */
    record Stay(Change change) implements Departure {}

    /** Judges by the rules as they are now. {@code circuitOpenedAt} is 0 while the circuit is closed. */
    static Departure of(Policy policy, Lease lease, long circuitOpenedAt, long now) {
        Delivery delivery = lease.delivery();
        if (policy.isBehind(delivery, now)) {
            return new Stay(Change.of(delivery, delivery.dueAt(now + 1000, now)));
        }
        Step step = policy.find(delivery.task()).step();
        if (step == null || step.route().spec().suspend() || !step.task().equals(delivery.task())) {
            return new Stay(Change.of(delivery, policy.put(delivery, now, now)));
        }
        var aftermath = new Aftermath(policy, step, lease, now);
        if (delivery.reason().equals(Delivery.LEASE_EXPIRED)) {
            return new Stay(aftermath.ofExpiredLease(ThreadLocalRandom.current().nextDouble()));
        }
        if (now >= step.expiresAt(delivery)) {
            return new Stay(aftermath.ofDeath(
                    "Expired",
                    "not delivered within expireAfter: " + step.action().spec().expireAfter()));
        }
        if (circuitOpenedAt != 0
                && now - Math.max(circuitOpenedAt, delivery.origin().at()) > step.maxAgeMillis()) {
            return new Stay(aftermath.ofDeath(
                    "CircuitOpen",
                    "the target was down for longer than circuitBreaker.maxAge: "
                            + step.executor().circuitBreaker().maxAge()));
        }
        try {
            Scope scope = Steps.of(delivery.steps()).in(Scope.of(lease.event()));
            return step.action().applies(scope)
                    ? new Go(step, Calls.of(step, lease, scope))
                    : new Stay(aftermath.ofSkip());
        } catch (TemplateException e) {
            Outcome failure = Outcome.failed(e);
            return new Stay(aftermath.ofDeath(failure.reason(), failure.message()));
        }
    }
}

package io.hermes.runtime.deliver;

import io.hermes.rules.engine.Attempt;
import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Circuit;
import io.hermes.rules.engine.Decision;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Engine;
import io.hermes.rules.engine.Input;
import io.hermes.rules.engine.Snapshot;
import io.hermes.rules.engine.State;
import io.hermes.rules.engine.Subject;
import io.hermes.rules.event.Event;
import io.hermes.runtime.store.Lease;
import java.util.List;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks the engine about one delivery. Whatever goes wrong, there is an answer, so that no lease is left hanging. */
final class Decisions {
    private static final Logger LOG = LoggerFactory.getLogger(Decisions.class);

    /** Stands for an event that is too large to load. The engine then leaves a {@code when} undecided. */
    static final Supplier<Event> NOT_LOADED = () -> {
        throw new IllegalStateException("the event is too large to load");
    };

    private Decisions() {}

    static Decision about(Lease lease, Snapshot rules, Circuit circuit, Input input, long now) {
        return about(lease.delivery(), lease::event, rules, circuit, input, now);
    }

    static Decision about(
            Delivery delivery, Supplier<Event> event, Snapshot rules, Circuit circuit, Input input, long now) {
        try {
            return Engine.decide(Subject.of(delivery, event), rules, circuit, input, now);
        } catch (RuntimeException | StackOverflowError e) {
            LOG.error("cannot decide about {} of event {}", delivery.task(), delivery.event(), e);
            var failure = new Input.Unprocessable("InternalError", "Hermes failed on it; the log has the cause");
            Change death = input instanceof Input.Unprocessable
                    ? new Change(
                            delivery,
                            List.of(delivery.in(State.DEAD, failure.reason(), now)),
                            Attempt.note(Attempt.Outcome.FAILED, now, failure.reason(), failure.message()))
                    : about(delivery, event, rules, circuit, failure, now).change();
            return new Decision(List.of(death), List.of(), List.of(), null, null, false);
        }
    }

    /** The end of a delivery whose event would not fit this pod's heap. */
    static Change tooLarge(Delivery delivery, Snapshot rules, long now) {
        var failure = new Input.Unprocessable(
                "TooLarge",
                "it takes about %d MiB to hold, which this pod's heap cannot spare. Give the pod more memory, then replay it"
                        .formatted(delivery.size() >> 20));
        return about(delivery, NOT_LOADED, rules, Circuit.CLOSED, failure, now).change();
    }
}

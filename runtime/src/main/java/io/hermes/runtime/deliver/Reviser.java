package io.hermes.runtime.deliver;

import io.hermes.rules.engine.Attempt;
import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.State;
import io.hermes.rules.engine.Task;
import io.hermes.runtime.store.Counters;
import io.hermes.runtime.store.DeliveryGroup;
import io.hermes.runtime.store.Handover;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Moves waiting deliveries to where the rules and the circuits now put them. The counters tell it where to look. */
final class Reviser {
    private static final int PAGE = 1000;

    private final Engine engine;
    private final Counters counters;
    private final Handover handover;

    Reviser(Engine engine, Counters counters, Handover handover) {
        this.engine = engine;
        this.counters = counters;
        this.handover = handover;
    }

    /** Revises a page of each group that is out of place, and tells whether there are more. */
    boolean revise() {
        boolean more = false;
        for (DeliveryGroup group : counters.deliveries().keySet()) {
            if (group.state().isPending()) {
                more |= revise(group, engine.policy().get(), engine.clock().millis()) == PAGE;
            }
        }
        return more;
    }

    private int revise(DeliveryGroup group, Policy policy, long now) {
        Policy.Place place = policy.place(group.task());
        if (!place.task().equals(group.task()) || !place.parkedFor().equals(group.reason())) {
            return apply(
                    group,
                    Long.MAX_VALUE,
                    policy,
                    delivery -> Change.of(delivery, policy.put(delivery, delivery.dueAt(), now)));
        }
        long overdueBefore = policy.overdueBefore(group, now);
        if (overdueBefore == Long.MIN_VALUE) {
            return 0;
        }
        Task task = group.task();
        Attempt note = Attempt.note(
                Attempt.Outcome.FAILED,
                now,
                group.reason(),
                "waited longer than maxAge for route %s, its action %s and executor %s to exist"
                        .formatted(task.route(), task.action(), task.executor()));
        int died = apply(
                group,
                overdueBefore,
                policy,
                delivery -> new Change(delivery, List.of(delivery.in(State.DEAD, group.reason(), now)), note));
        if (died > 0) {
            engine.alerts().deadLetters(task, group.reason());
        }
        return died;
    }

    private int apply(DeliveryGroup group, long parkedBefore, Policy policy, Function<Delivery, Change> revision) {
        long now = engine.clock().millis();
        List<Change> changes = engine.deliveries().some(group, parkedBefore, PAGE).stream()
                .filter(delivery -> !policy.isBehind(delivery, now))
                .map(revision)
                .toList();
        return changes.isEmpty()
                ? 0
                : engine.deliveries().settle(changes, Map.of(), handover).size();
    }
}

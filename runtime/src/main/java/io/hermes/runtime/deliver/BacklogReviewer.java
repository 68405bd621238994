package io.hermes.runtime.deliver;

import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Circuit;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Input;
import io.hermes.rules.engine.Snapshot;
import io.hermes.rules.engine.Sweep;
import io.hermes.rules.event.Event;
import io.hermes.runtime.store.Counters;
import io.hermes.runtime.store.Deliveries;
import io.hermes.runtime.store.DeliveryGroup;
import io.hermes.runtime.store.Handover;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Shows the engine those waiting deliveries that an edit, a circuit or a deadline may concern. The counters tell it where to look. */
final class BacklogReviewer {
    private static final int PAGE = 1000;

    private final DeliveryServices services;
    private final Counters counters;
    private final Function<String, Circuit> circuits;
    private final Handover handover;

    BacklogReviewer(
            DeliveryServices services, Counters counters, Function<String, Circuit> circuits, Handover handover) {
        this.services = services;
        this.counters = counters;
        this.circuits = circuits;
        this.handover = handover;
    }

    /** Reviews a page of each group that needs it, and tells whether anything changed, as there may then be more. */
    boolean review() {
        boolean changed = false;
        for (DeliveryGroup group : counters.deliveries().keySet()) {
            changed |= group.state().isPending() && review(group);
        }
        return changed;
    }

    private boolean review(DeliveryGroup group) {
        Snapshot rules = services.versions().current();
        Circuit circuit = circuits.apply(group.task().executor());
        long now = services.clock().millis();
        Deliveries store = services.deliveries();
        List<Change> changes = Sweep.of(group.task(), group.reason(), rules, circuit, now).stream()
                .flatMap(sweep ->
                        store.waiting(group, sweep, PAGE, services.memory().page()).stream())
                .flatMap(delivery ->
                        Decisions.about(delivery, () -> event(delivery), rules, circuit, Input.REVIEW, now)
                                .changes()
                                .stream())
                .toList();
        List<Change> applied = changes.isEmpty() ? changes : store.settle(changes, Map.of(), handover);
        for (Change change : applied) {
            change.after().forEach(delivery -> services.alerts().ifDead(delivery, null));
        }
        return !applied.isEmpty();
    }

    private Event event(Delivery delivery) {
        return delivery.size() > services.memory().page()
                ? Decisions.NOT_LOADED.get()
                : services.deliveries().load(List.of(delivery)).get(0).event();
    }
}

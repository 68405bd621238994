package io.hermes.runtime.admin;

import io.hermes.rules.engine.Attempt;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Task;
import io.hermes.runtime.history.FinishedAction;
import io.hermes.runtime.history.ListedEvent;
import io.hermes.runtime.history.Names;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What became of one action of an event. It comes from the record alone, so no edit of the rules changes it.
 *
 * @param outcome succeeded, skipped, pending, dead or cancelled
 * @param at when it was skipped, or its successful call began
 * @param detail the {@code when} that was false, or why a delivery last failed or waits
 */
record ActionOutcome(
        String route,
        String action,
        String executor,
        String outcome,
        @Nullable Instant at,
        String detail) {

    /** Finished actions come first, in their order. One that is owed again, after a replay, counts as owed. */
    static List<ActionOutcome> of(ListedEvent event, List<FinishedAction> finished) {
        Map<List<String>, ActionOutcome> outcomes = new LinkedHashMap<>();
        finished.stream()
                .filter(each -> event.flow().routes().contains(each.route()))
                .sorted(Comparator.comparing(FinishedAction::at))
                .forEach(each -> outcomes.put(
                        List.of(each.route(), each.action()),
                        new ActionOutcome(
                                each.route(),
                                each.action(),
                                each.executor(),
                                each.outcome(),
                                each.at(),
                                each.message())));
        for (Delivery delivery : event.deliveries()) {
            Task task = delivery.task();
            outcomes.put(
                    List.of(task.route(), task.action()),
                    new ActionOutcome(
                            task.route(),
                            task.action(),
                            task.executor(),
                            Names.of(delivery.state().status()),
                            null,
                            delivery.reason()));
        }
        return List.copyOf(outcomes.values());
    }

    boolean wasSkipped() {
        return outcome.equals(Attempt.Outcome.SKIPPED.stored());
    }

    boolean hasSucceeded() {
        return outcome.equals(Attempt.Outcome.SUCCEEDED.stored());
    }
}

package io.hermes.rules.diff;

import com.google.common.collect.Lists;
import com.google.common.collect.MapDifference;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.diff.Difference.Effect;
import io.hermes.rules.engine.CancelKey;
import io.hermes.rules.engine.Circuit;
import io.hermes.rules.engine.Decision;
import io.hermes.rules.engine.Engine;
import io.hermes.rules.engine.Input;
import io.hermes.rules.engine.Snapshot;
import io.hermes.rules.engine.Subject;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Scope;
import io.hermes.rules.match.Action;
import io.hermes.rules.match.Route;
import io.hermes.rules.template.TemplateException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * What one set of rules makes of one event through its routes' waits and cancellations.
 *
 * @param matters a value for each thing that could differ under other rules
 * @param fired the routes that fire
 * @param cancels whether the event cancels in any route
 */
record Timing(Map<Timing.Matter, Object> matters, List<String> fired, boolean cancels) {
    private static final String CANCELS = "(cancels)";
    private static final UUID REF = new UUID(0, 0);

    /** Stands in a comparison like a delivery. An action in parentheses is about its whole route. */
    record Matter(String route, String action, String executor) {}

    static Timing of(Rules rules, List<Route> fired, Event event) {
        Map<Matter, Object> matters = new HashMap<>();
        for (Route route : fired) {
            for (Action action : route.actions()) {
                if (action.spec().notBefore() != null) {
                    notBefore(action, event)
                            .ifPresent(time -> matters.put(
                                    new Matter(route.name(), action.name() + " (notBefore)", route.executorOf(action)),
                                    time));
                }
            }
        }
        if (!rules.cancelling().isEmpty()
                || fired.stream().anyMatch(route -> !route.after().isEmpty())) {
            Decision arrival = Engine.decide(
                    Subject.arriving(REF, event),
                    Snapshot.of(rules, 0),
                    Circuit.CLOSED,
                    Input.ARRIVED,
                    event.receivedAt().toEpochMilli());
            arrival.cancelKeys()
                    .forEach(key -> matters.put(
                            new Matter(
                                    key.route(), key.role() == CancelKey.Role.CANCELS ? CANCELS : "(cancelOn.key)", ""),
                            key));
            Set<String> owing = arrival.added().stream()
                    .map(delivery -> delivery.task().route())
                    .collect(Collectors.toSet());
            for (Route route : fired) {
                Set<String> awaited = Sets.intersection(Set.copyOf(route.after()), owing);
                if (!awaited.isEmpty()) {
                    matters.put(new Matter(route.name(), "(after)", ""), awaited);
                }
            }
        }
        return new Timing(
                matters,
                Lists.transform(fired, Route::name),
                matters.keySet().stream().anyMatch(matter -> matter.action().equals(CANCELS)));
    }

    /** One that needs an answer is compared as it is written. One that fails shows as a broken delivery too. */
    private static Optional<?> notBefore(Action action, Event event) {
        try {
            return action.notBefore(Scope.of(event));
        } catch (TemplateException e) {
            return Optional.ofNullable(action.spec().notBefore());
        }
    }

    /** Leaves out the timing of a route that fires on one side only, which its deliveries speak for. */
    Map<Matter, Effect> changesIn(Timing proposed) {
        Map<Matter, Effect> effects = new HashMap<>();
        MapDifference<Matter, Object> difference = Maps.difference(matters, proposed.matters);
        difference.entriesOnlyOnLeft().keySet().forEach(matter -> effects.put(matter, Effect.lost));
        difference.entriesOnlyOnRight().keySet().forEach(matter -> effects.put(matter, Effect.gained));
        difference.entriesDiffering().keySet().forEach(matter -> effects.put(matter, Effect.changed));
        effects.keySet()
                .removeIf(matter -> !matter.action().equals(CANCELS)
                        && !(fired.contains(matter.route()) && proposed.fired.contains(matter.route())));
        return effects;
    }

    boolean isUnmatched() {
        return fired.isEmpty() && !cancels;
    }
}

package io.hermes.rules.match;

import io.hermes.crds.route.Match;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Scope;
import io.hermes.rules.template.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A route's compiled {@code match}. */
public record Criteria(
        Names collectors,
        Names sources,
        Names eventTypes,
        List<Condition> allOf,
        List<Condition> anyOf,
        List<Condition> noneOf,
        @Nullable Expression expression) {

    /** Holds for every event, of any namespace. */
    static final Criteria ALWAYS = new Criteria(
            new Names(Names.COLLECTOR, List.of()),
            new Names(Names.SOURCE, List.of()),
            new Names(Names.TYPE, List.of()),
            List.of(),
            List.of(),
            List.of(),
            null);

    static Criteria compile(Match match, List<String> storedCollectors) {
        return new Criteria(
                Names.collectors(match.collectors(), storedCollectors),
                new Names(Names.SOURCE, match.sources()),
                new Names(Names.TYPE, match.eventTypes()),
                match.allOf().stream().map(Condition::new).toList(),
                match.anyOf().stream().map(Condition::new).toList(),
                match.noneOf().stream().map(Condition::new).toList(),
                match.expression() == null ? null : Expression.compile(match.expression()));
    }

    /** Holds for the events of these types from these collectors. */
    static Criteria of(List<String> types, List<String> collectors, List<String> storedCollectors) {
        return compile(
                new Match(collectors, List.of(), types, List.of(), List.of(), List.of(), null), storedCollectors);
    }

    /**
     * Whether every part holds. The expression comes last, so it never sees an event that another part turns away.
     *
     * @throws TemplateException if the expression fails on this event
     */
    public boolean hold(Scope scope) {
        Event event = scope.event();
        return eventTypes.contains(event.type())
                && collectors.contains(event.collector())
                && sources.contains(event.source())
                && !anyGives(false, allOf, scope)
                && (anyOf.isEmpty() || anyGives(true, anyOf, scope))
                && !anyGives(true, noneOf, scope)
                && (expression == null || expression.test(scope));
    }

    List<Guard> guards() {
        List<Guard> guards = new ArrayList<>();
        Stream.of(eventTypes, collectors, sources)
                .forEach(names -> names.guard().ifPresent(guards::add));
        allOf.forEach(condition -> condition.guard().ifPresent(guards::add));
        anyOf.stream()
                .map(Condition::guard)
                .reduce((one, other) -> one.flatMap(guard -> other.flatMap(guard::or)))
                .flatMap(guard -> guard)
                .ifPresent(guards::add);
        return guards;
    }

    private static boolean anyGives(boolean result, List<Condition> conditions, Scope scope) {
        for (int i = 0; i < conditions.size(); i++) {
            if (conditions.get(i).holds(scope) == result) {
                return true;
            }
        }
        return false;
    }
}

package io.hermes.runtime.store;

import io.hermes.rules.engine.EventStatus;
import io.hermes.rules.event.Event;
import io.hermes.rules.manifest.NamespaceScope;
import io.hermes.rules.match.Action;
import io.hermes.rules.match.Cancellation;
import io.hermes.rules.match.Route;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What events of one sort share. Flows are mostly few, so a search by any of these fields picks flows first and then reads
 * one index.
 *
 * @param routes the routes that matched, and a {@link Cancellation#markOf mark} for each in which the event only cancels
 * @param executors those that the routes named at the time, fallbacks included
 */
public record Flow(Outcome outcome, String collector, List<String> routes, List<String> executors, String type) {
    /** In counters, stands for the types of flows that were too many to count apart. No event's type holds NUL. */
    static final String MANY_TYPES = "\0";

    private static final int PARTS = 5;

    /** How the intake judged an event. */
    public enum Outcome {
        ROUTED,
        UNMATCHED,
        UNDECODABLE;

        private final String stored = name().toLowerCase(Locale.ROOT);

        public static Outcome parse(String stored) {
            return valueOf(stored.toUpperCase(Locale.ROOT));
        }

        /** The status of such an event once it has no delivery. */
        public EventStatus status() {
            return switch (this) {
                case ROUTED -> EventStatus.SUCCEEDED;
                case UNMATCHED -> EventStatus.UNMATCHED;
                case UNDECODABLE -> EventStatus.UNDECODABLE;
            };
        }

        public String stored() {
            return stored;
        }
    }

    public static Flow unrouted(Outcome outcome, Event event) {
        return new Flow(outcome, event.collector(), List.of(), List.of(), event.type());
    }

    /** The flow of events that these routes matched; if there are none, of unmatched ones. */
    public static Flow routed(String collector, String type, List<Route> routes) {
        Set<String> executors = new TreeSet<>();
        for (Route route : routes) {
            for (Action action : route.actions()) {
                executors.add(route.executorOf(action));
                route.fallbackOf(action).ifPresent(executors::add);
            }
        }
        return new Flow(
                routes.isEmpty() ? Outcome.UNMATCHED : Outcome.ROUTED,
                collector,
                routes.stream().map(Route::name).toList(),
                List.copyOf(executors),
                type);
    }

    /** Whether this is a counter's sum over flows that differ only in their types. */
    public boolean hasManyTypes() {
        return type.equals(MANY_TYPES);
    }

    public Flow withType(String other) {
        return new Flow(outcome, collector, routes, executors, other);
    }

    /** The routes that owe the event their actions. */
    public List<String> firedRoutes() {
        return routes.stream().filter(name -> !Cancellation.isMark(name)).toList();
    }

    /** Keeps the record of where the event cancelled on arrival. */
    Flow withCancellingOf(Flow earlier) {
        return withRoutes(
                Stream.concat(routes.stream(), earlier.routes.stream().filter(Cancellation::isMark))
                        .distinct()
                        .toList(),
                executors);
    }

    /** As if there were no routes but those in the scope. */
    public Flow within(NamespaceScope scope) {
        return scope.isAll() ? this : withRoutes(scope.own(routes, name -> name), scope.own(executors, name -> name));
    }

    /** Takes what is in the scope from the other flow, and keeps the rest. */
    public Flow withPartOf(Flow other, NamespaceScope scope) {
        if (scope.isAll()) {
            return other;
        }
        Flow part = other.within(scope);
        return withRoutes(
                Stream.concat(routes.stream().filter(name -> !scope.owns(name)), part.routes.stream())
                        .toList(),
                Stream.concat(executors.stream().filter(name -> !scope.owns(name)), part.executors.stream())
                        .sorted()
                        .toList());
    }

    private Flow withRoutes(List<String> taking, List<String> named) {
        Outcome judged =
                outcome == Outcome.UNDECODABLE ? outcome : taking.isEmpty() ? Outcome.UNMATCHED : Outcome.ROUTED;
        return new Flow(judged, collector, taking, named, type);
    }

    /** The value of the events' {@code flow} column. */
    public long id() {
        return Refs.hash(tallyName());
    }

    String tallyName() {
        return Tally.join(outcome.stored(), collector, String.join(",", routes), String.join(",", executors), type);
    }

    static Flow ofTally(String name) {
        String[] parts = Tally.split(name, PARTS);
        return new Flow(Outcome.parse(parts[0]), parts[1], names(parts[2]), names(parts[3]), parts[4]);
    }

    static int typeOffset(String tallyName) {
        return Tally.lastPartOffset(tallyName, PARTS);
    }

    /** Reads an event's row. */
    public static Flow read(ResultSet row) throws SQLException {
        return new Flow(
                Outcome.parse(row.getString("outcome")),
                row.getString("collector"),
                names(row.getString("routes")),
                names(row.getString("executors")),
                row.getString("type"));
    }

    private static List<String> names(String commaSeparated) {
        return commaSeparated.isEmpty() ? List.of() : List.of(commaSeparated.split(",", -1));
    }
}

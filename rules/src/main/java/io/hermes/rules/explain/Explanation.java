package io.hermes.rules.explain;

import io.hermes.rules.event.Event;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Why each route does or does not fire on an event.
 *
 * @param problem why the event is undecodable, in which case no route sees it
 * @param routes those that fire first, then the others by how near they came
 * @param omitted how many more routes there are, none of which fires
 */
public record Explanation(Subject event, @Nullable String problem, List<RouteReport> routes, int omitted) {
    /** What the event is called. */
    public record Subject(String id, String type, String collector, String source, String key, int priority) {
        static Subject of(Event event) {
            return new Subject(
                    event.id(), event.type(), event.collector(), event.source(), event.key(), event.priority());
        }
    }

    /** What became of a route. One that is outranked matches, but another of its exclusive group fires. */
    public enum Result {
        fires,
        /** It does not fire, but the event cancels in it. */
        cancels,
        outranked,
        failed,
        unmatched
    }

    /**
     * One route.
     *
     * @param reason why it does not fire, or what will hold its deliveries back; empty if there is nothing to say
     * @param brokerKeys by action, the key whose order it keeps into its broker, where the route has no {@code ordering}
     * @param actions empty unless it fires
     * @param overTime what its {@code after} and {@code cancelOn} mean for the event, in sentences
     */
    public record RouteReport(
            String name,
            Result result,
            String reason,
            List<Clause> clauses,
            String orderingKey,
            Map<String, String> brokerKeys,
            List<Preview> actions,
            List<String> overTime) {
        public RouteReport(
                String name,
                Result result,
                String reason,
                List<Clause> clauses,
                String orderingKey,
                Map<String, String> brokerKeys,
                List<Preview> actions) {
            this(name, result, reason, clauses, orderingKey, brokerKeys, actions, List.of());
        }

        public RouteReport withActions(List<Preview> others) {
            return new RouteReport(name, result, reason, clauses, orderingKey, brokerKeys, others, overTime);
        }
    }

    /**
     * One part of a match.
     *
     * @param part its field, as {@code allOf[0]}
     * @param holds whether its test is true, which under {@code noneOf} is what stops the route
     * @param blocks whether it stops the route
     * @param seen the values that it saw, as JSON that may be cut short, or why there were none
     */
    public record Clause(String part, String test, boolean holds, boolean blocks, String seen) {}

    /** The names of the routes that fire. */
    public List<String> fired() {
        return routes.stream()
                .filter(route -> route.result() == Result.fires)
                .map(RouteReport::name)
                .toList();
    }

    /** The names of the routes in which it only cancels. */
    public List<String> cancelling() {
        return routes.stream()
                .filter(route -> route.result() == Result.cancels)
                .map(RouteReport::name)
                .toList();
    }

    public Explanation withRoutes(List<RouteReport> others) {
        return new Explanation(event, problem, others, omitted);
    }

    /** Keeps the routes that fire, and as many others as fit in the limit. */
    public Explanation limitedTo(int limit) {
        int kept = Math.min(
                routes.size(), Math.max(limit, fired().size() + cancelling().size()));
        return new Explanation(event, problem, routes.subList(0, kept), omitted + routes.size() - kept);
    }
}

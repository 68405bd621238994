package io.hermes.rules.match;

import io.hermes.rules.event.Event;
import io.hermes.rules.event.Scope;
import io.hermes.rules.manifest.ResourceName;
import io.hermes.rules.template.TemplateException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;

/** Decides which routes an event fires. It is pure, and safe to share between threads. */
public final class Router {
    private final List<Route> routes;
    private final RouteIndex index;

    public Router(Collection<Route> routes) {
        this.routes = routes.stream()
                .sorted(Comparator.comparingInt((Route route) -> -route.spec().priority())
                        .thenComparing(Route::name))
                .toList();
        this.index = RouteIndex.of(this.routes);
    }

    /** Every route, highest priority first and then by name. */
    public List<Route> routes() {
        return routes;
    }

    public Plan route(Event event) {
        Scope scope = Scope.of(event);
        Candidates candidates = new Candidates();
        index.find(scope, candidates);
        Arrays.sort(candidates.positions, 0, candidates.count);

        List<Route> matching = new ArrayList<>(2);
        List<String> errors = new ArrayList<>(0);
        boolean grouped = false;
        for (int i = 0; i < candidates.count; i++) {
            Route route = routes.get(candidates.positions[i]);
            try {
                if ((i == 0 || candidates.positions[i] != candidates.positions[i - 1])
                        && route.criteria().hold(scope)) {
                    matching.add(route);
                    grouped |= route.exclusiveGroup() != null;
                }
            } catch (TemplateException e) {
                errors.add(route.name() + ": " + e.getMessage());
            }
        }
        return new Plan(grouped ? onePerGroup(matching, event.type()) : matching, errors);
    }

    // Routes come in order of priority and name, so the first wins a tie.
    private static List<Route> onePerGroup(List<Route> matching, String type) {
        Map<ResourceName, Route> winners = new HashMap<>();
        for (Route route : matching) {
            ResourceName group = route.exclusiveGroup();
            if (group != null) {
                winners.merge(
                        group, route, (first, next) -> closeness(next, type) > closeness(first, type) ? next : first);
            }
        }
        matching.removeIf(
                route -> route.exclusiveGroup() != null && !route.equals(winners.get(route.exclusiveGroup())));
        return matching;
    }

    private static int closeness(Route route, String type) {
        return route.criteria().eventTypes().closeness(type);
    }

    private static final class Candidates implements IntConsumer {
        int[] positions = new int[4];
        int count;

        @Override
        public void accept(int position) {
            if (count == positions.length) {
                positions = Arrays.copyOf(positions, count * 2);
            }
            positions[count++] = position;
        }
    }
}

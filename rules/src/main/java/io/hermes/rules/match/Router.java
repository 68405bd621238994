package io.hermes.rules.match;

import com.google.common.base.Suppliers;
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
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Decides which routes an event fires. It is pure, and safe to share between threads. Each namespace has an index of its
 * own, so that an edit rebuilds only one, and an event costs nothing for the routes that cannot see it.
 */
public final class Router {
    private static final Comparator<Route> ORDER =
            Comparator.comparingInt((Route route) -> -route.spec().priority()).thenComparing(Route::name);

    /** The routes of one namespace, and the collectors of others that they name. */
    private record Part(List<Route> routes, Set<Route> members, RouteIndex index, Set<String> sharedCollectors) {
        static Part of(String namespace, Set<Route> members) {
            List<Route> routes = members.stream().sorted(ORDER).toList();
            return new Part(
                    routes,
                    members,
                    RouteIndex.of(routes),
                    routes.stream()
                            .flatMap(route -> route.collectors().stream())
                            .filter(collector ->
                                    !ResourceName.namespaceOf(collector).equals(namespace))
                            .collect(Collectors.toSet()));
        }
    }

    private final Map<String, Part> parts = new TreeMap<>();
    private final Map<String, List<Part>> subscribers = new HashMap<>();
    private final @Nullable Part only;
    private final Supplier<List<Route>> routes = Suppliers.memoize(() -> parts.values().stream()
            .flatMap(part -> part.routes().stream())
            .sorted(ORDER)
            .toList());

    public Router(Collection<Route> routes) {
        this(routes, Map.of());
    }

    private Router(Collection<Route> routes, Map<String, Part> before) {
        routes.stream()
                .collect(Collectors.groupingBy(Route::namespace, Collectors.toSet()))
                .forEach((namespace, members) -> {
                    Part known = before.get(namespace);
                    parts.put(
                            namespace,
                            known != null && known.members().equals(members) ? known : Part.of(namespace, members));
                });
        parts.values()
                .forEach(part -> part.sharedCollectors()
                        .forEach(collector -> subscribers
                                .computeIfAbsent(collector, first -> new ArrayList<>())
                                .add(part)));
        this.only = parts.size() == 1 ? parts.values().iterator().next() : null;
    }

    /** A router for these routes, which keeps the index of each namespace whose routes are the very same. */
    public Router update(Collection<Route> routes) {
        return new Router(routes, parts);
    }

    /** Every route, highest priority first and then by name. */
    public List<Route> routes() {
        return routes.get();
    }

    public Plan route(Event event) {
        Scope scope = Scope.of(event);
        List<Route> matching = new ArrayList<>(2);
        List<String> errors = new ArrayList<>(0);
        if (only != null) {
            match(only, scope, matching, errors);
        } else {
            Part own = parts.get(ResourceName.namespaceOf(event.collector()));
            if (own != null) {
                match(own, scope, matching, errors);
            }
            subscribers
                    .getOrDefault(event.collector(), List.of())
                    .forEach(part -> match(part, scope, matching, errors));
            matching.sort(ORDER);
        }
        boolean grouped = false;
        for (int i = 0; i < matching.size(); i++) {
            grouped |= matching.get(i).exclusiveGroup() != null;
        }
        return new Plan(grouped ? onePerGroup(matching, event.type()) : matching, errors);
    }

    private static void match(Part part, Scope scope, List<Route> matching, List<String> errors) {
        Candidates candidates = new Candidates();
        part.index().find(scope, candidates);
        Arrays.sort(candidates.positions, 0, candidates.count);
        for (int i = 0; i < candidates.count; i++) {
            Route route = part.routes().get(candidates.positions[i]);
            try {
                if ((i == 0 || candidates.positions[i] != candidates.positions[i - 1])
                        && route.criteria().hold(scope)) {
                    matching.add(route);
                }
            } catch (TemplateException e) {
                errors.add(route.name() + ": " + e.getMessage());
            }
        }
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

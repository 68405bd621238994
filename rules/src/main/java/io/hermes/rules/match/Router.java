package io.hermes.rules.match;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import io.hermes.crds.runtime.AttachedNamespaces;
import io.hermes.rules.event.Budget;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Scope;
import io.hermes.rules.manifest.NamespaceScope;
import io.hermes.rules.manifest.ResourceName;
import io.hermes.rules.template.TemplateException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
    private record Part(
            String namespace, List<Route> routes, Set<Route> members, RouteIndex index, Set<String> sharedCollectors) {
        static Part of(String namespace, Set<Route> members) {
            List<Route> routes = members.stream().sorted(ORDER).toList();
            return new Part(
                    namespace,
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
    private final AttachedNamespaces.@Nullable Limits limits;
    private final Supplier<List<Route>> routes = Suppliers.memoize(() -> parts.values().stream()
            .flatMap(part -> part.routes().stream())
            .sorted(ORDER)
            .toList());

    public Router(Collection<Route> routes) {
        this(routes, Map.of(), null);
    }

    private Router(Collection<Route> routes, Map<String, Part> before, AttachedNamespaces.@Nullable Limits limits) {
        this.limits = limits;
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
        return update(routes, limits);
    }

    /** The same, with what each attached namespace may cost for the events of others. */
    public Router update(Collection<Route> routes, AttachedNamespaces.@Nullable Limits newLimits) {
        return new Router(routes, parts, newLimits);
    }

    /** Every route, highest priority first and then by name. */
    public List<Route> routes() {
        return routes.get();
    }

    public boolean isEmpty() {
        return parts.isEmpty();
    }

    /** Routes an event as it arrives. */
    public Plan route(Event event) {
        return route(event, NamespaceScope.ALL, limits);
    }

    /** Routes a stored event on request. No sender waits for that, so the limits on shared events do not apply. */
    public Plan routeInFull(Event event, NamespaceScope among) {
        return route(event, among, null);
    }

    private Plan route(Event event, NamespaceScope among, AttachedNamespaces.@Nullable Limits bounds) {
        Plan plan = Plan.empty();
        if (only != null && bounds == null && among.isAll()) {
            match(only, Scope.of(event), plan);
            return plan;
        }
        Part own = parts.get(ResourceName.namespaceOf(event.collector()));
        if (own != null && among.owns(event.collector())) {
            match(own, Scope.of(event), plan);
        }
        for (Part part : subscribers.getOrDefault(event.collector(), List.of())) {
            if (!among.owns(part.routes().get(0).name())) {
                continue;
            }
            if (bounds == null || part.namespace().isEmpty()) {
                match(part, Scope.of(event), plan);
            } else {
                matchWithin(new Allowance(bounds, event), part, plan);
            }
        }
        plan.routes().sort(ORDER);
        return plan;
    }

    /** All of the namespace's routes fire or none, since an exclusive group cannot be decided in part. */
    private static void matchWithin(Allowance allowance, Part part, Plan plan) {
        Plan own = Plan.empty();
        Route stoppedAt = match(part, allowance.scope(), own);
        Optional<Plan.Excess> excess =
                stoppedAt != null ? Optional.of(allowance.outOfSteps(stoppedAt)) : allowance.excessOf(own.routes());
        excess.ifPresentOrElse(plan.excesses()::add, () -> {
            plan.routes().addAll(own.routes());
            plan.errors().addAll(own.errors());
            plan.budgets().put(part.namespace(), allowance.scope().budget());
        });
    }

    /** Adds the part's routes that fire to the plan. If the scope's budget runs out, it gives the route where it did. */
    private static @Nullable Route match(Part part, Scope scope, Plan plan) {
        Candidates candidates = new Candidates();
        try {
            part.index().find(scope, candidates);
        } catch (Budget.ExceededException e) {
            // The index reads fields for all routes at once.
        }
        String collector = scope.event().collector();
        if (scope.budget().isExceeded()) {
            return Iterables.find(part.routes(), route -> route.collectors().contains(collector));
        }
        Arrays.sort(candidates.positions, 0, candidates.count);
        int first = plan.routes().size();
        boolean grouped = false;
        for (int i = 0; i < candidates.count; i++) {
            Route route = part.routes().get(candidates.positions[i]);
            if ((i == 0 || candidates.positions[i] != candidates.positions[i - 1]) && holds(route, scope, plan)) {
                plan.routes().add(route);
                grouped |= route.exclusiveGroup() != null;
            }
            if (scope.budget().isExceeded()) {
                return route;
            }
        }
        if (grouped) {
            keepOnePerGroup(
                    plan.routes().subList(first, plan.routes().size()),
                    scope.event().type());
        }
        return null;
    }

    private static boolean holds(Route route, Scope scope, Plan plan) {
        try {
            try {
                return route.criteria().hold(scope);
            } catch (TemplateException e) {
                String error = route.name() + ": " + e.getMessage();
                plan.errors().add(error);
                scope.budget().spend(error.length()); // It is stored with the event.
                return false;
            }
        } catch (Budget.ExceededException e) {
            return false;
        }
    }

    // Routes come in order of priority and name, so the first wins a tie.
    private static void keepOnePerGroup(List<Route> matching, String type) {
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

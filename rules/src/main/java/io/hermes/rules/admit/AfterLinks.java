package io.hermes.rules.admit;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.client.CustomResource;
import io.hermes.crds.HermesRoute;
import io.hermes.rules.manifest.Problem;
import io.hermes.rules.manifest.ResourceId;
import io.hermes.rules.manifest.ResourceName;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the routes in force say in {@code after}: the names that lead nowhere, and the cycles. */
final class AfterLinks {
    private final Map<ResourceName, HermesRoute> routes = new LinkedHashMap<>();

    AfterLinks(Collection<CustomResource<?, ?>> inForce) {
        for (CustomResource<?, ?> resource : inForce) {
            if (resource instanceof HermesRoute route) {
                routes.put(ResourceName.of(route), route);
            }
        }
    }

    /** The routes that come after others. */
    Stream<HermesRoute> waiting() {
        return routes.values().stream().filter(route -> !route.getSpec().after().isEmpty());
    }

    /** A route that does not exist may yet be applied, so this refuses nothing. */
    List<Problem> dangling(HermesRoute route) {
        String namespace = ResourceName.of(route).namespace();
        List<String> after = route.getSpec().after();
        return IntStream.range(0, after.size())
                .filter(i -> !routes.containsKey(new ResourceName(namespace, after.get(i))))
                .mapToObj(
                        i -> Links.missing("spec.after[" + i + "]", ResourceId.ROUTE, after.get(i), namesIn(namespace)))
                .toList();
    }

    private Set<String> namesIn(String namespace) {
        return routes.keySet().stream()
                .filter(name -> name.namespace().equals(namespace))
                .map(ResourceName::name)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** The shortest way by which the route would wait for itself. */
    Optional<Problem> cycle(HermesRoute route) {
        ResourceName start = ResourceName.of(route);
        Map<String, String> reachedFrom = new HashMap<>();
        Deque<String> open = new ArrayDeque<>(List.of(start.name()));
        while (!open.isEmpty() && !reachedFrom.containsKey(start.name())) {
            String name = open.remove();
            HermesRoute found = routes.get(new ResourceName(start.namespace(), name));
            for (String earlier :
                    found == null ? List.<String>of() : found.getSpec().after()) {
                if (reachedFrom.putIfAbsent(earlier, name) == null) {
                    open.add(earlier);
                }
            }
        }
        if (!reachedFrom.containsKey(start.name())) {
            return Optional.empty();
        }
        Deque<String> way = new ArrayDeque<>(List.of(start.name()));
        do {
            way.addFirst(requireNonNull(reachedFrom.get(way.getFirst())));
        } while (!way.getFirst().equals(start.name()));
        return Optional.of(new Problem(
                "spec.after",
                "the route would wait for itself: " + String.join(" after ", way)
                        + "; take one of these out of after"));
    }
}

package io.hermes.rules.admit;

import static java.util.Objects.requireNonNull;

import io.hermes.crds.HermesRoute;
import io.hermes.rules.manifest.Problem;
import io.hermes.rules.manifest.ResourceId;
import io.hermes.rules.manifest.ResourceName;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What one runtime's routes say in {@code after}: the names that lead nowhere, and the cycles.
 *
 * @param routes each with its {@code after}, as it is written
 */
record AfterLinks(Map<ResourceName, List<String>> routes) {
    static AfterLinks of(Collection<HermesRoute> routes) {
        return new AfterLinks(routes.stream()
                .collect(Collectors.toMap(
                        ResourceName::of, route -> route.getSpec().after())));
    }

    /** A route that does not exist may yet be applied, so this refuses nothing. */
    List<Problem> dangling(ResourceName route) {
        String namespace = route.namespace();
        List<String> after = routes.getOrDefault(route, List.of());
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
    Optional<Problem> cycle(ResourceName start) {
        Map<String, String> reachedFrom = new HashMap<>();
        Deque<String> open = new ArrayDeque<>(List.of(start.name()));
        while (!open.isEmpty() && !reachedFrom.containsKey(start.name())) {
            String name = open.remove();
            for (String earlier : routes.getOrDefault(new ResourceName(start.namespace(), name), List.of())) {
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

package io.hermes.rules.admit;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import com.google.common.graph.Traverser;
import io.hermes.crds.HermesRoute;
import io.hermes.crds.route.RouteSpec;
import io.hermes.rules.manifest.Problem;
import io.hermes.rules.manifest.ResourceId;
import io.hermes.rules.manifest.ResourceName;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one runtime's routes say in {@code after}: the names that lead nowhere, and the waits that would never end. */
final class AfterLinks {
    /**
     * What decides whom a route waits for.
     *
     * @param after as it is written
     * @param joins whether it gathers with {@code all}
     * @param queue its ordering group, if it has {@code ordering}
     */
    record Link(
            List<String> after,
            boolean gathers,
            boolean joins,
            @Nullable String queue) {
        static final Link NONE = new Link(List.of(), false, false, null);

        static Link of(HermesRoute route) {
            RouteSpec spec = route.getSpec();
            return new Link(
                    spec.after(),
                    spec.gather() != null,
                    spec.gather() != null && !spec.gather().all().isEmpty(),
                    spec.ordering() == null
                            ? null
                            : Objects.requireNonNullElse(
                                    spec.ordering().group(),
                                    ResourceName.of(route).name()));
        }

        static Link of(ResourceName name, JsonNode spec) {
            return new Link(
                    spec.path("after").valueStream().map(JsonNode::asText).toList(),
                    spec.hasNonNull("gather"),
                    !spec.at("/gather/all").isEmpty(),
                    spec.hasNonNull("ordering") ? spec.at("/ordering/group").asText(name.name()) : null);
        }

        boolean mayWaitForEver() {
            return !after.isEmpty() || queue != null;
        }
    }

    /** A route that gathers, and whose groups cannot finish unless they, or their next members, get a key of this queue. */
    private record Need(ResourceName gathering, @Nullable String queue, String why) {}

    private final Map<ResourceName, Link> routes;
    private final List<ResourceName> waitingJoins;

    AfterLinks(Map<ResourceName, Link> routes) {
        this.routes = routes;
        waitingJoins = routes.keySet().stream()
                .filter(name -> link(name).joins() && !link(name).after().isEmpty())
                .toList();
    }

    static AfterLinks of(Collection<HermesRoute> routes) {
        return new AfterLinks(routes.stream().collect(Collectors.toMap(ResourceName::of, Link::of)));
    }

    private Link link(ResourceName route) {
        return routes.getOrDefault(route, Link.NONE);
    }

    /** A route that does not exist may yet be applied, so this refuses nothing. */
    List<Problem> dangling(ResourceName route) {
        String namespace = route.namespace();
        List<String> after = link(route).after();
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

    /** A wait that this route is part of, and that would never end. */
    Optional<Problem> endlessWait(ResourceName route) {
        return cycle(route).or(() -> groupBehindItsWaiter(route));
    }

    /** A route that waits holds its ordering key from the event's arrival, ahead of whatever asks for the key later. */
    private Optional<Problem> groupBehindItsWaiter(ResourceName route) {
        return withEarlier(route).stream()
                .filter(earlier -> link(earlier).queue() != null)
                .flatMap(this::needs)
                .flatMap(need -> routes.keySet().stream()
                        .filter(waiter -> waiter.namespace().equals(route.namespace())
                                && !link(waiter).gathers()
                                && Objects.equals(link(waiter).queue(), need.queue())
                                && withEarlier(waiter).containsAll(List.of(route, need.gathering())))
                        .map(waiter -> new Problem(
                                link(route).queue() == null ? "spec.after" : "spec.ordering",
                                "the route " + waiter.name() + " would hold its ordering key while it waits for "
                                        + need.gathering().name() + ", whose " + need.why()
                                        + "; give one of them another ordering.group")))
                .min(Comparator.comparing(Problem::message));
    }

    private Stream<Need> needs(ResourceName ordered) {
        String queue = link(ordered).queue();
        if (link(ordered).gathers()) {
            return Stream.of(new Need(ordered, queue, "groups need that key to run"));
        }
        return waitingJoins.stream()
                .filter(join -> withEarlier(join).contains(ordered))
                .map(join -> new Need(join, queue, "other members need that key to pass " + ordered.name()));
    }

    /** The route, and all that it waits for directly or through others. */
    private Set<ResourceName> withEarlier(ResourceName route) {
        return Sets.newHashSet(Traverser.<ResourceName>forGraph(later ->
                        Lists.transform(link(later).after(), name -> new ResourceName(later.namespace(), name)))
                .breadthFirst(route));
    }

    /** The shortest way by which the route would wait for itself. */
    private Optional<Problem> cycle(ResourceName start) {
        Map<String, String> reachedFrom = new HashMap<>();
        Deque<String> open = new ArrayDeque<>(List.of(start.name()));
        while (!open.isEmpty() && !reachedFrom.containsKey(start.name())) {
            String name = open.remove();
            for (String earlier :
                    link(new ResourceName(start.namespace(), name)).after()) {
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

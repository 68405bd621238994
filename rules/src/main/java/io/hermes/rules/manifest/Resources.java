package io.hermes.rules.manifest;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.CustomResource;
import io.hermes.crds.Attached;
import io.hermes.crds.HermesCollector;
import io.hermes.crds.HermesExecutor;
import io.hermes.crds.HermesRoute;
import io.hermes.crds.HermesRuntime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A set of resources with their defaults applied. They must not be changed. */
public record Resources(
        List<HermesRuntime> runtimes,
        List<HermesCollector> collectors,
        List<HermesRoute> routes,
        List<HermesExecutor> executors,
        Namespaces namespaces) {

    public static final Resources NONE = of(List.of());

    /** Resources that all count as their runtime's own. */
    public static Resources of(Collection<? extends HasMetadata> resources) {
        return of(resources, Namespaces.OWN_ONLY);
    }

    /** Sorts resources by kind, and each kind by name. */
    public static Resources of(Collection<? extends HasMetadata> resources, Namespaces namespaces) {
        return new Resources(
                only(HermesRuntime.class, resources),
                only(HermesCollector.class, resources),
                only(HermesRoute.class, resources),
                only(HermesExecutor.class, resources),
                namespaces);
    }

    public List<CustomResource<?, ?>> all() {
        List<CustomResource<?, ?>> all = new ArrayList<>(runtimes);
        all.addAll(collectors);
        all.addAll(executors);
        all.addAll(routes);
        return all;
    }

    /** The namespace that a resource's manifest states, or empty. The name is the stored one. */
    public String namespaceOf(String kind, String name) {
        var wanted = new ResourceId(kind, ResourceName.parse(name));
        return all().stream()
                .filter(resource -> namespaces.idOf(resource).equals(wanted))
                .flatMap(resource -> Stream.ofNullable(resource.getMetadata().getNamespace()))
                .findFirst()
                .orElse("");
    }

    /** The names of the runtimes that are declared or referred to. */
    public Set<String> runtimeNames() {
        return all().stream().map(Resources::runtimeOf).collect(Collectors.toCollection(TreeSet::new));
    }

    /** One runtime and what refers to it. */
    public Resources forRuntime(String name) {
        return of(
                all().stream()
                        .filter(resource -> runtimeOf(resource).equals(name))
                        .toList(),
                namespaces);
    }

    private static String runtimeOf(CustomResource<?, ?> resource) {
        return resource.getSpec() instanceof Attached spec
                ? spec.runtimeRef().name()
                : resource.getMetadata().getName();
    }

    private static <T extends HasMetadata> List<T> only(Class<T> kind, Collection<? extends HasMetadata> resources) {
        return resources.stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .sorted(Comparator.comparing(resource -> resource.getMetadata().getName()))
                .toList();
    }
}

package io.hermes.rules.manifest;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.client.CustomResource;
import io.hermes.crds.HermesCollector;
import io.hermes.crds.HermesExecutor;
import io.hermes.crds.HermesRoute;
import io.hermes.crds.HermesRuntime;
import io.hermes.crds.runtime.AttachedNamespaces;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** A set of resources with their defaults applied. They must not be changed. */
public record Resources(
        List<HermesRuntime> runtimes,
        List<HermesCollector> collectors,
        List<HermesRoute> routes,
        List<HermesExecutor> executors,
        Namespaces namespaces) {

    public static final Resources NONE = of(List.of());

    /** Sorts the resources of one runtime by kind, and each kind by name. A Namespace among them gives its labels. */
    public static Resources of(Collection<? extends HasMetadata> resources) {
        Map<String, Map<String, String>> labels = new HashMap<>();
        for (Namespace namespace : only(Namespace.class, resources)) {
            labels.put(
                    namespace.getMetadata().getName(),
                    Objects.requireNonNullElse(namespace.getMetadata().getLabels(), Map.of()));
        }
        return of(resources, labels);
    }

    /** The same, with the labels of namespaces by their names. */
    public static Resources of(Collection<? extends HasMetadata> resources, Map<String, Map<String, String>> labels) {
        return new Resources(
                only(HermesRuntime.class, resources),
                only(HermesCollector.class, resources),
                only(HermesRoute.class, resources),
                only(HermesExecutor.class, resources),
                Namespaces.of(resources, labels));
    }

    /** The collectors, routes and executors in the scope, and no word of other namespaces. */
    public Resources within(NamespaceScope scope) {
        Function<HasMetadata, String> name =
                resource -> ResourceName.of(resource).toString();
        return new Resources(
                List.of(),
                scope.own(collectors, name),
                scope.own(routes, name),
                scope.own(executors, name),
                new Namespaces(namespaces.own(), Set.of(), Map.of(), namespaces.shared()));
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
        if (!wanted.name().namespace().isEmpty()) {
            return wanted.name().namespace();
        }
        return all().stream()
                .filter(resource -> ResourceId.of(resource).equals(wanted))
                .flatMap(resource -> Stream.ofNullable(resource.getMetadata().getNamespace()))
                .findFirst()
                .orElse("");
    }

    /** The namespace in which a bare name is meant: the attached one if all resources are its, as in one team's folder. */
    public String usualNamespace() {
        List<String> present = all().stream()
                .map(resource -> ResourceName.of(resource).namespace())
                .distinct()
                .limit(2)
                .toList();
        return present.size() == 1 ? present.get(0) : "";
    }

    /** What each attached namespace may use, if the runtime is here to say. */
    public Optional<AttachedNamespaces.Limits> limits() {
        return runtimes.stream()
                .findFirst()
                .map(runtime -> runtime.getSpec().namespaces())
                .map(AttachedNamespaces::limits);
    }

    private static <T extends HasMetadata> List<T> only(Class<T> kind, Collection<? extends HasMetadata> resources) {
        return resources.stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .sorted(Comparator.comparing(
                                (T resource) -> ResourceName.of(resource).namespace())
                        .thenComparing(resource -> resource.getMetadata().getName()))
                .toList();
    }
}

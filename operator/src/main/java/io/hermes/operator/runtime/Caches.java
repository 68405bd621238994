package io.hermes.operator.runtime;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import io.fabric8.kubernetes.client.CustomResource;
import io.hermes.crds.Attached;
import io.hermes.crds.HermesCollector;
import io.hermes.crds.HermesExecutor;
import io.hermes.crds.HermesRoute;
import io.hermes.crds.HermesRuntime;
import io.hermes.operator.desired.Names;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Watches all that a runtime's reconciliation reads. The framework fills these before the first one starts. */
final class Caches {
    private final EventSourceContext<HermesRuntime> context;
    private final List<InformerEventSource<? extends CustomResource<? extends Attached, ?>, HermesRuntime>> members;
    private final InformerEventSource<Secret, HermesRuntime> usableSecrets;
    private final Map<Class<?>, InformerEventSource<? extends HasMetadata, HermesRuntime>> owned = new HashMap<>();

    Caches(EventSourceContext<HermesRuntime> context) {
        this.context = context;
        members = List.of(
                watchMembers(HermesCollector.class),
                watchMembers(HermesRoute.class),
                watchMembers(HermesExecutor.class));
        usableSecrets = new InformerEventSource<>(
                watch(Secret.class)
                        .withName("usable-secrets")
                        .withLabelSelector(Names.USABLE_SECRETS)
                        .withSecondaryToPrimaryMapper(this::runtimesBeside)
                        .build(),
                context);
        List.of(
                        ConfigMap.class,
                        Secret.class,
                        Service.class,
                        ServiceAccount.class,
                        Deployment.class,
                        PodDisruptionBudget.class,
                        PersistentVolumeClaim.class,
                        Pod.class)
                .forEach(type -> owned.put(type, watchOwned(type)));
    }

    List<EventSource<?, HermesRuntime>> sources() {
        List<EventSource<?, HermesRuntime>> sources = new ArrayList<>(members);
        sources.add(usableSecrets);
        sources.addAll(owned.values());
        return sources;
    }

    /** Lists the collectors, routes and executors that name a runtime. */
    List<CustomResource<?, ?>> members(Names names) {
        List<CustomResource<?, ?>> found = new ArrayList<>();
        for (var cache : members) {
            cache.list(
                            names.namespace(),
                            member -> member.getSpec().runtimeRef().name().equals(names.runtime()))
                    .forEach(found::add);
        }
        return found;
    }

    /** Gives the data of the namespace's labelled Secrets, by name. */
    Map<String, Map<String, String>> usableSecrets(Names names) {
        return usableSecrets
                .list(names.namespace())
                .collect(toMap(secret -> secret.getMetadata().getName(), Secret::getData));
    }

    <T extends HasMetadata> Optional<T> owned(Class<T> type, Names names, String name) {
        return requireNonNull(owned.get(type))
                .get(new ResourceID(name, names.namespace()))
                .map(type::cast)
                .filter(names::owns);
    }

    List<Pod> pods(Names names) {
        return requireNonNull(owned.get(Pod.class))
                .list(names.namespace(), pod -> names.owns(pod) && !pod.isMarkedForDeletion())
                .map(Pod.class::cast)
                .sorted(Comparator.comparing(pod -> pod.getMetadata().getName()))
                .toList();
    }

    private <T extends HasMetadata> InformerEventSource<T, HermesRuntime> watchMembers(Class<T> type) {
        return new InformerEventSource<>(
                watch(type)
                        .withSecondaryToPrimaryMapper(this::runtimesBeside)
                        .withOnUpdateFilter(Caches::isEdit)
                        .build(),
                context);
    }

    private <T extends HasMetadata> InformerEventSource<T, HermesRuntime> watchOwned(Class<T> type) {
        return new InformerEventSource<>(
                watch(type)
                        .withLabelSelector(Names.OWNED)
                        .withSecondaryToPrimaryMapper(this::runtimesBeside)
                        .build(),
                context);
    }

    private static <T extends HasMetadata> InformerEventSourceConfiguration.Builder<T> watch(Class<T> type) {
        return InformerEventSourceConfiguration.from(type, HermesRuntime.class)
                .withName(type.getSimpleName())
                .withNamespacesInheritedFromController();
    }

    /** A change concerns every runtime of its namespace, also the one that a member has just left. */
    private Set<ResourceID> runtimesBeside(HasMetadata changed) {
        return context.getPrimaryCache()
                .list(changed.getMetadata().getNamespace())
                .map(ResourceID::fromResource)
                .collect(toSet());
    }

    private static boolean isEdit(HasMetadata now, HasMetadata before) {
        return !Objects.equals(
                        now.getMetadata().getGeneration(), before.getMetadata().getGeneration())
                || !Objects.equals(
                        now.getMetadata().getUid(), before.getMetadata().getUid());
    }
}

package io.hermes.operator.runtime;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toCollection;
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
import io.hermes.operator.desired.MountedConfig;
import io.hermes.operator.desired.Names;
import io.hermes.operator.namespace.NamespaceLabels;
import io.hermes.operator.status.Proposal;
import io.hermes.operator.status.RuntimeRefs;
import io.hermes.rules.manifest.ResourceName;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.inbound.SimpleInboundEventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Watches all that a runtime's reconciliation reads. The framework fills these before the first one starts. */
final class Caches {
    private final EventSourceContext<HermesRuntime> context;
    private final List<InformerEventSource<? extends CustomResource<? extends Attached, ?>, HermesRuntime>> members;
    private final InformerEventSource<Secret, HermesRuntime> usableSecrets;
    private final Map<Class<?>, InformerEventSource<? extends HasMetadata, HermesRuntime>> owned = new HashMap<>();

    private final InformerEventSource<Secret, HermesRuntime> attachedTokens;
    private final SimpleInboundEventSource<HermesRuntime> namespaceChanges =
            new SimpleInboundEventSource<>("namespaces");
    private final NamespaceLabels namespaceLabels;
    private final boolean membersAnywhere;
    private final Map<ResourceID, Interest> interests = new ConcurrentHashMap<>();

    /** The namespaces whose changes concern a runtime, and the uids of the members that are leaving it. */
    private record Interest(Set<String> namespaces, Set<String> leaving) {}

    Caches(EventSourceContext<HermesRuntime> context, NamespaceLabels namespaceLabels, boolean membersAnywhere) {
        this.context = context;
        this.namespaceLabels = namespaceLabels;
        this.membersAnywhere = membersAnywhere;
        namespaceLabels.listen(namespace -> {
            if (namespaceChanges.isRunning()) {
                runtimesConcerned(namespace).forEach(namespaceChanges::propagateEvent);
            }
        });
        members = List.of(
                watchMembers(HermesCollector.class),
                watchMembers(HermesRoute.class),
                watchMembers(HermesExecutor.class));
        usableSecrets = watchSecrets("usable-secrets", Names.USABLE_SECRETS);
        attachedTokens = watchSecrets("attached-tokens", Names.TOKENS_LABEL);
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
        sources.addAll(List.of(usableSecrets, attachedTokens, namespaceChanges));
        sources.addAll(owned.values());
        return sources;
    }

    /**
     * Gathers what is asked of a runtime. A member that names another stays until a later generation serves there, so a
     * mistake in the name takes nothing down.
     */
    Proposal proposal(Names names, @Nullable HermesRuntime serving, MountedConfig config) {
        ResourceID id = ResourceID.fromResource(names.owner());
        List<CustomResource<?, ?>> naming = new ArrayList<>();
        List<CustomResource<?, ?>> leaving = new ArrayList<>();
        members.forEach(cache -> cache.list().forEach(member -> {
            if (RuntimeRefs.of(member).equals(id)) {
                naming.add(member);
            } else if (config.lastGood(member)
                    .filter(kept -> kept.getMetadata().getGeneration() >= RuntimeRefs.servingGeneration(member))
                    .isPresent()) {
                leaving.add(member);
            }
        }));
        Set<String> namespaces = new HashSet<>(Set.of(names.namespace()));
        Stream.concat(naming.stream(), leaving.stream())
                .forEach(member -> namespaces.add(member.getMetadata().getNamespace()));
        // Before labels and Secrets are read, so that no change to them is missed.
        interests.put(
                id,
                new Interest(
                        namespaces,
                        leaving.stream()
                                .map(member -> member.getMetadata().getUid())
                                .collect(toSet())));

        HermesRuntime runtime = requireNonNullElse(serving, names.owner());
        Map<String, Map<String, String>> labels = new HashMap<>();
        namespaces.forEach(namespace -> namespaceLabels.of(namespace).ifPresent(found -> labels.put(namespace, found)));
        if (runtime.getSpec().namespaces() == null) {
            labels.remove(names.namespace());
        }
        Predicate<HasMetadata> present =
                object -> object.getMetadata().getNamespace().equals(names.namespace())
                        || labels.containsKey(object.getMetadata().getNamespace());
        naming.removeIf(present.negate());
        leaving.removeIf(present.negate());
        Map<String, Map<String, String>> secrets = usableSecrets
                .list()
                .filter(present)
                .collect(toMap(secret -> storedName(names, secret), Secret::getData));
        return new Proposal(runtime, serving != null, naming, leaving, labels, secrets);
    }

    void forget(ResourceID runtime) {
        interests.remove(runtime);
    }

    /** Gives the Secrets with a runtime's tokens for other namespaces, by namespace. */
    Map<String, Secret> attachedTokens(ResourceID runtime) {
        String name =
                Names.attachedAdminOf(runtime.getName(), runtime.getNamespace().orElseThrow());
        return attachedTokens
                .list(secret -> secret.getMetadata().getName().equals(name))
                .collect(toMap(secret -> secret.getMetadata().getNamespace(), secret -> secret));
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

    private static String storedName(Names names, Secret secret) {
        String namespace = secret.getMetadata().getNamespace();
        return new ResourceName(
                        namespace.equals(names.namespace()) ? "" : namespace,
                        secret.getMetadata().getName())
                .toString();
    }

    private <T extends CustomResource<?, ?>> InformerEventSource<T, HermesRuntime> watchMembers(Class<T> type) {
        return new InformerEventSource<>(
                watchWithMembers(type)
                        .withSecondaryToPrimaryMapper(member -> {
                            Set<ResourceID> runtimes =
                                    runtimesConcerned(member.getMetadata().getNamespace());
                            context.getPrimaryCache()
                                    .get(RuntimeRefs.of(member))
                                    .map(ResourceID::fromResource)
                                    .ifPresent(runtimes::add);
                            return runtimes;
                        })
                        .withOnUpdateFilter((now, before) -> isEdit(now, before) || hasMovedOn(now, before))
                        .build(),
                context);
    }

    private InformerEventSource<Secret, HermesRuntime> watchSecrets(String name, String labelSelector) {
        return new InformerEventSource<>(
                watchWithMembers(Secret.class)
                        .withName(name)
                        .withLabelSelector(labelSelector)
                        .withSecondaryToPrimaryMapper(
                                secret -> runtimesConcerned(secret.getMetadata().getNamespace()))
                        .build(),
                context);
    }

    private <T extends HasMetadata> InformerEventSourceConfiguration.Builder<T> watchWithMembers(Class<T> type) {
        return membersAnywhere
                ? watch(type).withWatchAllNamespaces().withFollowControllerNamespacesChanges(false)
                : watch(type);
    }

    private Set<ResourceID> runtimesConcerned(String namespace) {
        return interests.entrySet().stream()
                .filter(entry -> entry.getValue().namespaces().contains(namespace))
                .map(Map.Entry::getKey)
                .collect(toCollection(HashSet::new));
    }

    private boolean hasMovedOn(CustomResource<?, ?> now, CustomResource<?, ?> before) {
        return RuntimeRefs.servingGeneration(now) > RuntimeRefs.servingGeneration(before)
                && interests.values().stream()
                        .anyMatch(interest ->
                                interest.leaving().contains(now.getMetadata().getUid()));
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

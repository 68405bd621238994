package io.hermes.operator.status;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.CustomResource;
import io.hermes.crds.Attached;
import io.hermes.crds.HermesCollector;
import io.hermes.crds.HermesExecutor;
import io.hermes.crds.HermesRoute;
import io.hermes.crds.HermesRuntime;
import io.hermes.crds.ResourceStatus;
import io.hermes.crds.SecretRef;
import io.hermes.crds.report.Trouble;
import io.hermes.rules.manifest.SecretRefs;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.inbound.SimpleInboundEventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Writes the status of collectors, routes or executors. The framework reads the kind from a named subclass. */
public abstract class MemberReconciler<R extends CustomResource<? extends Attached, ResourceStatus>>
        implements Reconciler<R> {
    private static final ResourceStatus NO_STATUS =
            new ResourceStatus(-1, null, List.of(), null, null, null, null, Map.of());
    private static final Duration LOOK_AGAIN = Duration.ofSeconds(2);

    /**
     * What the three kinds share.
     *
     * @param watched tells whether this operator runs the runtimes of a namespace
     */
    public record Parts(Findings findings, StatusWriter writer, Predicate<String> watched, Clock clock) {}

    private final Class<R> type;
    private final Parts parts;
    private volatile @Nullable InformerEventSource<HermesRuntime, R> runtimes;

    private MemberReconciler(Class<R> type, Parts parts) {
        this.type = type;
        this.parts = parts;
    }

    @Override
    public List<EventSource<?, R>> prepareEventSources(EventSourceContext<R> context) {
        var newFindings = new SimpleInboundEventSource<R>("findings");
        parts.findings().listen(HasMetadata.getKind(type), newFindings::propagateEvent);
        var watch = InformerEventSourceConfiguration.from(HermesRuntime.class, type)
                .withNamespacesInheritedFromController()
                .withPrimaryToSecondaryMapper((R member) -> Set.of(RuntimeRefs.of(member)))
                .withSecondaryToPrimaryMapper(runtime -> context.getPrimaryCache()
                        .list(member -> RuntimeRefs.of(member).equals(ResourceID.fromResource(runtime)))
                        .map(ResourceID::fromResource)
                        .collect(toSet()))
                .withOnUpdateFilter((now, before) -> false)
                .build();
        var source = new InformerEventSource<>(watch, context);
        runtimes = source;
        return List.of(newFindings, source);
    }

    @Override
    public UpdateControl<R> reconcile(R member, Context<R> context) {
        UpdateControl<R> control = UpdateControl.noUpdate();
        ResourceID named = RuntimeRefs.of(member);
        ResourceStatus before = requireNonNullElse(member.getStatus(), NO_STATUS);
        Optional<MemberFinding> earlier = parts.findings().elsewhere(member, named);
        boolean exists = context.getSecondaryResource(HermesRuntime.class).isPresent();
        if (earlier.filter(finding -> !finding.describes(member)).isPresent()) {
            // That runtime is about to say what becomes of the version that it has.
            return control;
        }
        if (!exists && earlier.isEmpty() && before.servingGeneration() != null && !everyRuntimeHasSpoken()) {
            return control.rescheduleAfter(LOOK_AGAIN);
        }
        Optional<MemberFinding> finding =
                exists ? parts.findings().on(member, named) : withoutRuntime(member, before, earlier.isPresent());
        Set<String> keys = SecretRefs.in(member.getSpec()).stream()
                .map(SecretRef::toString)
                .collect(toSet());
        finding.map(found -> earlier.map(found::servedBy).orElse(found))
                .flatMap(found -> parts.writer()
                        .write(
                                member,
                                before,
                                found.status(before, keys, parts.clock().instant())))
                .ifPresent(control::rescheduleAfter);
        return control;
    }

    /** Another operator may watch the namespace that is named. What that one has written is left alone. */
    private Optional<MemberFinding> withoutRuntime(R member, ResourceStatus before, boolean servedHere) {
        boolean watched =
                parts.watched().test(RuntimeRefs.of(member).getNamespace().orElseThrow());
        Trouble missing = RuntimeRefs.notFound(member, watched);
        boolean unjudged = before.observedGeneration() != member.getMetadata().getGeneration();
        boolean judgedHere = before.conditions().stream()
                .anyMatch(condition -> missing.message().equals(condition.getMessage()));
        boolean ours = watched
                || (servedHere
                        ? unjudged || judgedHere
                        : unjudged && parts.watched().test(member.getMetadata().getNamespace()));
        return ours ? Optional.of(MemberFinding.withoutRuntime(member, missing)) : Optional.empty();
    }

    private boolean everyRuntimeHasSpoken() {
        return requireNonNull(runtimes)
                .list(runtime -> !runtime.isMarkedForDeletion()
                        && parts.watched().test(runtime.getMetadata().getNamespace()))
                .map(ResourceID::fromResource)
                .allMatch(parts.findings()::has);
    }

    /** The reconciler of collectors. */
    public static final class ForCollectors extends MemberReconciler<HermesCollector> {
        public ForCollectors(Parts parts) {
            super(HermesCollector.class, parts);
        }
    }

    /** The reconciler of routes. */
    public static final class ForRoutes extends MemberReconciler<HermesRoute> {
        public ForRoutes(Parts parts) {
            super(HermesRoute.class, parts);
        }
    }

    /** The reconciler of executors. */
    public static final class ForExecutors extends MemberReconciler<HermesExecutor> {
        public ForExecutors(Parts parts) {
            super(HermesExecutor.class, parts);
        }
    }
}

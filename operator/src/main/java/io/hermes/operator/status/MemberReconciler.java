package io.hermes.operator.status;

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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Writes the status of collectors, routes or executors. The framework reads the kind from a named subclass. */
public abstract class MemberReconciler<R extends CustomResource<? extends Attached, ResourceStatus>>
        implements Reconciler<R> {
    private static final ResourceStatus NO_STATUS =
            new ResourceStatus(-1, null, List.of(), null, null, null, null, Map.of());

    private final Class<R> type;
    private final Findings findings;
    private final StatusWriter writer;
    private final Clock clock;

    private MemberReconciler(Class<R> type, Findings findings, StatusWriter writer, Clock clock) {
        this.type = type;
        this.findings = findings;
        this.writer = writer;
        this.clock = clock;
    }

    @Override
    public List<EventSource<?, R>> prepareEventSources(EventSourceContext<R> context) {
        var newFindings = new SimpleInboundEventSource<R>("findings");
        findings.listen(HasMetadata.getKind(type), newFindings::propagateEvent);
        var runtimes = InformerEventSourceConfiguration.from(HermesRuntime.class, type)
                .withNamespacesInheritedFromController()
                .withPrimaryToSecondaryMapper((R member) -> Set.of(runtimeOf(member)))
                .withSecondaryToPrimaryMapper(runtime -> context.getPrimaryCache()
                        .list(runtime.getMetadata().getNamespace())
                        .map(ResourceID::fromResource)
                        .collect(toSet()))
                .withOnUpdateFilter((now, before) -> false)
                .build();
        return List.of(newFindings, new InformerEventSource<>(runtimes, context));
    }

    @Override
    public UpdateControl<R> reconcile(R member, Context<R> context) {
        Optional<MemberFinding> finding =
                context.getSecondaryResource(HermesRuntime.class).isPresent()
                        ? findings.on(member, runtimeOf(member))
                        : Optional.of(MemberFinding.withoutRuntime(member));
        ResourceStatus before = requireNonNullElse(member.getStatus(), NO_STATUS);
        Set<String> keys = SecretRefs.in(member.getSpec()).stream()
                .map(SecretRef::toString)
                .collect(toSet());
        UpdateControl<R> control = UpdateControl.noUpdate();
        finding.flatMap(found -> writer.write(member, before, found.status(before, keys, clock.instant())))
                .ifPresent(control::rescheduleAfter);
        return control;
    }

    private ResourceID runtimeOf(R member) {
        return new ResourceID(
                member.getSpec().runtimeRef().name(), member.getMetadata().getNamespace());
    }

    /** The reconciler of collectors. */
    public static final class ForCollectors extends MemberReconciler<HermesCollector> {
        public ForCollectors(Findings findings, StatusWriter writer, Clock clock) {
            super(HermesCollector.class, findings, writer, clock);
        }
    }

    /** The reconciler of routes. */
    public static final class ForRoutes extends MemberReconciler<HermesRoute> {
        public ForRoutes(Findings findings, StatusWriter writer, Clock clock) {
            super(HermesRoute.class, findings, writer, clock);
        }
    }

    /** The reconciler of executors. */
    public static final class ForExecutors extends MemberReconciler<HermesExecutor> {
        public ForExecutors(Findings findings, StatusWriter writer, Clock clock) {
            super(HermesExecutor.class, findings, writer, clock);
        }
    }
}

package io.hermes.operator.runtime;

import static java.util.Objects.requireNonNull;

import io.hermes.crds.HermesRuntime;
import io.hermes.operator.desired.Gates;
import io.hermes.operator.desired.Image;
import io.hermes.operator.namespace.NamespaceLabels;
import io.hermes.operator.report.ReportClient;
import io.hermes.operator.status.Findings;
import io.hermes.operator.status.StatusWriter;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The only writer of a runtime's objects. */
public final class RuntimeReconciler implements Reconciler<HermesRuntime> {
    /**
     * What the reconciliations of all runtimes share.
     *
     * @param membersAnywhere whether members may be in namespaces whose runtimes are not watched
     */
    public record Parts(
            Image image,
            Gates gates,
            NamespaceLabels namespaceLabels,
            boolean membersAnywhere,
            ReportClient reportClient,
            Findings findings,
            StatusWriter statusWriter,
            Clock clock) {}

    private record Known(String uid, Reconciliation reconciliation) {}

    private final Parts parts;
    private final Map<ResourceID, Known> known = new ConcurrentHashMap<>();
    private volatile @Nullable Caches caches;
    private volatile @Nullable Reminders reminders;

    public RuntimeReconciler(Parts parts) {
        this.parts = parts;
    }

    @Override
    public List<EventSource<?, HermesRuntime>> prepareEventSources(EventSourceContext<HermesRuntime> context) {
        var watched = new Caches(context, parts.namespaceLabels(), parts.membersAnywhere());
        var reminding = new Reminders(context.getPrimaryCache());
        caches = watched;
        reminders = reminding;
        List<EventSource<?, HermesRuntime>> sources = new ArrayList<>(watched.sources());
        sources.add(reminding);
        return sources;
    }

    @Override
    public UpdateControl<HermesRuntime> reconcile(HermesRuntime runtime, Context<HermesRuntime> context) {
        ResourceID id = ResourceID.fromResource(runtime);
        if (context.isPrimaryResourceDeleted() || runtime.isMarkedForDeletion()) {
            forget(id);
            new AttachedTokens(context.getClient(), requireNonNull(caches), parts.clock()).withdraw(id, Set.of());
            return UpdateControl.noUpdate();
        }
        String uid = runtime.getMetadata().getUid();
        Known same = known.get(id);
        if (same == null || !same.uid().equals(uid)) {
            same = new Known(uid, new Reconciliation(parts, context.getClient(), requireNonNull(caches)));
            known.put(id, same);
        }
        return UpdateControl.<HermesRuntime>noUpdate()
                .rescheduleAfter(same.reconciliation().run(runtime));
    }

    /** Asks again for each runtime that has had no reconciliation. */
    public void remind() {
        if (reminders != null) {
            reminders.announce(
                    runtime -> !runtime.isMarkedForDeletion() && !known.containsKey(ResourceID.fromResource(runtime)));
        }
    }

    /** Forgets the runtimes of namespaces that are no longer watched. */
    public void retain(Set<String> namespaces) {
        known.keySet().stream()
                .filter(id -> !namespaces.contains(id.getNamespace().orElseThrow()))
                .forEach(this::forget);
    }

    private void forget(ResourceID id) {
        known.remove(id);
        requireNonNull(caches).forget(id);
        parts.findings().forget(id);
    }
}

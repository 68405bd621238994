package io.hermes.operator.runtime;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hermes.crds.HermesRuntime;
import io.hermes.operator.desired.Image;
import io.hermes.operator.desired.Names;
import io.hermes.operator.desired.Storage;
import io.hermes.operator.desired.Trees;
import io.hermes.operator.desired.Workload;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Writes the objects that run one runtime's pods. */
final class Rollout {
    private final KubernetesClient client;
    private final Caches caches;
    private final Applier applier;
    private final Image image;
    private final Supplier<Boolean> onOpenShift;

    Rollout(KubernetesClient client, Caches caches, Applier applier, Image image) {
        this.client = client;
        this.caches = caches;
        this.applier = applier;
        this.image = image;
        onOpenShift = Suppliers.memoize(() -> client.hasApiGroup("security.openshift.io", true));
    }

    Workload apply(HermesRuntime runtime) {
        var names = new Names(runtime);
        var workload =
                new Workload(names, Storage.of(runtime.getSpec(), claim(names).orElse(null)), image, onOpenShift.get());
        Deployment deployment = workload.deployment();
        workload.serviceAccount().ifPresent(account -> applier.apply(names, ServiceAccount.class, account));
        workload.claim().ifPresent(claim -> provide(names, claim));
        applier.apply(names, Service.class, workload.hooksService());
        applier.apply(names, Service.class, workload.adminService());
        applier.apply(names, Deployment.class, deployment);
        workload.disruptionBudget()
                .ifPresentOrElse(
                        budget -> applier.apply(names, PodDisruptionBudget.class, budget),
                        () -> applier.remove(names, PodDisruptionBudget.class, names.main()));
        return workload;
    }

    /** Marks the claim once its events are in PostgreSQL. The next reconciliation then frees the pods of it. */
    void finishMigration(Names names) {
        claim(names)
                .ifPresent(claim -> client.resource(claim.edit()
                                .editMetadata()
                                .addToAnnotations(Storage.MIGRATED, "true")
                                .endMetadata()
                                .build())
                        .update());
    }

    /** Says why the Deployment cannot make pods, as under a quota or a Pod Security standard. */
    Optional<String> replicaFailure(Names names) {
        return caches.owned(Deployment.class, names, names.main()).map(Deployment::getStatus).stream()
                .flatMap(status -> status.getConditions().stream())
                .filter(condition -> condition.getType().equals("ReplicaFailure"))
                .map(condition -> condition.getMessage())
                .findFirst();
    }

    private Optional<PersistentVolumeClaim> claim(Names names) {
        return caches.owned(PersistentVolumeClaim.class, names, names.main());
    }

    /** Creates the claim or lets it grow. The rest of a claim cannot change. */
    private void provide(Names names, PersistentVolumeClaim desired) {
        PersistentVolumeClaim actual =
                applier.find(names, PersistentVolumeClaim.class, names.main()).orElse(null);
        if (actual == null) {
            client.resource(desired).create();
            return;
        }
        Quantity size = Collections.max(List.of(size(actual), size(desired)));
        PersistentVolumeClaim next = actual.edit()
                .editMetadata()
                .removeFromAnnotations(Storage.MIGRATED)
                .addToLabels(names.labels())
                .endMetadata()
                .editSpec()
                .editResources()
                .addToRequests("storage", size)
                .endResources()
                .endSpec()
                .build();
        if (!Trees.of(next).equals(Trees.of(actual))) {
            client.resource(next).update();
        }
    }

    private static Quantity size(PersistentVolumeClaim claim) {
        return requireNonNull(claim.getSpec().getResources().getRequests().get("storage"));
    }
}

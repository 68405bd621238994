package io.hermes.operator.desired;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.ServiceAccountBuilder;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentBuilder;
import io.fabric8.kubernetes.api.model.apps.DeploymentStrategy;
import io.fabric8.kubernetes.api.model.apps.DeploymentStrategyBuilder;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudgetBuilder;
import io.hermes.crds.runtime.RuntimeSpec;
import java.util.Map;
import java.util.Optional;

/**
 * The objects that run one runtime's pods and lead to them.
 *
 * @param idsAreAssigned whether the cluster chooses a pod's user and groups, and refuses others, as OpenShift does
 */
public record Workload(Names names, Storage storage, Image image, boolean idsAreAssigned) {
    /** One pod at most may hold the SQLite volume. */
    public int replicas() {
        return storage.holdsClaim() ? Math.min(1, spec().replicas()) : spec().replicas();
    }

    public Deployment deployment() {
        return new DeploymentBuilder()
                .withMetadata(names.owned(names.main()))
                .withNewSpec()
                .withReplicas(replicas())
                .withRevisionHistoryLimit(2)
                .withNewSelector()
                .withMatchLabels(names.selector())
                .endSelector()
                .withStrategy(strategy())
                .withTemplate(RuntimePod.template(names, storage, image, idsAreAssigned))
                .endSpec()
                .build();
    }

    /** It has no rights until someone lets it impersonate another. A pod template may name the user's own instead. */
    public Optional<ServiceAccount> serviceAccount() {
        ObjectNode overlay = spec().podTemplate();
        return overlay != null && overlay.path("spec").has("serviceAccountName")
                ? Optional.empty()
                : Optional.of(new ServiceAccountBuilder()
                        .withMetadata(names.owned(names.main()))
                        .editMetadata()
                        .addToAnnotations(
                                spec().serviceAccount() == null
                                        ? Map.of()
                                        : spec().serviceAccount().annotations())
                        .endMetadata()
                        .withAutomountServiceAccountToken(false)
                        .build());
    }

    public Service hooksService() {
        return service(names.main(), "hooks", Names.HOOKS_PORT)
                .edit()
                .editMetadata()
                .addToAnnotations(spec().service().annotations())
                .endMetadata()
                .editSpec()
                .withType(spec().service().type().name())
                .endSpec()
                .build();
    }

    public Service adminService() {
        return service(names.admin(), "admin", Names.ADMIN_PORT);
    }

    /** A budget for one pod would only block the draining of its node. */
    public Optional<PodDisruptionBudget> disruptionBudget() {
        if (replicas() < 2) {
            return Optional.empty();
        }
        return Optional.of(new PodDisruptionBudgetBuilder()
                .withMetadata(names.owned(names.main()))
                .withNewSpec()
                .withNewMaxUnavailable(1)
                .withUnhealthyPodEvictionPolicy("AlwaysAllow")
                .withNewSelector()
                .withMatchLabels(names.selector())
                .endSelector()
                .endSpec()
                .build());
    }

    /** The claim has no owner, so that deleting the runtime leaves its events. */
    public Optional<PersistentVolumeClaim> claim() {
        return Optional.ofNullable(spec().database().sqlite())
                .map(sqlite -> new PersistentVolumeClaimBuilder()
                        .withMetadata(names.unowned(names.main()))
                        .withNewSpec()
                        .withAccessModes("ReadWriteOnce")
                        .withStorageClassName(sqlite.storageClassName())
                        .withNewResources()
                        .addToRequests("storage", new Quantity(sqlite.size()))
                        .endResources()
                        .endSpec()
                        .build());
    }

    private DeploymentStrategy strategy() {
        if (storage.holdsClaim()) {
            return new DeploymentStrategyBuilder().withType("Recreate").build();
        }
        return new DeploymentStrategyBuilder()
                .withType("RollingUpdate")
                .withNewRollingUpdate()
                .withNewMaxUnavailable(0)
                .withNewMaxSurge(1)
                .endRollingUpdate()
                .build();
    }

    private Service service(String name, String portName, int port) {
        return new ServiceBuilder()
                .withMetadata(names.owned(name))
                .withNewSpec()
                .withType("ClusterIP")
                .withSelector(names.selector())
                .addNewPort()
                .withName(portName)
                .withPort(port)
                .withAppProtocol(spec().tls() == null ? null : "https")
                .withNewTargetPort(portName)
                .endPort()
                .endSpec()
                .build();
    }

    private RuntimeSpec spec() {
        return names.owner().getSpec();
    }
}

package io.hermes.operator.desired;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.LocalObjectReference;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpecBuilder;
import io.fabric8.kubernetes.api.model.Probe;
import io.fabric8.kubernetes.api.model.ProbeBuilder;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeMount;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;
import io.hermes.crds.SecretRef;
import io.hermes.crds.runtime.Database;
import io.hermes.crds.runtime.Outbound;
import io.hermes.crds.runtime.RuntimeSpec;
import io.hermes.crds.runtime.RuntimeSpec.RunAs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Builds the template of a runtime's pods. Only the HermesRuntime goes into it, so no other edit restarts a pod. */
public final class RuntimePod {
    /** Holds a fingerprint of the template that a pod was made from. */
    public static final String TEMPLATE = "hermes.io/template";

    private static final String CONFIG = "/etc/hermes";
    private static final String TOKENS = "/run/hermes/tokens";
    private static final String DATABASE = "/run/hermes/database";
    private static final String DATABASE_CA = "/run/hermes/database-ca";
    private static final String DATA = "/var/lib/hermes";
    private static final String SPOOL = "/var/spool/hermes";
    private static final String TLS = "/run/hermes/tls";
    private static final String CA_BUNDLE = "/run/hermes/ca-bundle";
    // The chart's PodMonitor reads this one too.
    private static final String TLS_SECRET = "hermes.io/tls-secret";
    private static final String IDENTITY = "hermes.io/identity";
    private static final RunAs OWN_IDS = new RunAs(10001L, 10001L, 10001L);
    private static final RunAs ASSIGNED_IDS = new RunAs(null, null, null);
    private static final int START_SECONDS = 300;
    private static final int MIGRATE_SECONDS = 6 * 3600;

    private final Names names;
    private final RuntimeSpec spec;
    private final Storage storage;
    private final Image image;
    private final List<String> args = new ArrayList<>();
    private final List<Volume> volumes = new ArrayList<>();
    private final List<VolumeMount> mounts = new ArrayList<>();

    private RuntimePod(Names names, Storage storage, Image image) {
        this.names = names;
        this.spec = names.owner().getSpec();
        this.storage = storage;
        this.image = image;
    }

    static PodTemplateSpec template(Names names, Storage storage, Image image, boolean idsAreAssigned) {
        JsonNode tree = Trees.of(new RuntimePod(names, storage, image).generated(idsAreAssigned));
        ObjectNode overlay = names.owner().getSpec().podTemplate();
        if (overlay != null) {
            tree = Overlay.merge(tree, overlay);
        }
        return Trees.as(tree, PodTemplateSpec.class)
                .edit()
                .editOrNewMetadata()
                .addToLabels(names.labels())
                .addToAnnotations(TEMPLATE, Trees.digest(tree))
                .endMetadata()
                .build();
    }

    /** Names the Secret whose certificate a pod serves, if it speaks HTTPS. During a rollout, pods differ in this. */
    public static Optional<String> tlsSecretOf(Pod pod) {
        return Optional.ofNullable(pod.getMetadata().getAnnotations().get(TLS_SECRET));
    }

    private ObjectMeta metadata() {
        var metadata = new ObjectMetaBuilder();
        if (spec.tls() != null) {
            metadata.addToAnnotations(TLS_SECRET, spec.tls().secretName());
        }
        if (spec.serviceAccount() != null) {
            // Clouds give a pod its identity when it is created, and Azure only to one with this label.
            Map<String, String> identity = new TreeMap<>(spec.serviceAccount().annotations());
            metadata.addToAnnotations(IDENTITY, Trees.digest(Trees.of(identity)));
            if (identity.containsKey("azure.workload.identity/client-id")) {
                metadata.addToLabels("azure.workload.identity/use", "true");
            }
        }
        return metadata.build();
    }

    private PodTemplateSpec generated(boolean idsAreAssigned) {
        addConfiguration();
        addStore();
        addSpool();
        if (ApiToken.isMounted(spec)) {
            mount("kubernetes", ApiToken.FOLDER, ApiToken.volume());
        }
        addCertificates();
        RunAs ids = requireNonNullElse(spec.runAs(), idsAreAssigned ? ASSIGNED_IDS : OWN_IDS);
        return new PodTemplateSpecBuilder()
                .withMetadata(metadata())
                .withNewSpecLike(PodPlacement.of(names).build())
                .withServiceAccountName(names.main())
                .withAutomountServiceAccountToken(false)
                // Service links would put HERMES_* variables into the environment.
                .withEnableServiceLinks(false)
                .withTerminationGracePeriodSeconds(60L)
                .withImagePullSecrets(image.pullSecrets().stream()
                        .map(LocalObjectReference::new)
                        .toList())
                .withNewSecurityContext()
                .withRunAsNonRoot(true)
                .withRunAsUser(ids.user())
                .withRunAsGroup(ids.group())
                // With no change policy, each mount makes the files writable for this group, whichever user wrote them.
                .withFsGroup(ids.fsGroup())
                .withNewSeccompProfile()
                .withType("RuntimeDefault")
                .endSeccompProfile()
                .endSecurityContext()
                .withContainers(container())
                .withVolumes(volumes)
                .endSpec()
                .build();
    }

    private Container container() {
        return new ContainerBuilder()
                .withName("hermes")
                .withImage(requireNonNullElse(spec.image(), image.name()))
                .withImagePullPolicy(image.pullPolicy())
                .withArgs(args)
                .withEnv(PodEnvironment.of(spec))
                .addNewPort()
                .withName("hooks")
                .withContainerPort(Names.HOOKS_PORT)
                .endPort()
                .addNewPort()
                .withName("admin")
                .withContainerPort(Names.ADMIN_PORT)
                .endPort()
                .withNewResources()
                .withRequests(spec.resources().requests())
                .withLimits(spec.resources().limits())
                .endResources()
                .withStartupProbe(probe("/livez", 1, storage == Storage.MIGRATING ? MIGRATE_SECONDS : START_SECONDS))
                .withLivenessProbe(probe("/livez", 10, 6))
                .withReadinessProbe(probe("/readyz", 2, 5))
                .withTerminationMessagePolicy("FallbackToLogsOnError")
                .withNewSecurityContext()
                .withAllowPrivilegeEscalation(false)
                .withReadOnlyRootFilesystem(true)
                .withNewCapabilities()
                .withDrop("ALL")
                .endCapabilities()
                .endSecurityContext()
                .withVolumeMounts(mounts)
                .build();
    }

    private void addConfiguration() {
        args.addAll(List.of("run", CONFIG, "--runtime", names.runtime(), "--bind", "0.0.0.0"));
        args.addAll(List.of("--admin-tokens", TOKENS, "--drain-delay", "5s"));
        // One volume, so that the kubelet swaps the manifests and their secrets together.
        mount(
                "config",
                CONFIG,
                new VolumeBuilder()
                        .withNewProjected()
                        .addNewSource()
                        .withNewConfigMap()
                        .withName(names.main())
                        .endConfigMap()
                        .endSource()
                        .addNewSource()
                        .withNewSecret()
                        .withName(names.main())
                        .endSecret()
                        .endSource()
                        .addAllToSources(Projection.partSources(names))
                        .endProjected());
        mount(
                "tokens",
                TOKENS,
                new VolumeBuilder()
                        .withNewSecret()
                        .withSecretName(names.admin())
                        .endSecret());
        mount("tmp", "/tmp", scratch());
    }

    private void addCertificates() {
        if (spec.tls() != null) {
            args.addAll(List.of("--tls", TLS));
            mount(
                    "tls",
                    TLS,
                    new VolumeBuilder()
                            .withNewSecret()
                            .withSecretName(spec.tls().secretName())
                            .endSecret());
        }
        Outbound.CaBundle bundle =
                spec.outbound() == null ? null : spec.outbound().caBundle();
        if (bundle != null) {
            args.addAll(List.of("--ca-bundle", CA_BUNDLE + "/ca.crt"));
            mount(
                    "ca-bundle",
                    CA_BUNDLE,
                    bundle.secretName() != null
                            ? secretFile(new SecretRef(bundle.secretName(), bundle.key()), "ca.crt")
                            : new VolumeBuilder()
                                    .withNewConfigMap()
                                    .withName(bundle.configMapName())
                                    .addNewItem()
                                    .withKey(bundle.key())
                                    .withPath("ca.crt")
                                    .endItem()
                                    .endConfigMap());
        }
    }

    private void addStore() {
        args.addAll(List.of("--data", DATA));
        mount("data", DATA, storage.holdsClaim() ? claim(names.main()) : scratch());
        Database.Postgres postgres = spec.database().postgres();
        if (postgres != null) {
            args.addAll(List.of("--database-file", DATABASE + "/url"));
            mount("database", DATABASE, secretFile(postgres.urlSecretRef(), "url"));
            if (postgres.caSecretRef() != null) {
                args.addAll(List.of("--database-ca", DATABASE_CA + "/ca.crt"));
                mount("database-ca", DATABASE_CA, secretFile(postgres.caSecretRef(), "ca.crt"));
            }
        }
        if (storage == Storage.MIGRATING) {
            args.addAll(List.of("--migrate-from", DATA + "/hermes.db"));
        }
    }

    /** A spooled event has been acknowledged, so there is a spool only on storage that outlives the pod. */
    private void addSpool() {
        if (spec.spool() != null) {
            args.addAll(List.of("--spool", SPOOL));
            mount("spool", SPOOL, claim(spec.spool().claimName()));
        } else if (storage.holdsClaim()) {
            args.addAll(List.of("--spool", DATA + "/spool"));
        } else {
            args.add("--no-spool");
        }
    }

    private void mount(String name, String path, VolumeBuilder source) {
        volumes.add(source.withName(name).build());
        mounts.add(new VolumeMountBuilder().withName(name).withMountPath(path).build());
    }

    private static VolumeBuilder secretFile(SecretRef ref, String file) {
        return new VolumeBuilder()
                .withNewSecret()
                .withSecretName(ref.name())
                .addNewItem()
                .withKey(ref.key())
                .withPath(file)
                .endItem()
                .endSecret();
    }

    private static VolumeBuilder scratch() {
        return new VolumeBuilder().withNewEmptyDir().endEmptyDir();
    }

    private static VolumeBuilder claim(String name) {
        return new VolumeBuilder()
                .withNewPersistentVolumeClaim()
                .withClaimName(name)
                .endPersistentVolumeClaim();
    }

    private Probe probe(String path, int periodSeconds, int failures) {
        return new ProbeBuilder()
                .withNewHttpGet()
                .withScheme(spec.tls() == null ? null : "HTTPS")
                .withPath(path)
                .withNewPort("admin")
                .endHttpGet()
                .withPeriodSeconds(periodSeconds)
                .withTimeoutSeconds(5)
                .withFailureThreshold(failures)
                .build();
    }
}

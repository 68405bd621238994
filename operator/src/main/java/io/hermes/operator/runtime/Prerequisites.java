package io.hermes.operator.runtime;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hermes.crds.HermesRuntime;
import io.hermes.crds.SecretRef;
import io.hermes.crds.report.Trouble;
import io.hermes.crds.runtime.Outbound;
import io.hermes.crds.runtime.RuntimeSpec;
import io.hermes.crds.runtime.RuntimeSpec.ServerTls;
import io.hermes.operator.status.Reason;
import io.hermes.rules.manifest.SecretRefs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The user's objects that a runtime's pods mount. They carry no label, so they are fetched rather than watched. */
final class Prerequisites {
    private final KubernetesClient client;
    private @Nullable String databaseVersion;
    private @Nullable String announcedVersion;

    Prerequisites(KubernetesClient client) {
        this.client = client;
    }

    /** Says what the pods would mount and cannot. */
    Optional<Trouble> missing(HermesRuntime runtime) {
        String namespace = runtime.getMetadata().getNamespace();
        List<String> versions = new ArrayList<>();
        for (var field : secrets(runtime.getSpec())) {
            SecretRef ref = field.getValue();
            Secret secret =
                    client.secrets().inNamespace(namespace).withName(ref.name()).get();
            if (secret == null || !secret.getData().containsKey(ref.key())) {
                return Optional.of(Reason.SecretNotFound.because("%s: there is no Secret %s with the key %s. Create it."
                        .formatted(field.getKey(), ref.name(), ref.key())));
            }
            versions.add(secret.getMetadata().getResourceVersion());
        }
        Outbound.CaBundle bundle = caBundle(runtime.getSpec());
        if (bundle != null && bundle.configMapName() != null) {
            ConfigMap found = client.configMaps()
                    .inNamespace(namespace)
                    .withName(bundle.configMapName())
                    .get();
            if (found == null || !found.getData().containsKey(bundle.key())) {
                return Optional.of(Reason.ResourceNotFound.because(
                        "spec.outbound.caBundle: there is no ConfigMap %s with the key %s. Create it."
                                .formatted(bundle.configMapName(), bundle.key())));
            }
            versions.add(found.getMetadata().getResourceVersion());
        }
        databaseVersion = String.join(",", versions);
        return Optional.ofNullable(runtime.getSpec().spool())
                .map(RuntimeSpec.Spool::claimName)
                .filter(name -> client.persistentVolumeClaims()
                                .inNamespace(namespace)
                                .withName(name)
                                .get()
                        == null)
                .map(name -> Reason.ClaimNotFound.because(
                        "spec.spool.claimName: there is no PersistentVolumeClaim " + name + ". Create it."));
    }

    /** The keys of Secrets that the pods read, each with the field that names it. */
    private static List<Map.Entry<String, SecretRef>> secrets(RuntimeSpec spec) {
        List<Map.Entry<String, SecretRef>> refs =
                new ArrayList<>(SecretRefs.byField(spec).entrySet());
        refs.removeIf(field -> !SecretRefs.isMountedDirectly(field.getKey()));
        if (spec.tls() != null) {
            for (String key : List.of(ServerTls.CERTIFICATE, ServerTls.KEY)) {
                refs.add(Map.entry(
                        "spec.tls.secretName", new SecretRef(spec.tls().secretName(), key)));
            }
        }
        Outbound.CaBundle bundle = caBundle(spec);
        if (bundle != null && bundle.secretName() != null) {
            refs.add(Map.entry("spec.outbound.caBundle", new SecretRef(bundle.secretName(), bundle.key())));
        }
        return refs;
    }

    private static Outbound.@Nullable CaBundle caBundle(RuntimeSpec spec) {
        return spec.outbound() == null ? null : spec.outbound().caBundle();
    }

    /** Tells whether one of those Secrets, or the CA bundle, was found changed since the last call. */
    boolean databaseChanged() {
        boolean changed = announcedVersion != null && !announcedVersion.equals(databaseVersion);
        announcedVersion = databaseVersion;
        return changed;
    }
}

package io.hermes.operator.runtime;

import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hermes.crds.HermesRuntime;
import io.hermes.crds.SecretRef;
import io.hermes.crds.report.Trouble;
import io.hermes.crds.runtime.RuntimeSpec;
import io.hermes.operator.status.Reason;
import io.hermes.rules.manifest.SecretRefs;
import java.util.ArrayList;
import java.util.List;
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
        for (var field : SecretRefs.byField(runtime.getSpec()).entrySet()) {
            if (!SecretRefs.isMountedDirectly(field.getKey())) {
                continue;
            }
            SecretRef ref = field.getValue();
            Secret secret =
                    client.secrets().inNamespace(namespace).withName(ref.name()).get();
            if (secret == null || !secret.getData().containsKey(ref.key())) {
                return Optional.of(Reason.SecretNotFound.because("%s: there is no Secret %s with the key %s. Create it."
                        .formatted(field.getKey(), ref.name(), ref.key())));
            }
            versions.add(secret.getMetadata().getResourceVersion());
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

    /** Tells whether one of the database's Secrets was found changed since the last call. */
    boolean databaseChanged() {
        boolean changed = announcedVersion != null && !announcedVersion.equals(databaseVersion);
        announcedVersion = databaseVersion;
        return changed;
    }
}

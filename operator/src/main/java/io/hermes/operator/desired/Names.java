package io.hermes.operator.desired;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.hermes.crds.HermesRuntime;
import io.hermes.rules.manifest.SecretManifest;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Names everything that one runtime owns. */
public record Names(HermesRuntime owner) {
    public static final String RUNTIME_LABEL = "hermes.io/runtime";
    public static final String OWNED = "app.kubernetes.io/managed-by=hermes," + RUNTIME_LABEL;
    public static final String USABLE_SECRETS = SecretManifest.LABEL + "=true";
    public static final String TOKENS_LABEL = "hermes.io/tokens";

    /** Pods mount all of them from the start, so that growing into one restarts none. */
    static final int PARTS = 16;

    public static final int HOOKS_PORT = 8080;
    public static final int ADMIN_PORT = 9090;

    public String runtime() {
        return owner.getMetadata().getName();
    }

    public String namespace() {
        return owner.getMetadata().getNamespace();
    }

    /** The name of the ConfigMap, Secret, Deployment, Service, ServiceAccount, claim and disruption budget. */
    public String main() {
        return "hermes-" + runtime();
    }

    /** The Secrets for what is not in the main ConfigMap and Secret. No runtime has a dot in its name. */
    public List<String> parts() {
        return IntStream.range(0, PARTS).mapToObj(part -> main() + "." + part).toList();
    }

    /** The name of the Secret with its tokens in each attached namespace. */
    public String attachedAdmin() {
        return attachedAdminOf(runtime(), namespace());
    }

    public static String attachedAdminOf(String runtime, String runtimeNamespace) {
        return adminOf(runtime) + "." + runtimeNamespace;
    }

    /** The name of the admin Service, and of the Secret with its tokens. */
    public String admin() {
        return adminOf(runtime());
    }

    public static String adminOf(String runtime) {
        return "admin-hermes-" + runtime;
    }

    public String url() {
        return (owner.getSpec().tls() == null ? "http://" : "https://") + main() + "." + namespace() + ".svc:"
                + HOOKS_PORT;
    }

    public Map<String, String> selector() {
        return Map.of(RUNTIME_LABEL, runtime());
    }

    /** None of the owner's labels is passed on: a GitOps tool would take the children for its own, and prune them. */
    public Map<String, String> labels() {
        return new TreeMap<>(Map.of(
                "app.kubernetes.io/name",
                "hermes",
                "app.kubernetes.io/managed-by",
                "hermes",
                RUNTIME_LABEL,
                runtime()));
    }

    ObjectMeta unowned(String name) {
        return new ObjectMetaBuilder()
                .withName(name)
                .withNamespace(namespace())
                .withLabels(labels())
                .build();
    }

    ObjectMeta owned(String name) {
        return unowned(name)
                .edit()
                .addNewOwnerReference()
                .withApiVersion(owner.getApiVersion())
                .withKind(owner.getKind())
                .withName(runtime())
                .withUid(owner.getMetadata().getUid())
                .withController(true)
                .endOwnerReference()
                .build();
    }

    /** Tells an object made for a runtime of this name from someone else's that has the same name. */
    public boolean owns(HasMetadata object) {
        return runtime().equals(object.getMetadata().getLabels().get(RUNTIME_LABEL))
                || object.hasOwnerReferenceFor(owner);
    }
}

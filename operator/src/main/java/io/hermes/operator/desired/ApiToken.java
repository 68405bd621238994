package io.hermes.operator.desired;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.hermes.crds.runtime.RuntimeSpec;

/**
 * The token with which a runtime's pods ask the API server to act as another ServiceAccount. Their own has no rights.
 * It is mounted before any resource needs it, so that adding one restarts no pod.
 */
final class ApiToken {
    /** Not the usual place, so that no library finds it by itself. */
    static final String FOLDER = "/run/hermes/kubernetes";

    static final String FOLDER_VARIABLE = "HERMES_KUBERNETES_TOKEN_DIR";

    private static final long SHORTEST_LIFE_SECONDS = 600;
    private static final String PLUGINS = "/opt/hermes/plugins/";

    private ApiToken() {}

    /** The field is absent where the CRDs are upgraded after the operator. */
    static boolean isMounted(RuntimeSpec spec) {
        return switch (requireNonNullElse(spec.kubernetesToken(), RuntimeSpec.KubernetesToken.Auto)) {
            case Always -> true;
            case Never -> false;
            case Auto -> !mayRunOwnCode(spec);
        };
    }

    /** Scripts and plugins can read every file that the runtime can. */
    private static boolean mayRunOwnCode(RuntimeSpec spec) {
        return spec.allowScripts()
                || spec.image() != null
                || (spec.podTemplate() != null
                        && spec.podTemplate()
                                .at("/spec/containers")
                                .valueStream()
                                .filter(container ->
                                        container.path("name").asText().equals("hermes"))
                                .anyMatch(ApiToken::mayBringCode));
    }

    private static boolean mayBringCode(JsonNode container) {
        return container.has("image")
                || container.has("command")
                || container.has("args")
                || container.path("env").findValuesAsText("name").stream()
                        .anyMatch(name -> name.equals("HERMES_PLUGINS") || name.equals("HERMES_ALLOW_SCRIPTS"))
                || container.findValuesAsText("mountPath").stream()
                        .anyMatch(path -> (path + "/").startsWith(PLUGINS) || PLUGINS.startsWith(path + "/"));
    }

    static VolumeBuilder volume() {
        return new VolumeBuilder()
                .withNewProjected()
                .addNewSource()
                .withNewServiceAccountToken()
                .withExpirationSeconds(SHORTEST_LIFE_SECONDS)
                .withPath("token")
                .endServiceAccountToken()
                .endSource()
                .addNewSource()
                .withNewConfigMap()
                .withName("kube-root-ca.crt")
                .endConfigMap()
                .endSource()
                .endProjected();
    }
}

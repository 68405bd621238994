package io.hermes.e2e.cluster;

import static io.hermes.e2e.cluster.Cluster.NAMESPACE;
import static io.hermes.e2e.cluster.Cluster.awaitReason;
import static io.hermes.e2e.cluster.Cluster.helm;
import static io.hermes.e2e.cluster.Cluster.json;
import static io.hermes.e2e.cluster.Cluster.kubectl;
import static io.hermes.e2e.cluster.Cluster.resource;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A namespace whose resources name the tests' runtime. */
record Team(String name) {
    static final String LABEL = "e2e.hermes.io/tenant";

    /** Has the runtime admit the namespaces that carry the label. */
    static void admitAll() {
        if (Cluster.OWN_NAMESPACE != null && !helm("get values hermes").output().contains("attachFromAnyNamespace")) {
            helm("upgrade hermes helm/hermes --wait --reuse-values --set attachFromAnyNamespace=true")
                    .output();
        }
        kubectl("patch %s --type=merge -p {\"spec\":{\"namespaces\":{\"selector\":{\"matchLabels\":{\"%s\":\"%s\"}}}}}"
                .formatted(Installation.RUNTIME, LABEL, NAMESPACE));
    }

    /** Undoes that, and deletes every team. */
    static void removeAll() {
        kubectl("patch " + Installation.RUNTIME + " --type=merge -p {\"spec\":{\"namespaces\":null}}");
        kubectl("delete namespace --wait=false -l " + Installation.MADE_BY + "=" + NAMESPACE);
    }

    String namespace() {
        return NAMESPACE + "-" + name;
    }

    String manifest(boolean labelled) {
        return "{apiVersion: v1, kind: Namespace, metadata: {name: %s, labels: {%s: %s, %s: %s}}}"
                .formatted(namespace(), Installation.MADE_BY, NAMESPACE, LABEL, labelled ? NAMESPACE : "none");
    }

    String member(String kind, String resource, String fields) {
        return "{apiVersion: hermes.io/v1alpha1, kind: Hermes%s, metadata: {name: %s, namespace: %s}, spec: {runtimeRef: {name: default, namespace: %s}, %s}}"
                .formatted(kind, resource, namespace(), NAMESPACE, fields);
    }

    /** A Secret and an executor that sends its value. Every team gives both the same name. */
    String executor(String url, String secret) {
        return "{apiVersion: v1, kind: Secret, metadata: {name: out, namespace: %s, labels: {hermes.io/secret: \"true\"}}, stringData: {token: \"%s\"}}\n---\n"
                        .formatted(namespace(), Hook.SECRET_MARK + secret)
                + member(
                        "Executor",
                        "out",
                        "http: {url: \"%s\", auth: {bearer: {tokenSecretRef: {name: out, key: token}}}}"
                                .formatted(url));
    }

    /** Runs a verb of kubectl on documents that name their namespaces. */
    static void submit(String verb, Stream<String> documents) {
        Command.run(
                        documents.collect(Collectors.joining("\n---\n", "# YAML, though it starts like JSON\n", "")),
                        List.of("kubectl", verb, "-f", "-"))
                .output();
    }

    /** Reads one of its Hermes resources, given as plural/name. */
    JsonNode resource(String path) {
        return json("/apis/hermes.io/v1alpha1/namespaces/" + namespace() + "/" + path);
    }

    /** Waits until a resource's Ready condition gives a reason, and returns its message. */
    String await(String path, String reason) {
        return awaitReason(namespace() + "/" + path, () -> resource(path), "Ready", reason);
    }

    /** Empty if it has none. */
    String token(String role) {
        String encoded = json("/api/v1/namespaces/" + namespace() + "/secrets/admin-hermes-default." + NAMESPACE)
                .at("/data/" + role)
                .asText();
        return new String(Base64.getDecoder().decode(encoded), UTF_8);
    }
}

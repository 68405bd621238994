package io.hermes.e2e.cluster;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.net.InetAddresses;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.readiness.Readiness;
import io.hermes.testkit.Endpoints;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.awaitility.core.ConditionFactory;

/** The cluster that KUBECONFIG names. Tests change it with kubectl and helm, as users do, and poll it directly. */
final class Cluster {
    /** Runs that share a cluster each name a namespace, and get an operator that watches only that. */
    static final String OWN_NAMESPACE = System.getProperty("hermes.e2e.namespace");

    static final String NAMESPACE = requireNonNullElse(OWN_NAMESPACE, "hermes-e2e");
    static final String NEIGHBOUR = NAMESPACE + "-neighbour";
    static final String SYSTEM = NAMESPACE + "-system";

    private static final KubernetesClient API = new KubernetesClientBuilder().build();

    private Cluster() {}

    static ConditionFactory patiently() {
        return Endpoints.eventually().pollInterval(Duration.ofMillis(300)).atMost(Duration.ofMinutes(3));
    }

    /** Runs kubectl in the tests' namespace, unless the arguments name another. */
    static Command tryKubectl(String input, String arguments) {
        return Command.run(input, words("kubectl -n " + NAMESPACE + " " + arguments));
    }

    static String kubectl(String arguments) {
        return tryKubectl("", arguments).output();
    }

    static String apply(String... documents) {
        return tryKubectl(String.join("\n---\n", documents), "apply -f -").output();
    }

    static void delete(String... documents) {
        tryKubectl(String.join("\n---\n", documents), "delete --ignore-not-found -f -")
                .output();
    }

    /** Runs the program that HELM names, by default helm. */
    static Command helm(String arguments) {
        return Command.run("", words(System.getenv().getOrDefault("HELM", "helm") + " -n " + SYSTEM + " " + arguments));
    }

    /** Reads a path of the API server; what does not exist reads as empty. */
    static String raw(String path) {
        return requireNonNullElse(API.raw(path), "");
    }

    /** Reads a Hermes resource, given as plural/name. */
    static JsonNode resource(String name) {
        return json("/apis/hermes.io/v1alpha1/namespaces/" + NAMESPACE + "/" + name);
    }

    /** Reads a core object or list, such as pods/name. */
    static JsonNode core(String name) {
        return json("/api/v1/namespaces/" + NAMESPACE + "/" + name);
    }

    /** Gives a condition, if it is about the resource's latest generation. */
    static Optional<JsonNode> condition(JsonNode resource, String type) {
        return resource.at("/status/conditions")
                .valueStream()
                .filter(condition -> condition.path("type").asText().equals(type))
                .filter(condition -> condition.path("observedGeneration").equals(resource.at("/metadata/generation")))
                .findFirst();
    }

    /** Waits until a condition gives a reason, and returns its message. */
    static String awaitReason(String name, String type, String reason) {
        return awaitReason(name, () -> resource(name), type, reason);
    }

    static String awaitReason(String name, Callable<JsonNode> read, String type, String reason) {
        JsonNode resource = patiently()
                .alias(name + " " + type + " " + reason)
                .until(
                        read,
                        found -> condition(found, type)
                                .filter(condition ->
                                        condition.path("reason").asText().equals(reason))
                                .isPresent());
        return condition(resource, type).orElseThrow().path("message").asText();
    }

    static void awaitReady(String... names) {
        kubectl("wait --for=condition=Ready --timeout=180s " + String.join(" ", names));
    }

    static List<Pod> pods(String namespace, String selector) {
        return API.pods()
                .inNamespace(namespace)
                .withLabelSelector(selector)
                .list()
                .getItems();
    }

    /** Waits until a runtime has just so many pods, all ready, and names each with its count of restarts. */
    static List<String> awaitPods(String runtime, int count) {
        List<Pod> pods = patiently()
                .alias(count + " pods of " + runtime)
                .until(
                        () -> pods(NAMESPACE, "hermes.io/runtime=" + runtime),
                        found -> found.size() == count
                                && found.stream()
                                        .allMatch(pod -> Readiness.isPodReady(pod) && !pod.isMarkedForDeletion()));
        return pods.stream()
                .map(pod -> pod.getMetadata().getName() + " "
                        + pod.getStatus().getContainerStatuses().get(0).getRestartCount())
                .toList();
    }

    /** Ends a pod's runtime as {@code kill -9} does. */
    static void kill(String pod) {
        // The runtime is the only child of the container's first process. The shell may be ended with it.
        String script = "echo begun; kill -9 $(cat /proc/1/task/1/children)";
        // A busy node may refuse an exec.
        patiently()
                .until(() -> wasKilled(pod)
                        || Command.run("", List.of("kubectl", "-n", NAMESPACE, "exec", pod, "--", "sh", "-c", script))
                                .out()
                                .contains("begun"));
    }

    static void awaitKilled(String pod) {
        patiently().until(() -> wasKilled(pod));
    }

    private static boolean wasKilled(String pod) {
        return core("pods/" + pod).at("/status/containerStatuses/0").toString().contains("\"exitCode\":137");
    }

    /** Gives the address at which the tests reach a Service of type NodePort. */
    static String url(String service) {
        return "http://" + node().getHostAddress() + ":"
                + core("services/" + service).at("/spec/ports/0/nodePort").asInt();
    }

    /** Gives this machine's address on the way to the node, where pods can reach it. Nothing is sent. */
    static InetAddress ownAddress() throws IOException {
        try (var socket = new DatagramSocket()) {
            socket.connect(node(), 9);
            return socket.getLocalAddress();
        }
    }

    private static InetAddress node() {
        return API.nodes().list().getItems().get(0).getStatus().getAddresses().stream()
                .filter(address -> address.getType().equals("InternalIP"))
                .map(address -> InetAddresses.forString(address.getAddress()))
                .findFirst()
                .orElseThrow();
    }

    static JsonNode json(String path) {
        try {
            return Endpoints.JSON.readTree(raw(path));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> words(String line) {
        return List.of(line.split(" ", -1));
    }
}

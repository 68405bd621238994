package io.hermes.e2e.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.brokers.Fault;
import io.hermes.testkit.brokers.Published;
import io.hermes.testkit.brokers.SourcePeer;
import io.hermes.testkit.brokers.TargetPeer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The real API server as the contracts' peer. A message is a ConfigMap, and a topic is a label's value. The missing topic is a
 * kind that the cluster lacks. Hermes reaches it through an {@link ApiProxy}, which stands in for its death and its silence.
 */
public final class ConfigMaps implements SourcePeer, TargetPeer {
    private final String namespace = Cluster.NAMESPACE + "-contract-" + Long.toString(System.currentTimeMillis(), 36);
    private final KubernetesClient api = new KubernetesClientBuilder().build();
    private final AtomicInteger names = new AtomicInteger();
    private final ApiProxy proxy;

    /** Writes the kubeconfig of an account that has rights in a namespace of its own. */
    public ConfigMaps(Path kubeconfig) {
        Installation.createNamespace(namespace);
        kubectl("create serviceaccount hermes");
        kubectl("create role hermes --resource=configmaps --verb=create,list,watch");
        letIn();
        try {
            proxy = ApiProxy.on(InetAddress.getLoopbackAddress(), kubeconfig.resolveSibling("proxy"));
            Files.writeString(kubeconfig, """
                    current-context: test
                    contexts: [{name: test, context: {cluster: test, user: test, namespace: %s}}]
                    clusters: [{name: test, cluster: {server: "%s", certificate-authority-data: "%s"}}]
                    users: [{name: test, user: {token: "%s"}}]
                    """.formatted(
                    namespace,
                    proxy.url(),
                    Base64.getEncoder().encodeToString(proxy.certificate().getBytes(UTF_8)),
                    kubectl("create token hermes").strip()));
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    private String kubectl(String arguments) {
        return Cluster.kubectl("-n " + namespace + " " + arguments);
    }

    @Override
    public void start() {
        proxy.comeBack();
    }

    @Override
    public void kill() {
        proxy.goAway();
    }

    @Override
    public AutoCloseable silence() {
        proxy.link().freeze();
        return proxy.link()::thaw;
    }

    @Override
    public String newTopic() {
        return "topic" + names.incrementAndGet();
    }

    @Override
    public void lockOut(String newPassword) {
        kubectl("delete rolebinding hermes");
        awaitAllowed("no");
    }

    @Override
    public void letIn() {
        kubectl("create rolebinding hermes --role=hermes --serviceaccount=" + namespace + ":hermes");
        awaitAllowed("yes");
    }

    private void awaitAllowed(String answer) {
        String question =
                "-n %s auth can-i list configmaps --as=system:serviceaccount:%1$s:hermes".formatted(namespace);
        Cluster.patiently().until(() -> Cluster.tryKubectl("", question).out().startsWith(answer));
    }

    @Override
    public String secret() {
        return "";
    }

    /** The data has the body, and each of the body's fields. */
    @Override
    public void publish(String topic, List<Published> records) throws IOException {
        for (Published record : records) {
            Map<String, String> data = new HashMap<>(Map.of("body", record.text()));
            Endpoints.JSON.readTree(record.body()).forEachEntry((name, value) -> data.put(name, value.asText()));
            api.configMaps()
                    .inNamespace(namespace)
                    .resource(new ConfigMapBuilder()
                            .withNewMetadata()
                            .withName("message-" + names.incrementAndGet())
                            .addToLabels("topic", topic)
                            .endMetadata()
                            .withData(data)
                            .build())
                    .create();
        }
    }

    @Override
    public String collector(String topic) {
        return "kubernetes: {serviceAccountName: hermes, existing: Report, watch: {apiVersion: v1, kind: %s, labelSelector: topic=%s}}"
                .formatted(kind(topic), topic);
    }

    @Override
    public String jsonCollector(String topic) {
        return collector(topic);
    }

    @Override
    public String forward() {
        return "body: {text: '${payload.data.body}'}";
    }

    @Override
    public String fields() {
        return "payload.data";
    }

    @Override
    public Names names(String topic, String key) {
        return new Names("[-0-9a-f]{36}-\\d+", "configmap.added", namespace + "/message-\\d+");
    }

    @Override
    public List<Published> read(String topic) {
        return api.configMaps().inNamespace(namespace).withLabel("topic", topic).list().getItems().stream()
                .map(found -> Published.of(found.getData().get("body").strip()))
                .toList();
    }

    @Override
    public String executor(String topic) {
        return "kubernetes: {serviceAccountName: hermes}";
    }

    /** The space makes text of the payload. */
    @Override
    public String action(String topic) {
        return "body: {json: {apiVersion: v1, kind: %s, metadata: {labels: {topic: \"%s\"}}, data: {body: ' ${payload}'}}}, "
                .formatted(kind(topic), topic);
    }

    @Override
    public String topicParams(String topic) {
        return "";
    }

    private static String kind(String topic) {
        return topic.equals(NOWHERE) ? "Nowhere" : "ConfigMap";
    }

    @Override
    public String reason(Fault fault) {
        return switch (fault) {
            case LOCKED_OUT -> "RightMissing";
            case TOPIC_MISSING -> "KindUnknown";
            case REFUSED, BAD_TOPIC -> "Invalid";
            case UNREACHABLE -> "ApiUnreachable";
        };
    }

    @Override
    public void close() {
        try (api;
                proxy) {
            Cluster.kubectl("delete namespace --wait=false " + namespace);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

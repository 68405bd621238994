package io.hermes.operator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.server.mock.KubernetesMockServer;
import io.fabric8.mockwebserver.Context;
import io.fabric8.mockwebserver.MockWebServer;
import io.fabric8.mockwebserver.ServerRequest;
import io.fabric8.mockwebserver.ServerResponse;
import io.fabric8.mockwebserver.http.MockResponse;
import io.fabric8.mockwebserver.http.RecordedRequest;
import io.hermes.crds.Crds;
import io.hermes.crds.report.PodReport;
import io.hermes.crds.report.ResourceReport;
import io.hermes.crds.report.Trouble;
import io.hermes.operator.desired.AdminTokens;
import io.hermes.operator.desired.Gates;
import io.hermes.operator.desired.Names;
import io.hermes.operator.desired.Trees;
import io.hermes.rules.manifest.Manifests;
import io.hermes.rules.manifest.ResourceName;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.ManualClock;
import io.hermes.testkit.Ports;
import io.hermes.testkit.Project;
import io.hermes.testkit.Target;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The operator on a mock API server. Its pods are stand-ins that report whatever the ConfigMap holds. */
final class MockCluster implements AutoCloseable {
    final ManualClock clock = new ManualClock();
    final KubernetesClient client;
    final Target pods = new Target();
    volatile long deadLetters;
    /** What the pod reports of each resource, by kind. */
    final Map<String, Trouble> troubles = new ConcurrentHashMap<>();

    /** What the next operator starts with. */
    Set<String> watched = Set.of("shop");

    boolean attachFromAnyNamespace;
    Gates gates = new Gates(false, false, false);

    /** The namespaces in which the operator has no rights. */
    final Set<String> forbidden = ConcurrentHashMap.newKeySet();

    private final Map<ServerRequest, Queue<ServerResponse>> canned = new HashMap<>();
    private final KubernetesMockServer server = new KubernetesMockServer(
            new Context(),
            new MockWebServer(),
            canned,
            new ApplyingDispatcher(canned) {
                @Override
                public MockResponse dispatch(RecordedRequest request) {
                    return forbidden.stream()
                                    .anyMatch(name -> (request.getPath() + "/").contains("/namespaces/" + name + "/"))
                            ? new MockResponse().setResponseCode(403)
                            : super.dispatch(request);
                }
            },
            false);
    private final int healthPort = Ports.free();
    private HermesOperator operator;

    MockCluster() throws IOException {
        server.init(InetAddress.getLoopbackAddress(), 0);
        // Asked before an election.
        server.expect()
                .post()
                .withPath("/apis/authorization.k8s.io/v1/selfsubjectrulesreviews")
                .andReturn(201, """
                        {"status": {"resourceRules": [{"apiGroups": ["*"], "resources": ["*"], "verbs": ["*"]}]}}""")
                .always();
        server.expect()
                .get()
                .withPath("/apis/security.openshift.io")
                .andReturn(404, "")
                .always();
        client = new KubernetesClientBuilder()
                .withConfig(
                        new ConfigBuilder(serverConfig()).withNamespace("shop").build())
                .build();
        Crds.KINDS.forEach(kind -> client.apiextensions()
                .v1()
                .customResourceDefinitions()
                .load(Crds.definition(kind))
                .create());
        pods.answer(request -> report(request.header("Authorization"))
                .map(report -> Target.Answer.of(200, Trees.of(report).toString()))
                .orElseGet(() -> Target.Answer.of(503, "")));
        startOperator();
    }

    private Config serverConfig() {
        try (var any = server.createClient()) {
            return any.getConfiguration();
        }
    }

    void startOperator() throws IOException {
        operator = startReplica(healthPort, null);
    }

    HermesOperator startReplica(int port, String lease) throws IOException {
        var settings = new OperatorSettings(
                Given.IMAGE,
                gates,
                watched,
                attachFromAnyNamespace,
                lease,
                new InetSocketAddress(InetAddress.getLoopbackAddress(), port),
                URI.create(pods.url()).getPort());
        var replica = new HermesOperator(client.getConfiguration(), settings, clock);
        replica.start();
        return replica;
    }

    void stopOperator() {
        operator.close();
    }

    void restartOperator() throws IOException {
        stopOperator();
        startOperator();
    }

    void namespace(String name, Map<String, String> labels) {
        client.resource(new NamespaceBuilder()
                        .withNewMetadata()
                        .withName(name)
                        .withLabels(labels)
                        .endMetadata()
                        .build())
                .createOr(existing -> existing.update());
    }

    HasMetadata apply(String kind, String name, String spec) {
        return apply("shop", kind, name, spec);
    }

    HasMetadata apply(String namespace, String kind, String name, String spec) {
        return client.resource((HasMetadata) Given.resource(namespace, kind, name, spec))
                .createOr(existing -> existing.update());
    }

    void secret(String name, boolean labelled, Map<String, String> values) {
        secret("shop", name, labelled, values);
    }

    void secret(String namespace, String name, boolean labelled, Map<String, String> values) {
        var secret = new SecretBuilder()
                .withNewMetadata()
                .withNamespace(namespace)
                .withName(name)
                .withLabels(labelled ? Map.of("hermes.io/secret", "true") : Map.of())
                .endMetadata();
        values.forEach(
                (key, value) -> secret.addToData(key, Base64.getEncoder().encodeToString(value.getBytes(UTF_8))));
        client.resource(secret.build()).createOr(existing -> existing.update());
    }

    /** Does the work of the Deployment controller and the kubelet, for one pod. */
    void runPod() {
        runPod(true);
    }

    void runPod(boolean ready) {
        runPod("default", "pod", ready);
    }

    void runPod(String runtime, String name, boolean ready) {
        ObjectMeta template = Endpoints.eventually()
                .until(client.apps().deployments().withName("hermes-" + runtime)::get, Objects::nonNull)
                .getSpec()
                .getTemplate()
                .getMetadata();
        client.resource(new PodBuilder()
                        .withMetadata(template.edit().withName(name).build())
                        .withNewStatus()
                        .withPodIP("127.0.0.1")
                        .addNewCondition()
                        .withType("Ready")
                        .withStatus(ready ? "True" : "False")
                        .endCondition()
                        .addNewContainerStatus()
                        .withStarted(true)
                        .withNewState()
                        .endState()
                        .endContainerStatus()
                        .endStatus()
                        .build())
                .createOr(existing -> existing.update());
    }

    Deployment deployment() {
        return client.apps().deployments().withName("hermes-default").get();
    }

    ConfigMap configMap() {
        return client.configMaps().withName("hermes-default").get();
    }

    String mountedSecrets() {
        return new String(
                Base64.getDecoder()
                        .decode(client.secrets()
                                .withName("hermes-default")
                                .get()
                                .getData()
                                .get("secrets.yaml")),
                UTF_8);
    }

    JsonNode status(HasMetadata resource) {
        return Trees.of(client.resource(resource).get()).path("status");
    }

    /** Waits for a condition on the latest generation to give a reason, and returns its message. */
    String await(HasMetadata resource, String type, String reason) {
        Endpoints.eventually()
                .atMost(Duration.ofSeconds(40))
                .untilAsserted(() -> assertThat(
                                condition(resource, type).path("reason").asText())
                        .as("%s", status(resource))
                        .isEqualTo(reason));
        return condition(resource, type).path("message").asText();
    }

    String metrics() throws IOException {
        return metrics(healthPort);
    }

    String metrics(int port) throws IOException {
        try (InputStream in =
                URI.create("http://127.0.0.1:" + port + "/metrics").toURL().openStream()) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    @Override
    public void close() {
        stopOperator();
        client.close();
        pods.close();
        try {
            server.destroy();
        } catch (IllegalStateException e) {
            // The mock blocks itself for a minute if a watch is closed while it sends on it. It then stops on its own.
            if (!(e.getCause() instanceof TimeoutException)) {
                throw e;
            }
        }
    }

    /** The resource's row in {@code kubectl get}, by the columns of the CRD that the chart installs. */
    Map<String, String> columns(HasMetadata resource) {
        JsonNode live = Trees.of(client.resource(resource).get());
        Path crd = Project.root()
                .resolve("helm/hermes/files/crds/" + resource.getKind().toLowerCase(Locale.ROOT) + "s.yaml");
        Map<String, String> row = new HashMap<>();
        try {
            for (JsonNode column : new YAMLMapper().readTree(crd.toFile()).findValue("additionalPrinterColumns")) {
                String path = column.path("jsonPath").asText();
                Matcher ofCondition =
                        Pattern.compile("type==\"(\\w+)\"\\)]\\.(\\w+)").matcher(path);
                JsonNode cell = ofCondition.find()
                        ? condition(resource, ofCondition.group(1)).path(ofCondition.group(2))
                        : live.at(path.replace('.', '/'));
                row.put(column.path("name").asText(), cell.asText(""));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return row;
    }

    private JsonNode condition(HasMetadata resource, String type) {
        JsonNode live = Trees.of(client.resource(resource).get());
        return live.at("/status/conditions")
                .valueStream()
                .filter(condition -> condition.path("type").asText().equals(type))
                .filter(condition -> condition.path("observedGeneration").asLong()
                        == live.at("/metadata/generation").asLong())
                .findFirst()
                .orElse(live.path("absent"));
    }

    /** What the pods of a runtime find in their mount. */
    Manifests mounted(String runtime) {
        return Endpoints.eventually()
                .until(
                        () -> mounted(
                                runtime,
                                client.configMaps()
                                        .withName("hermes-" + runtime)
                                        .get()),
                        Optional::isPresent)
                .orElseThrow();
    }

    private Optional<Manifests> mounted(String runtime, ConfigMap configMap) {
        return Given.mounted(
                configMap,
                secrets()
                        .filter(secret -> secret.getMetadata().getName().startsWith("hermes-" + runtime))
                        .toList());
    }

    private Stream<Secret> secrets() {
        return client.secrets().withLabel(Names.RUNTIME_LABEL).list().getItems().stream();
    }

    /** All pods share one address, so the token says whose is asked. */
    private Optional<PodReport> report(String authorization) {
        String runtime = secrets()
                .filter(secret -> authorization.equals("Bearer " + AdminTokens.viewer(secret)))
                .map(secret -> secret.getMetadata().getLabels().get(Names.RUNTIME_LABEL))
                .findFirst()
                .orElse("default");
        ConfigMap configMap = client.configMaps().withName("hermes-" + runtime).get();
        return mounted(runtime, configMap)
                .map(manifests -> new PodReport(
                        Long.parseLong(configMap.getData().get("manifests.revision")),
                        manifests.resources().all().stream()
                                .map(resource -> new ResourceReport(
                                        resource.getKind(),
                                        ResourceName.of(resource).toString(),
                                        resource.getMetadata().getGeneration(),
                                        null,
                                        troubles.get(resource.getKind()),
                                        0,
                                        deadLetters,
                                        Map.of()))
                                .toList()));
    }
}

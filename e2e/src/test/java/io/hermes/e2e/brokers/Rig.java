package io.hermes.e2e.brokers;

import static io.hermes.testkit.Endpoints.eventually;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.HermesProcess;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import io.hermes.testkit.brokers.Broker;
import io.hermes.testkit.brokers.Flows;
import io.hermes.testkit.brokers.Peer;
import io.hermes.testkit.brokers.Published;
import io.hermes.testkit.brokers.SourcePeer;
import io.hermes.testkit.brokers.TargetPeer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.opentest4j.TestAbortedException;

/** One Hermes process and the peer of each connector, which all tests share, and a fresh HTTP target. */
final class Rig implements BeforeEachCallback, AfterEachCallback {

    /** An action that sends what Hermes made of a message. */
    static final String DESCRIBE = "body: {json: {id: '${event_id}', type: '${event_type}', source: '${source}',"
            + " key: '${key}', headers: '${headers}', payload: '${payload}'}}";

    /** An executor's settings under which a test need not wait for the end of an outage. */
    static final String QUICK_TO_RETRY =
            ", timeout: 3s, retry: {delays: [200ms], maxRetries: 100}, circuitBreaker: {probeInterval: 500ms}";

    private static final class Servers implements AutoCloseable {
        final Map<Connector, CompletableFuture<Peer>> peers = new EnumMap<>(Connector.class);
        final Path folder = Files.createTempDirectory("hermes-brokers");
        final Path manifests = Files.createDirectory(folder.resolve("manifests"));
        final HermesProcess hermes = new HermesProcess(manifests, folder.resolve("data"));
        int names;

        Servers(List<Connector> connectors) throws IOException {
            var site = new Connector.Site(hermes, folder.resolve("kubeconfig"));
            hermes.env("KUBECONFIG", site.kubeconfig().toString());
            for (Connector connector : connectors) {
                peers.put(
                        connector,
                        CompletableFuture.supplyAsync(() -> connector.start(site), task -> new Thread(task).start()));
            }
            Files.writeString(manifests.resolve("test.yaml"), Yaml.collector("first", Flows.WEBHOOK));
            hermes.start();
        }

        @Override
        public void close() throws IOException {
            hermes.close();
            peers.values().forEach(started -> {
                var unused = started.thenAccept(Peer::close);
            });
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    private Servers servers;
    private Target target;

    @Override
    public void beforeEach(ExtensionContext test) throws IOException {
        List<Connector> connectors = Connector.chosen(test);
        var store = test.getRoot().getStore(ExtensionContext.Namespace.create(Rig.class, connectors));
        if (store.get(Servers.class) == null) {
            store.put(Servers.class, new Servers(connectors));
        }
        servers = store.get(Servers.class, Servers.class);
        target = new Target();
    }

    @Override
    public void afterEach(ExtensionContext test) {
        test.getExecutionException().ifPresent(failure -> System.out.println(hermes().log()));
        target.close();
    }

    HermesProcess hermes() {
        return servers.hermes;
    }

    Target target() {
        return target;
    }

    List<Connector> connectors(Connector.Feature role) {
        return servers.peers.keySet().stream().filter(each -> each.has(role)).toList();
    }

    Broker broker(Connector connector) {
        return (Broker) peer(connector);
    }

    SourcePeer sourceOf(Connector connector) {
        return (SourcePeer) peer(connector);
    }

    TargetPeer targetOf(Connector connector) {
        return (TargetPeer) peer(connector);
    }

    /** Skips the test if the connector was not chosen, or if its server is a program that is not installed. */
    private Peer peer(Connector connector) {
        assumeTrue(servers.peers.containsKey(connector), "-Dconnectors leaves out " + connector);
        try {
            return servers.peers.get(connector).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof TestAbortedException missing ? missing : e;
        }
    }

    /** A name that no test has used. */
    String name(Object prefix) {
        return prefix + "-" + ++servers.names;
    }

    /** Replaces all manifests, and waits until Hermes runs them. */
    void apply(String yaml) throws IOException {
        String marker = name("marker");
        Path draft = servers.folder.resolve("draft");
        Files.writeString(draft, yaml + Yaml.collector(marker, Flows.WEBHOOK));
        Files.move(draft, servers.manifests.resolve("test.yaml"), ATOMIC_MOVE);
        eventually().until(() -> report("Collector", marker).isObject());
    }

    /** Takes from a topic and posts to the target. */
    String source(String name, String collector, String action) {
        return Flows.flow(name, collector, Flows.http(target), action);
    }

    /** Takes from a webhook and sends each payload to a topic. */
    static String sink(String name, TargetPeer peer, String topic, String settings, String action) {
        return Flows.flow(name, Flows.WEBHOOK, peer.executor(topic) + settings, peer.action(topic) + action);
    }

    /** Waits until a resource's trouble has this reason, or names it as the cause. */
    String awaitFault(String kind, String name, String reason) {
        return eventually()
                .alias(kind + " " + name + " troubled by " + reason)
                .until(() -> report(kind, name).path("degraded").toString(), found -> found.contains(reason));
    }

    /** Waits until a resource is degraded for this reason, or is not degraded if the reason is empty. */
    String awaitDegraded(String kind, String name, String... reasons) {
        return eventually()
                .alias(kind + " " + name + " degraded by " + List.of(reasons))
                .until(
                        () -> report(kind, name).path("degraded"),
                        found -> List.of(reasons).contains(found.path("reason").asText()))
                .path("message")
                .asText();
    }

    /** Runs a kind's settings with the system's authorities, and with a host name that the certificate does not have. */
    void assertTlsIsVerified(
            Peer peer, String settings, BinaryOperator<String> manifests, UnaryOperator<String> failureOf)
            throws IOException {
        String untrusting = name("untrusting");
        String misnamed = name("misnamed");
        apply(peer.secret()
                + manifests.apply(untrusting, settings.replaceFirst("caSecretRef: \\{.*?}, ", ""))
                + manifests.apply(misnamed, settings.replace("127.0.0.1", "localhost")));

        assertThat(failureOf.apply(untrusting)).contains("certif");
        assertThat(failureOf.apply(misnamed)).contains("matching localhost");
    }

    /** Waits until a collector's only event has failed an attempt for this reason, and gives that attempt. */
    JsonNode awaitAttempt(String collector, String reason) {
        var attempts = eventually()
                .alias(collector + " failing by " + reason)
                .until(
                        () -> attempts(collector),
                        found -> found.findValuesAsText("reason").contains(reason));
        return attempts.get(attempts.findValuesAsText("reason").indexOf(reason));
    }

    private JsonNode attempts(String collector) {
        JsonNode ref = hermes().api("/events?collector=" + collector).at("/items/0/ref");
        return ref.isMissingNode()
                ? ref
                : hermes().api("/events/" + ref.asText()).path("attempts");
    }

    private JsonNode report(String kind, String name) {
        return hermes().api("/report")
                .path("resources")
                .valueStream()
                .filter(found -> found.path("kind").asText().equals("Hermes" + kind)
                        && found.path("name").asText().equals(name))
                .findFirst()
                .orElse(MissingNode.getInstance());
    }

    /** Waits for a collector to have this many events of a status. */
    List<JsonNode> awaitEvents(String collector, String status, int count) {
        return eventually()
                .until(
                        () -> hermes().api("/events?collector=" + collector + "&status=" + status)
                                .path("items")
                                .valueStream()
                                .toList(),
                        events -> events.size() == count);
    }

    byte[] storedBody(JsonNode event) throws IOException, InterruptedException {
        var uri = URI.create(
                hermes().adminUrl() + "/api/v1/events/" + event.path("ref").asText() + "/body");
        var request = HttpRequest.newBuilder(uri).header("Authorization", "Bearer " + Endpoints.ADMIN_TOKEN);
        return Endpoints.HTTP.send(request.build(), BodyHandlers.ofByteArray()).body();
    }

    /** Waits for what {@link #DESCRIBE} sends. */
    List<JsonNode> awaitDescribed(int count) throws IOException {
        List<JsonNode> events = new ArrayList<>();
        for (Target.Request request : target.await(count)) {
            events.add(Endpoints.JSON.readTree(request.body()));
        }
        return events;
    }

    static List<Published> awaitPublished(TargetPeer peer, String topic, int count) {
        return eventually().until(() -> peer.read(topic), found -> found.size() >= count);
    }
}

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
import io.hermes.testkit.brokers.Published;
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
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.opentest4j.TestAbortedException;

/** One Hermes process and the server of each connector, which all tests of this package share, and a fresh HTTP target. */
final class Rig implements BeforeEachCallback, AfterEachCallback {

    /** An action that sends what Hermes made of a message. */
    static final String DESCRIBE = "body: {json: {id: '${event_id}', type: '${event_type}', source: '${source}',"
            + " key: '${key}', headers: '${headers}', payload: '${payload}'}}";

    private static final class Servers implements AutoCloseable {
        final Map<Connector, CompletableFuture<Broker>> brokers = new EnumMap<>(Connector.class);
        final Path folder = Files.createTempDirectory("hermes-brokers");
        final Path manifests = Files.createDirectory(folder.resolve("manifests"));
        final HermesProcess hermes = new HermesProcess(manifests, folder.resolve("data"));
        int names;

        Servers() throws IOException {
            for (Connector connector : Connector.chosen()) {
                brokers.put(
                        connector, CompletableFuture.supplyAsync(connector::start, task -> new Thread(task).start()));
            }
            Files.writeString(manifests.resolve("test.yaml"), Yaml.collector("first", Flows.WEBHOOK));
            hermes.start();
        }

        @Override
        public void close() throws IOException {
            hermes.close();
            brokers.values().forEach(started -> {
                var unused = started.thenAccept(Broker::close);
            });
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    private Servers servers;
    private Target target;

    @Override
    public void beforeEach(ExtensionContext test) throws IOException {
        var store = test.getRoot().getStore(ExtensionContext.Namespace.create(Rig.class));
        if (store.get(Servers.class) == null) {
            store.put(Servers.class, new Servers());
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

    /** Skips the test if the connector was not chosen, or if its server is a program that is not installed. */
    Broker broker(Connector connector) {
        assumeTrue(Connector.chosen().contains(connector), "-Dconnectors leaves out " + connector);
        try {
            return servers.brokers.get(connector).join();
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
    void assertTlsIsVerified(String kind, Broker broker, String settings, BinaryOperator<String> manifests)
            throws IOException {
        String untrusting = name("untrusting");
        String misnamed = name("misnamed");
        apply(broker.secret()
                + manifests.apply(untrusting, settings.replaceFirst("caSecretRef: \\{.*?}, ", ""))
                + manifests.apply(misnamed, settings.replace("127.0.0.1", "localhost")));

        assertThat(awaitDegraded(kind, untrusting, "TlsFailed")).contains("certif");
        assertThat(awaitDegraded(kind, misnamed, "TlsFailed")).contains("matching localhost");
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

    static List<Published> awaitPublished(Broker broker, String topic, int count) {
        return eventually().until(() -> broker.read(topic), found -> found.size() >= count);
    }
}

package io.hermes.connectors.kubernetes.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.hermes.testkit.Endpoints;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Lists and watches objects of the namespace shop as an API server does. Unlike fabric8's mock, it has a history from
 * which a watch resumes, and which a test can let expire.
 */
final class ObjectServer implements AutoCloseable {
    private static final String KINDS = """
            {"resources": [{"name": "configmaps", "kind": "ConfigMap", "namespaced": true},
                           {"name": "secrets", "kind": "Secret", "namespaced": true}]}""";
    private static final String EXPIRED =
            "{\"type\": \"ERROR\", \"object\": {\"code\": 410, \"message\": \"too old\"}}\n";

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Map<String, ObjectNode> objects = new TreeMap<>();
    // A change's resource version is its place here, counted from 1.
    private final List<String> history = new ArrayList<>();
    private List<ObjectNode> listed = List.of();
    private int listedAt;
    private int oldest;
    private int watches;
    private int cuts;
    private String refusal;

    ObjectServer() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                answer(exchange);
            } catch (InterruptedException closed) {
                Thread.currentThread().interrupt();
            }
        });
        server.setExecutor(threads);
        server.start();
    }

    Path kubeconfig(Path folder) throws IOException {
        return Files.writeString(
                folder.resolve("kubeconfig"), """
                current-context: test
                contexts: [{name: test, context: {cluster: test, user: test, namespace: shop}}]
                clusters: [{name: test, cluster: {server: "http://127.0.0.1:%d"}}]
                users: [{name: test, user: {token: mine}}]
                """.formatted(server.getAddress().getPort()));
    }

    /** Creates or replaces an object. Its JSON may have single quotes, and is dated long ago unless it says otherwise. */
    synchronized void put(String name, String json) {
        ObjectNode object;
        try {
            object = (ObjectNode) Endpoints.JSON.readTree(json.replace('\'', '"'));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        ObjectNode before = objects.put(name, object);
        ObjectNode metadata = object.withObjectProperty("metadata")
                .put("name", name)
                .put("namespace", "shop")
                .put(
                        "uid",
                        before == null
                                ? "uid" + history.size()
                                : before.at("/metadata/uid").asText());
        metadata.putIfAbsent("creationTimestamp", metadata.textNode("2001-01-01T00:00:00Z"));
        record(before == null ? "ADDED" : "MODIFIED", object);
    }

    synchronized void delete(String name) {
        record("DELETED", objects.remove(name).deepCopy());
    }

    /** Makes changes that no watch sees or can resume before. */
    synchronized void unseen(Runnable changes) {
        changes.run();
        oldest = history.size();
    }

    /** Breaks the open watches off in the middle of a line. */
    synchronized void cut() {
        cuts++;
        notifyAll();
    }

    /** Answers 403 with this message, or with null no longer. */
    synchronized void refuse(String message) {
        refusal = message;
        cut();
    }

    /** How many watches have begun. */
    synchronized int watches() {
        return watches;
    }

    private void record(String type, ObjectNode object) {
        object.withObjectProperty("metadata").put("resourceVersion", Integer.toString(history.size() + 1));
        history.add("{\"type\": \"" + type + "\", \"object\": " + object + "}\n");
        notifyAll();
    }

    private void answer(HttpExchange exchange) throws IOException, InterruptedException {
        String query = exchange.getRequestURI().getQuery();
        Map<String, String> asked = query == null
                ? Map.of()
                : Splitter.on('&')
                        .withKeyValueSeparator(Splitter.on('=').limit(2))
                        .split(query);
        String refused;
        synchronized (this) {
            refused = query == null ? null : refusal;
        }
        exchange.sendResponseHeaders(refused == null ? 200 : 403, 0);
        if (refused != null) {
            send(exchange, Endpoints.JSON.createObjectNode().put("message", refused) + "\n");
        } else if (query == null) {
            send(exchange, KINDS);
        } else if (asked.containsKey("watch")) {
            watch(exchange, Integer.parseInt(asked.get("resourceVersion")));
        } else {
            send(
                    exchange,
                    page(Integer.parseInt(asked.getOrDefault("continue", "0")), Integer.parseInt(asked.get("limit"))));
        }
    }

    private synchronized String page(int from, int limit) {
        if (from == 0) {
            listed = List.copyOf(objects.values());
            listedAt = history.size();
        }
        int to = Math.min(listed.size(), from + limit);
        return "{\"metadata\": {\"resourceVersion\": \"%d\", \"continue\": \"%s\"}, \"items\": %s}"
                .formatted(listedAt, to < listed.size() ? to : "", listed.subList(from, to));
    }

    private void watch(HttpExchange exchange, int after) throws IOException, InterruptedException {
        int sent = after;
        int cutsBefore;
        synchronized (this) {
            watches++;
            cutsBefore = cuts;
        }
        exchange.getResponseBody().flush();
        for (boolean last = false; !last; ) {
            String lines;
            synchronized (this) {
                while (sent == history.size() && cuts == cutsBefore) {
                    wait();
                }
                last = sent < oldest || cuts != cutsBefore;
                lines = sent < oldest
                        ? EXPIRED
                        : last ? "{\"type\": \"MODI" : String.join("", history.subList(sent, history.size()));
                sent = history.size();
            }
            send(exchange, lines);
        }
    }

    private static void send(HttpExchange exchange, String text) throws IOException {
        exchange.getResponseBody().write(text.getBytes(UTF_8));
        exchange.getResponseBody().flush();
    }

    @Override
    public void close() {
        threads.shutdownNow();
        server.stop(0);
    }
}

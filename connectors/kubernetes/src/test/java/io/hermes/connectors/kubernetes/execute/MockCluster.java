package io.hermes.connectors.kubernetes.execute;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobStatus;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.server.mock.KubernetesCrudDispatcher;
import io.fabric8.kubernetes.client.server.mock.KubernetesMockServer;
import io.fabric8.mockwebserver.Context;
import io.fabric8.mockwebserver.MockWebServer;
import io.fabric8.mockwebserver.http.MockResponse;
import io.fabric8.mockwebserver.http.RecordedRequest;
import io.hermes.rules.event.Json;
import io.hermes.testkit.Link;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.logging.Level;
import java.util.logging.Logger;

/** fabric8's mock API server behind a bad network, with the namespace shop. The test plays the controllers. */
final class MockCluster implements AutoCloseable {
    private static final Map<String, String> KINDS = Map.of(
            "/apis/batch/v1", "{\"resources\": [{\"name\": \"jobs\", \"kind\": \"Job\", \"namespaced\": true}]}",
            "/api/v1", "{\"resources\": [{\"name\": \"configmaps\", \"kind\": \"ConfigMap\", \"namespaced\": true}]}");

    // It logs each request. A logger's level lasts only while something holds it.
    private static final Logger SERVER_LOG = Logger.getLogger("io.fabric8.mockwebserver");

    final Link link;
    final KubernetesClient client;
    /** The name of each object that was made, in order. */
    final List<String> created = new CopyOnWriteArrayList<>();
    /** Each request, as its method, path and body. */
    final List<String> requests = new CopyOnWriteArrayList<>();

    volatile String log = "";
    volatile String deniedVerb = "none";
    volatile int mostUnfinished;
    private final KubernetesMockServer server;
    private volatile Function<String, MockResponse> instead = request -> null;

    MockCluster() throws IOException {
        SERVER_LOG.setLevel(Level.WARNING);
        var dispatcher = new KubernetesCrudDispatcher() {
            @Override
            public MockResponse dispatch(RecordedRequest request) {
                String body = new String(request.getBody().getBytes(), UTF_8);
                String line = request.getMethod() + " " + request.getPath() + " " + body;
                requests.add(line);
                MockResponse answer = instead.apply(line);
                if (answer != null) {
                    return answer;
                } else if (KINDS.containsKey(request.getPath())) {
                    return answer(200, KINDS.get(request.getPath()));
                } else if (line.contains("selfsubjectaccessreviews")) {
                    return answer(
                            201,
                            "{\"apiVersion\": \"authorization.k8s.io/v1\", \"kind\": \"SelfSubjectAccessReview\", \"status\": {\"allowed\": %b}}"
                                    .formatted(!body.contains("\"" + deniedVerb + "\"")));
                } else if (line.contains("/log?")) {
                    return answer(200, log);
                }
                return crud(request, body);
            }

            private synchronized MockResponse crud(RecordedRequest request, String body) {
                MockResponse answer = super.dispatch(request);
                if (answer.code() == 201) {
                    created.add(ObjectFields.text(Json.read(body.getBytes(UTF_8)), "metadata", "name"));
                    Object jobs = Json.read(handleGet("/apis/batch/v1/namespaces/shop/jobs")
                            .getBody()
                            .getBytes());
                    long unfinished = ObjectFields.list(jobs, "items").stream()
                            .filter(job -> ObjectFields.at(job, "status") == null)
                            .count();
                    mostUnfinished = Math.max(mostUnfinished, (int) unfinished);
                }
                return answer.code() == 404
                        ? refusal(404, "not found")
                        : answer.code() == 409 ? refusal(409, "it already exists") : answer;
            }
        };
        server = new KubernetesMockServer(new Context(), new MockWebServer(), new HashMap<>(), dispatcher, false);
        server.init(InetAddress.getLoopbackAddress(), 0);
        client = server.createClient().inNamespace("shop");
        link = new Link(server.getPort());
    }

    Path kubeconfig(Path folder) throws IOException {
        return Files.writeString(folder.resolve("kubeconfig"), """
                current-context: test
                contexts: [{name: test, context: {cluster: test, user: test, namespace: shop}}]
                clusters: [{name: test, cluster: {server: "http://127.0.0.1:%d"}}]
                users: [{name: test, user: {token: mine}}]
                """.formatted(link.port()));
    }

    int port() {
        return server.getPort();
    }

    /** Answers so to the requests that start with this. */
    void refuse(String start, int code, String message) {
        instead = request -> request.startsWith(start) ? refusal(code, message) : null;
    }

    void heal() {
        instead = request -> null;
    }

    long count(String start) {
        return requests.stream().filter(request -> request.startsWith(start)).count();
    }

    List<Job> jobs() {
        return client.batch().v1().jobs().list().getItems();
    }

    List<String> unfinished() {
        return jobs().stream()
                .filter(job -> job.getStatus() == null)
                .map(job -> job.getMetadata().getName())
                .toList();
    }

    void succeed(String job) {
        end(job, "{type: Complete, status: 'True'}");
    }

    void fail(String job) {
        end(
                job,
                "{type: Failed, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit}");
    }

    private void end(String name, String condition) {
        Job job = client.batch().v1().jobs().withName(name).get();
        job.setStatus(
                client.getKubernetesSerialization().unmarshal("conditions: [" + condition + "]", JobStatus.class));
        client.resource(job).updateStatus();
    }

    private static MockResponse refusal(int code, String message) {
        return answer(
                code, Json.text(Map.of("apiVersion", "v1", "kind", "Status", "code", (long) code, "message", message)));
    }

    private static MockResponse answer(int code, String body) {
        return new MockResponse().setResponseCode(code).setBody(body);
    }

    @Override
    public void close() throws IOException {
        link.close();
        client.close();
        server.destroy();
    }
}

package io.hermes.e2e.cluster;

import static io.hermes.e2e.cluster.Cluster.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.Watcher;
import io.fabric8.kubernetes.client.WatcherException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hermes.rules.match.Action;
import io.hermes.testkit.HermesProcess;
import io.hermes.testkit.Link;
import io.hermes.testkit.Ports;
import io.hermes.testkit.Postgres;
import io.hermes.testkit.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Two runtimes on one PostgreSQL make Jobs on the real API server, while they are killed and its answers are cut. They are
 * processes, since an answer can be told and cut only outside TLS. The test plays the Jobs' controller, so no pod runs.
 */
@Tag("cluster")
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class ExactlyOneJobTest {
    private static final int EVENTS = 200;
    private static final int KEYS = 20;
    private static final String NAMESPACE = Cluster.NAMESPACE + "-jobs";
    private static final String MANIFESTS =
            Yaml.OPEN_COLLECTOR + Yaml.executor("builds", """
                    kubernetes: {serviceAccountName: builder, waitFor: Completion}, timeout: 10m, concurrency: 5,
                    retry: {delays: [1s], maxRetries: 2}, circuitBreaker: {probeInterval: 1s}""") + Yaml.route("build", """
                    match: {collectors: [in]}, ordering: {key: "${payload.key}"}, actions: [{name: build, executorRef: {name: builds}, body: {json: {
                      apiVersion: batch/v1, kind: Job, metadata: {generateName: build-, labels: {key: "${payload.key}", event: "${payload.id}"}},
                      spec: {managedBy: example.com/test, template: {spec: {restartPolicy: Never, containers: [{name: main, image: none}]}}}}}}]""");

    private final KubernetesClient api = new KubernetesClientBuilder().build();
    // What the API server's own order of changes shows.
    private final List<Job> made = new CopyOnWriteArrayList<>();
    private final Map<String, String> keysOfUnfinished = new ConcurrentHashMap<>();
    private final List<String> breaches = new CopyOnWriteArrayList<>();
    private final AtomicInteger mostUnfinished = new AtomicInteger();
    private final AtomicInteger answersCut = new AtomicInteger();
    private final Set<String> completed = new HashSet<>();
    private final List<HermesProcess> pods = new ArrayList<>();

    @TempDir
    Path folder;

    private Process proxy;

    @AfterEach
    void stop() {
        pods.forEach(HermesProcess::close);
        if (proxy != null) {
            proxy.destroy();
        }
        api.close();
        Cluster.kubectl("delete namespace --ignore-not-found --wait=false " + NAMESPACE);
    }

    @Test
    void twoHundredEventsGiveTwoHundredJobsFiveAtATimeAndInOrder() throws Exception {
        Cluster.kubectl("delete namespace --ignore-not-found " + NAMESPACE);
        Installation.createNamespace(NAMESPACE);
        int port = Ports.free();
        proxy = new ProcessBuilder("kubectl", "proxy", "--address=127.0.0.1", "--port=" + port)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("proxy.log").toFile())
                .start();
        try (var link = new Link(port);
                var watch = api.batch().v1().jobs().inNamespace(NAMESPACE).watch(new Observer())) {
            startPods(link);
            for (int i = 0; i < EVENTS; i++) {
                assertThat(pods.get(i % 2)
                                .post("/hooks/in", "{\"id\": \"%03d\", \"key\": %d}".formatted(i, i % KEYS))
                                .statusCode())
                        .isEqualTo(200);
            }
            patiently().until(() -> made.size() == 5);

            completeUntil(60, link);
            killAsItCreates(pods.get(0), link);
            completeUntil(100, link);
            link.pointAt(Ports.free());
            link.cut();
            completeRunning();
            patiently().until(() -> pods.get(1).get("/api/v1/health").body().contains("ApiUnreachable"));
            link.pointAt(port);
            completeUntil(140, link);
            killAsItCreates(pods.get(1), link);
            completeUntil(EVENTS, link);
            completeRunning();
            pods.get(0).awaitCount("succeeded", EVENTS);
        }

        assertThat(answersCut).hasValueGreaterThan(10);
        assertThat(breaches).isEmpty();
        assertThat(mostUnfinished).hasValue(5);
        assertThat(api.batch().v1().jobs().inNamespace(NAMESPACE).list().getItems())
                .hasSize(EVENTS);
        assertThat(made).extracting(job -> label(job, "event")).hasSize(EVENTS).doesNotHaveDuplicates();
        made.stream()
                .collect(Collectors.groupingBy(
                        job -> label(job, "key"), Collectors.mapping(job -> label(job, "event"), Collectors.toList())))
                .forEach((key, events) -> assertThat(events).isSorted());
    }

    private void startPods(Link link) throws IOException {
        Path manifests = Files.writeString(folder.resolve("hermes.yaml"), MANIFESTS);
        Path kubeconfig = Files.writeString(folder.resolve("kubeconfig"), """
                current-context: test
                contexts: [{name: test, context: {cluster: test, user: test, namespace: %s}}]
                clusters: [{name: test, cluster: {server: "http://127.0.0.1:%d"}}]
                users: [{name: test, user: {}}]
                """.formatted(NAMESPACE, link.port()));
        String database = Postgres.shared().newDatabase();
        for (String name : List.of("one", "two")) {
            pods.add(new HermesProcess(manifests, folder.resolve(name))
                    .env("HERMES_DATABASE", database)
                    .env("KUBECONFIG", kubeconfig.toString())
                    .launch());
        }
        pods.forEach(HermesProcess::awaitReady);
    }

    private void completeUntil(int jobs, Link link) {
        patiently().pollInterval(Duration.ofMillis(50)).until(() -> {
            link.loseAnswer(answer -> isACreate(answer) && answersCut.incrementAndGet() > 0);
            completeRunning();
            return made.size() >= jobs;
        });
    }

    /** The API server has made a Job, and whichever pod asked has not heard so. */
    private void killAsItCreates(HermesProcess pod, Link link) {
        link.loseAnswer(answer ->
                isACreate(answer) && pod.process().destroyForcibly().onExit().join() != null);
        patiently().pollInterval(Duration.ofMillis(50)).until(() -> {
            completeRunning();
            return !pod.process().isAlive();
        });
        pod.start();
    }

    private static boolean isACreate(String answer) {
        return answer.startsWith("HTTP/1.1 201") && answer.contains("\"kind\":\"Job\"");
    }

    private void completeRunning() {
        String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
        String status = """
                {"status": {"startTime": "%1$s", "completionTime": "%1$s", "succeeded": 1,
                 "conditions": [{"type": "SuccessCriteriaMet", "status": "True"}, {"type": "Complete", "status": "True"}]}}""".formatted(now);
        for (Job job : made) {
            if (completed.add(job.getMetadata().getName())) {
                api.resource(job).subresource("status").patch(PatchContext.of(PatchType.JSON_MERGE), status);
            }
        }
    }

    private static String label(Job job, String name) {
        return job.getMetadata().getLabels().get(name);
    }

    private final class Observer implements Watcher<Job> {
        @Override
        public void eventReceived(Action action, Job job) {
            String name = job.getMetadata().getName();
            if (action == Action.ADDED) {
                if (keysOfUnfinished.containsValue(label(job, "key"))) {
                    breaches.add(name + " runs beside another of its key");
                }
                keysOfUnfinished.put(name, label(job, "key"));
                mostUnfinished.accumulateAndGet(keysOfUnfinished.size(), Math::max);
                made.add(job);
            } else if (action == Action.DELETED) {
                breaches.add(name + " was deleted");
            } else if (job.getStatus().getCompletionTime() != null) {
                keysOfUnfinished.remove(name);
            }
        }

        @Override
        public void onClose(WatcherException cause) {
            breaches.add("the test's watch ended: " + cause);
        }
    }
}

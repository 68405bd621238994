package io.hermes.e2e.cluster;

import static io.hermes.e2e.cluster.Cluster.NAMESPACE;
import static io.hermes.e2e.cluster.Cluster.kubectl;
import static io.hermes.e2e.cluster.Cluster.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.Watcher;
import io.fabric8.kubernetes.client.WatcherException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.Link;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A runtime of two pods makes Jobs, while its pods are killed and the API server's answers are cut. The pods reach the API
 * server through an {@link ApiProxy}, with their own token. The test plays the Jobs' controller, so no Job's pod runs.
 */
class ExactlyOneJobTest extends InCluster {
    private static final int EVENTS = 200;
    private static final int KEYS = 20;
    private static final String JOBS = "exactly-one";

    // A database cannot be made twice, and an installation may be kept.
    private final String runtime = "jobs" + Long.toString(System.currentTimeMillis(), 36);
    private final Hook hook = hook(runtime, runtime);
    private final KubernetesClient api = new KubernetesClientBuilder().build();
    // What the API server's own order of changes shows.
    private final List<Job> made = new CopyOnWriteArrayList<>();
    private final Map<String, String> keysOfUnfinished = new ConcurrentHashMap<>();
    private final List<String> breaches = new CopyOnWriteArrayList<>();
    private final AtomicInteger mostUnfinished = new AtomicInteger();
    private final AtomicInteger answersCut = new AtomicInteger();
    private final Set<String> completed = new HashSet<>();
    private String manifests = "";

    @TempDir
    Path folder;

    @AfterEach
    void remove() {
        Cluster.tryKubectl(manifests, "delete --ignore-not-found --wait=false -f -");
        kubectl("delete --ignore-not-found service tests-admin-" + runtime);
        // In one request, where kubectl would make two hundred.
        kubectl("delete --raw /apis/batch/v1/namespaces/" + NAMESPACE
                + "/jobs?propagationPolicy=Background&labelSelector=" + JOBS);
        api.close();
    }

    @Test
    void twoHundredEventsGiveTwoHundredJobsFiveAtATimeAndInOrder() throws Exception {
        var jobs = api.batch().v1().jobs().inNamespace(NAMESPACE).withLabel(JOBS, runtime);
        try (var proxy = ApiProxy.on(Cluster.ownAddress(), folder);
                var watch = jobs.watch(new Observer())) {
            Link link = proxy.link();
            manifests = manifests(proxy);
            Cluster.apply(manifests);
            Cluster.awaitPods(runtime, 2);
            hook.awaitReady();
            var admin = new AdminPort(runtime);
            URI uri = hook.uri();
            for (int i = 0; i < EVENTS; i++) {
                push(uri, i);
            }
            patiently().until(() -> made.size() == 5);

            completeUntil(40, link);
            proxy.goAway();
            completeRunning();
            patiently().until(() -> admin.call("/health", null).toString().contains("ApiUnreachable"));
            proxy.comeBack();

            completeUntil(80, link);
            List<String> first = pods();
            asAJobIsCreated(link, () -> first.parallelStream().forEach(Cluster::kill));
            first.forEach(Cluster::awaitKilled);

            completeUntil(140, link);
            Cluster.awaitPods(runtime, 2);
            asAJobIsCreated(link, () -> kubectl("delete pod --force --grace-period=0 " + first.get(0)));

            completeUntil(EVENTS, link);
            completeRunning();
            patiently()
                    .ignoreException(UncheckedIOException.class)
                    .until(() ->
                            admin.call("/stats", null).at("/events/succeeded").asInt() == EVENTS);
        }

        assertThat(answersCut).hasValueGreaterThan(10);
        assertThat(breaches).isEmpty();
        assertThat(mostUnfinished).hasValue(5);
        assertThat(jobs.list().getItems()).hasSize(EVENTS);
        assertThat(made).extracting(job -> label(job, "event")).hasSize(EVENTS).doesNotHaveDuplicates();
        made.stream()
                .collect(Collectors.groupingBy(
                        job -> label(job, "key"), Collectors.mapping(job -> label(job, "event"), Collectors.toList())))
                .forEach((key, events) -> assertThat(events).isSorted());
    }

    /** The pod template changes only where the API server is, and which authority vouches for it. */
    private String manifests(ApiProxy proxy) throws IOException {
        URI address = URI.create(proxy.url());
        String member = "runtimeRef: {name: " + runtime + "}, ";
        return String.join(
                "\n---\n",
                Installation.database(runtime),
                "{apiVersion: v1, kind: ConfigMap, metadata: {name: %s}, data: {ca.crt: %s}}"
                        .formatted(runtime, Endpoints.JSON.writeValueAsString(proxy.certificate())),
                Installation.runtime(runtime, """
                        replicas: 2, database: {postgres: {urlSecretRef: {name: db-%1$s, key: uri}}}, podTemplate: {spec: {
                          containers: [{name: hermes, env: [{name: KUBERNETES_SERVICE_HOST, value: "%2$s"}, {name: KUBERNETES_SERVICE_PORT, value: "%3$d"}]}],
                          volumes: [{name: kubernetes, projected: {sources: [{serviceAccountToken: {path: token}}, {configMap: {name: %1$s}}]}}]}}""".formatted(runtime, address.getHost(), address.getPort())),
                KubernetesJobsTest.rights("batch", "jobs")
                        .replace("hermes-default", "hermes-" + runtime)
                        .replace("builder", runtime),
                hook.secret("one"),
                hook.collector("one"),
                Hook.resource("Executor", runtime, """
                        {%s kubernetes: {serviceAccountName: %s, waitFor: Completion}, timeout: 10m, concurrency: 5,
                          retry: {delays: [1s], maxRetries: 2}, circuitBreaker: {probeInterval: 1s}}""".formatted(member, runtime)),
                Hook.resource("Route", runtime, """
                        {%1$s match: {collectors: [%2$s]}, ordering: {key: "${payload.key}"}, actions: [{name: build, executorRef: {name: %2$s}, body: {json: {
                          apiVersion: batch/v1, kind: Job, metadata: {generateName: build-, labels: {%3$s: %2$s, key: "${payload.key}", event: "${payload.id}"}},
                          spec: {managedBy: example.com/test, template: {spec: {restartPolicy: Never, containers: [{name: main, image: none}]}}}}}}]}""".formatted(member, runtime, JOBS)));
    }

    /** A new pod takes a moment to join its Service. */
    private void push(URI uri, int number) {
        byte[] body = "{\"id\": \"%03d\", \"key\": %d}"
                .formatted(number, number % KEYS)
                .getBytes(UTF_8);
        Map<String, String> headers = Hook.headers("push-" + number, "push", body, "one");
        patiently()
                .ignoreExceptionsInstanceOf(IOException.class)
                .until(() -> Hook.send(uri, headers, body).statusCode() == 200);
    }

    private List<String> pods() {
        return Cluster.pods(NAMESPACE, "hermes.io/runtime=" + runtime).stream()
                .map(pod -> pod.getMetadata().getName())
                .toList();
    }

    private void completeUntil(int jobs, Link link) {
        patiently().pollInterval(Duration.ofMillis(50)).until(() -> {
            link.loseAnswer(answer -> isACreate(answer) && answersCut.incrementAndGet() > 0);
            completeRunning();
            return made.size() >= jobs;
        });
    }

    /** Acts when the API server has made a Job, and the pod that asked has not heard so. It never will. */
    private void asAJobIsCreated(Link link, Runnable act) {
        var held = new CompletableFuture<Void>();
        var released = new CompletableFuture<Boolean>();
        link.loseAnswer(answer -> isACreate(answer) && held.complete(null) && released.join());
        try {
            patiently().pollInterval(Duration.ofMillis(50)).until(() -> {
                completeRunning();
                return held.isDone();
            });
            act.run();
        } finally {
            released.complete(true);
        }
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

package io.hermes.e2e.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.Watcher;
import io.fabric8.kubernetes.client.WatcherException;
import io.hermes.rules.match.Action;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Times a signed webhook, and in turn a bare client's create, until a watch shows the Job. It prints a table. */
@Tag("timing")
class JobStartBenchmark extends InCluster {
    private static final int WARM_UP = 60;
    private static final int ROUNDS = 100;
    private static final String JOB = """
            {apiVersion: batch/v1, kind: Job, metadata: {generateName: timed-, labels: {timed: "true"}},
             spec: {managedBy: example.com/test, template: {spec: {restartPolicy: Never, containers: [{name: main, image: none}]}}}}""";

    private final Hook hook = hook("timed");
    private final BlockingQueue<Long> seen = new LinkedBlockingQueue<>();

    @Test
    void fromWebhookToJob() throws Exception {
        String[] resources = {
            hook.secret("one"),
            hook.collector("one"),
            KubernetesJobsTest.rights("batch", "jobs"),
            KubernetesJobsTest.builder("completion", "timeout: 1h, concurrency: 1000"),
            route("completion"),
            KubernetesJobsTest.builder("accepted", "timeout: 1m").replace("Completion", "Accepted"),
            route("accepted")
        };
        Cluster.apply(resources);
        Cluster.awaitReady("hermescollectors/timed", "hermesroutes/completion", "hermesroutes/accepted");
        Map<String, List<Long>> nanos = new TreeMap<>();
        try (KubernetesClient api = new KubernetesClientBuilder().build();
                var watch = api.batch()
                        .v1()
                        .jobs()
                        .inNamespace(Cluster.NAMESPACE)
                        .withLabel("timed")
                        .watch(new Observer())) {
            Job job = api.getKubernetesSerialization().unmarshal("---\n" + JOB, Job.class);
            URI uri = hook.uri();
            byte[] body = "{}".getBytes(UTF_8);
            for (int round = 0; round < WARM_UP + ROUNDS; round++) {
                for (String way : List.of("bare", "accepted", "completion")) {
                    long start = System.nanoTime();
                    var unused = way.equals("bare")
                            ? api.resource(job).inNamespace(Cluster.NAMESPACE).create()
                            : Hook.send(uri, Hook.headers(UUID.randomUUID().toString(), way, body, "one"), body);
                    long took = requireNonNull(seen.poll(1, TimeUnit.MINUTES)) - start;
                    nanos.computeIfAbsent(way, first -> new ArrayList<>()).add(took);
                    TimeUnit.MILLISECONDS.sleep(100); // What follows one create is not to slow the next.
                }
            }
        } finally {
            new AdminPort().call("/cancellations", "{\"filter\": {\"route\": \"completion\"}}");
            Cluster.kubectl("delete jobs --wait=false -l timed");
            Cluster.delete(resources);
        }
        System.out.println("| Way | Median | 90th percentile |");
        nanos.forEach((way, all) -> {
            List<Long> sorted = all.stream().skip(WARM_UP).sorted().toList();
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %.0f ms | %.0f ms |%n",
                    way,
                    sorted.get(ROUNDS / 2) / 1e6,
                    sorted.get(ROUNDS * 9 / 10) / 1e6);
        });
    }

    private static String route(String name) {
        return Hook.resource(
                "Route",
                name,
                "{match: {collectors: [timed], eventTypes: [%s]}, actions: [{name: start, executorRef: {name: %s}, body: {json: %s}}]}"
                        .formatted(name, name, JOB));
    }

    private final class Observer implements Watcher<Job> {
        @Override
        public void eventReceived(Action action, Job job) {
            if (action == Action.ADDED) {
                seen.add(System.nanoTime());
            }
        }

        @Override
        public void onClose(WatcherException cause) {}
    }
}

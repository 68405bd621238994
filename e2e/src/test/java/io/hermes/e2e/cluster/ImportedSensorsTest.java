package io.hermes.e2e.cluster;

import static io.hermes.e2e.cluster.Cluster.NAMESPACE;
import static io.hermes.e2e.cluster.Cluster.kubectl;
import static io.hermes.e2e.cluster.Cluster.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.testkit.Project;
import io.hermes.testkit.Target;
import java.net.URI;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Three of Argo Events' Sensors, applied as {@code hermes import argo} prints them: a filter with a Job, a join and a watch. */
class ImportedSensorsTest extends InCluster {
    private static final String NOTE =
            "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: argo-note, labels: {imported: 'true'}}, data: {text: hello}}";

    private final Target target = hook("argo").target();
    private final String run = Long.toString(System.currentTimeMillis(), 36);
    private final List<String> applied = new ArrayList<>();

    @AfterEach
    void remove() {
        Cluster.delete(applied.toArray(String[]::new));
        kubectl("delete jobs --wait=false -l imported");
    }

    @Test
    void threeSensorsRunAsTheyAreImported() throws Exception {
        String sensors = Files.readString(Project.root().resolve("e2e/src/test/resources/cluster/argo-sensors.yaml"))
                .replace("TARGET", target.url())
                .replace("NAMESPACE", NAMESPACE);
        applied.add(KubernetesJobsTest.rights("batch, ''", "jobs, configmaps")
                .replace("verbs: [create,", "verbs: [create, list,"));
        applied.add(Command.run(sensors, List.of(Project.launcher().toString(), "import", "argo", "-"))
                .output());
        Cluster.apply(applied.toArray(String[]::new));
        kubectl("wait --for=condition=Programmed --timeout=180s hermescollectors/argo-order hermescollectors/argo-stock"
                + " hermescollectors/argo-note hermesroutes/argo-job hermesroutes/argo-join hermesroutes/argo-watch");

        post("/order", "small", "{\"id\": \"small\", \"state\": \"paid\", \"total\": 50}");
        post("/order", "big", "{\"id\": \"big\", \"state\": \"prepaid\", \"total\": 50.5}");
        post("/stock", "stock", "{\"left\": 3}");
        applied.add(NOTE);
        Cluster.apply(NOTE);

        // The API server sorts the fields of a body.
        patiently().untilAsserted(() -> {
            assertThat(received("/argo-join")).containsExactly("{\"left\":3,\"order\":\"big\"}");
            assertThat(received("/argo-watch")).containsExactly("{\"change\":\"ADD\",\"text\":\"hello\"}");
        });
        JsonNode jobs = patiently()
                .until(
                        () -> Cluster.json("/apis/batch/v1/namespaces/" + NAMESPACE + "/jobs?labelSelector=imported")
                                .path("items"),
                        items -> items.at("/0/status/succeeded").asInt() == 1);
        assertThat(jobs).hasSize(1);
        assertThat(kubectl("logs job/" + jobs.at("/0/metadata/name").asText())).isEqualTo("Packing BIG\n");
    }

    private void post(String path, String id, String body) {
        URI uri = URI.create(Cluster.url("hermes-default") + path);
        Map<String, String> headers = Map.of("Content-Type", "application/json", "Idempotency-Key", id + "-" + run);
        patiently()
                .untilAsserted(() -> assertThat(
                                Hook.send(uri, headers, body.getBytes(UTF_8)).statusCode())
                        .isEqualTo(200));
    }

    private List<String> received(String path) {
        return target.requests().stream()
                .filter(request -> request.uri().getPath().equals(path))
                .map(Target.Request::text)
                .toList();
    }
}

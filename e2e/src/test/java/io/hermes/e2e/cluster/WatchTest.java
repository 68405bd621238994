package io.hermes.e2e.cluster;

import static io.hermes.e2e.cluster.Cluster.NAMESPACE;
import static io.hermes.e2e.cluster.Cluster.apply;
import static io.hermes.e2e.cluster.Cluster.awaitReason;
import static io.hermes.e2e.cluster.Cluster.kubectl;
import static io.hermes.e2e.cluster.Cluster.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.Project;
import io.hermes.testkit.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Watches on a runtime of two pods. The steps share one test, because each wait for status takes seconds. */
class WatchTest extends InCluster {
    private static final String GROUP = NAMESPACE + ".example.com";
    private static final String SECRET_VALUE = Hook.SECRET_MARK + "watched";

    private final Hook hook = hook("watched");
    private final String[] resources = {
        watch(
                "gauges",
                "watch: {apiVersion: %s/v1, kind: Gauge}, when: 'object.level != old.?level.orValue(0) || event_type == \"gauge.deleted\"'"
                        .formatted(GROUP)),
        watch("secrets", "watch: {apiVersion: v1, kind: Secret, labelSelector: watched}"),
        watch("elsewhere", "watch: {apiVersion: v1, kind: Secret, namespace: %s}".formatted(Cluster.SYSTEM)),
        hook.executor(),
        Hook.resource("Route", "watched", """
                {match: {collectors: [gauges, secrets, elsewhere]}, ordering: {key: "${key}"}, actions: [
                  {name: send, executorRef: {name: watched}, body: {json: {type: "${event_type}", object: "${payload}"}}}]}""")
    };
    private String grants = "";

    @AfterEach
    void remove() throws IOException {
        hook.target().answer(200);
        Cluster.delete(
                String.join("\n---\n", resources), grants, example(), failingJob(), secret(), definition("last"));
    }

    @Test
    void eachChangeIsOneEventAcrossAPodsDeathAndAnExpiredVersion() throws IOException {
        hook.target().answer(request -> Target.Answer.of(200, "ok"));
        apply(definition("first"), String.join("\n---\n", resources), example());
        grants = grantInStatus("gauges", "ConsentMissing") + "\n" + grantInStatus("secrets", "ConsentMissing");
        apply(gauge("a", 1), secret(), failingJob());
        assertThat(changes()).isEmpty();

        apply(grants);
        await("gauge.added a 1", "secret.added watched ");
        apply(gauge("a", 2), gauge("b", 1));
        await("gauge.modified a 2", "gauge.added b 1");
        assertThat(grantInStatus("elsewhere", "RightMissing")).contains("namespace: \"" + Cluster.SYSTEM + "\"");
        patiently().until(() -> !chat().isEmpty());

        killThePodThatWatches("gauges");
        kubectl("label gauge a not-its-level=changed");
        apply(gauge("a", 3), gauge("a", 4), gauge("c", 1));
        kubectl("delete gauge b");
        await("gauge.modified a 4", "gauge.added c 1", "gauge.deleted b 1");

        kubectl("wait --for=condition=Degraded=False --timeout=180s hermescollectors/gauges");
        // An edit of its definition ends a kind's watches, and empties the API server's history of it.
        kubectl("delete rolebinding hermes-default-as-watcher");
        apply(definition("second"));
        awaitReason("hermescollectors/gauges", "Degraded", "ConsentMissing");
        apply(gauge("a", 5), gauge("a", 6), gauge("d", 1));
        kubectl("delete gauge c");
        apply(definition("third"));
        apply(grants);
        await("gauge.modified a 6", "gauge.added d 1", "gauge.deleted c 1");

        assertThat(changes())
                .containsExactlyInAnyOrder(
                        "secret.added watched ",
                        "gauge.added a 1",
                        "gauge.modified a 2",
                        "gauge.modified a 3",
                        "gauge.modified a 4",
                        "gauge.modified a 6",
                        "gauge.added b 1",
                        "gauge.deleted b 1",
                        "gauge.added c 1",
                        "gauge.deleted c 1",
                        "gauge.added d 1");
        assertThat(chat())
                .singleElement()
                .asString()
                .contains("Job doomed failed: Job has reached the specified backoff limit");
        assertThat(kubectl("exec postgres -- pg_dump -h /tmp -U hermes default"))
                .contains(hex("\"name\":\"watched\""))
                .doesNotContain(
                        hex(SECRET_VALUE), hex(Base64.getEncoder().encodeToString(SECRET_VALUE.getBytes(UTF_8))));
        Cluster.awaitPods("default", 2);
    }

    /** The lease stays with a pod for as long as its watch works. */
    private static void killThePodThatWatches(String collector) {
        String pod = kubectl("logs --prefix --timestamps --tail=-1 -l hermes.io/runtime=default")
                .lines()
                .filter(line -> line.contains("This pod has taken the collector's lease") && line.contains(collector))
                .max((one, other) -> one.split(" ", -1)[1].compareTo(other.split(" ", -1)[1]))
                .orElseThrow()
                .split("/", -1)[1];
        Cluster.kill(pod);
        Cluster.awaitKilled(pod);
    }

    private static String grantInStatus(String collector, String reason) {
        String message = awaitReason("hermescollectors/" + collector, "Degraded", reason);
        return message.substring(message.indexOf("---"));
    }

    private void await(String... changes) {
        patiently().untilAsserted(() -> assertThat(changes()).contains(changes));
    }

    /** One for each event. A delivery that the killed pod had begun comes again, with the same key. */
    private List<String> changes() throws IOException {
        Map<String, String> changes = new LinkedHashMap<>();
        for (Target.Request request : hook.delivered()) {
            JsonNode body = Endpoints.JSON.readTree(request.body());
            changes.put(
                    request.header("Idempotency-Key"),
                    body.path("type").asText() + " "
                            + body.at("/object/metadata/name").asText() + " "
                            + body.at("/object/level").asText());
        }
        return List.copyOf(changes.values());
    }

    private List<String> chat() {
        return hook.target().requests().stream()
                .filter(request -> request.uri().getPath().startsWith("/services/"))
                .map(Target.Request::text)
                .distinct()
                .toList();
    }

    private String example() throws IOException {
        var folder = Project.root().resolve("examples/failed-job-to-chat");
        return (Files.readString(folder.resolve("rights.yaml")) + "---\n"
                        + Files.readString(folder.resolve("hermes.yaml")))
                .replace("http://slack.example", hook.target().url());
    }

    private static String watch(String name, String settings) {
        return Hook.resource("Collector", name, "{kubernetes: {serviceAccountName: watcher, " + settings + "}}");
    }

    private static String definition(String edition) {
        return """
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: gauges.%1$s}
                spec:
                  group: %1$s
                  scope: Namespaced
                  names: {kind: Gauge, plural: gauges}
                  versions:
                    - name: v1
                      served: true
                      storage: true
                      schema: {openAPIV3Schema: {type: object, description: %2$s, properties: {level: {type: integer}}}}
                """.formatted(GROUP, edition);
    }

    private static String gauge(String name, int level) {
        return "apiVersion: %s/v1\nkind: Gauge\nmetadata: {name: %s}\nlevel: %d\n".formatted(GROUP, name, level);
    }

    private static String secret() {
        return "apiVersion: v1\nkind: Secret\nmetadata: {name: watched, labels: {watched: 'true'}}\nstringData: {key: %s}\n"
                .formatted(SECRET_VALUE);
    }

    private static String failingJob() {
        return """
                apiVersion: batch/v1
                kind: Job
                metadata: {name: doomed, labels: {team: shop}}
                spec:
                  backoffLimit: 0
                  template:
                    spec:
                      restartPolicy: Never
                      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
                      containers:
                        - name: fail
                          image: hermes:e2e
                          imagePullPolicy: IfNotPresent
                          command: ["false"]
                          securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                """;
    }

    private static String hex(String text) {
        return HexFormat.of().formatHex(text.getBytes(UTF_8));
    }
}

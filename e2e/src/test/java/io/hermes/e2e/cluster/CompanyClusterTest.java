package io.hermes.e2e.cluster;

import static io.hermes.e2e.cluster.Cluster.apply;
import static io.hermes.e2e.cluster.Cluster.kubectl;
import static io.hermes.e2e.cluster.Cluster.tryKubectl;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.testkit.SelfSigned;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only an API server and a kubelet can show, on one runtime, since each pod that starts costs time. */
class CompanyClusterTest extends InCluster {
    private static final String RUNTIME = "hermesruntimes/company";
    private static final String AS_THE_LAST_RELEASE = "create --field-manager=fabric8-kubernetes-client -f -";
    private static final String OWNED =
            "name: hermes-company, labels: {hermes.io/runtime: company, app.kubernetes.io/managed-by: hermes}";

    @TempDir
    Path folder;

    @AfterEach
    void remove() {
        kubectl("delete --ignore-not-found --wait=false " + RUNTIME + " secret/company-tls pvc/hermes-company"
                + " service/hermes-company deployment/hermes-company");
    }

    @Test
    void aRuntimeTakesOverItsObjectsAndServesTlsUnderAnAssignedUserId() throws Exception {
        tryKubectl("""
                apiVersion: v1
                kind: Service
                metadata: {%s, annotations: {hermes.io/spec: old, dropped: x}}
                spec: {type: ClusterIP, selector: {hermes.io/runtime: company},
                       ports: [{name: hooks, port: 8080, targetPort: hooks}]}
                ---
                apiVersion: apps/v1
                kind: Deployment
                metadata: {%s, annotations: {hermes.io/spec: old}}
                spec:
                  replicas: 0
                  selector: {matchLabels: {hermes.io/runtime: company}}
                  template:
                    metadata: {labels: {hermes.io/runtime: company}}
                    spec:
                      securityContext: {runAsUser: 10001, runAsGroup: 10001, fsGroupChangePolicy: OnRootMismatch}
                      containers: [{name: hermes, image: old, env: [{name: DROPPED, value: x}]}]
                """.formatted(OWNED, OWNED), AS_THE_LAST_RELEASE).output();
        kubectl(
                "patch service hermes-company --field-manager=cloud -p "
                        + "{\"spec\":{\"type\":\"LoadBalancer\",\"loadBalancerClass\":\"example.com/nlb\",\"loadBalancerSourceRanges\":[\"10.0.0.0/8\"]}}");
        HttpClient first = issueCertificate();

        apply(runtime("first: a", ""));
        Cluster.awaitReady(RUNTIME);

        assertThat(kubectl("get deployment hermes-company -o yaml"))
                .doesNotContain("DROPPED", "10001", "OnRootMismatch", "hermes.io/spec");
        assertThat(kubectl(
                                "exec deployment/hermes-company -- stat -c %u /var/lib/hermes/hermes.db /var/lib/hermes/spool")
                        .lines())
                .containsExactly("1000860000", "1000860000");
        assertThat(Cluster.core("serviceaccounts/hermes-company")
                        .at("/metadata/annotations/identity")
                        .asText())
                .isEqualTo("mine");
        assertThat(Installation.hermes("company", "status")).isNotBlank();
        List<String> pods = Cluster.awaitPods("company", 1);
        assertThat(statusOver(first)).isEqualTo(404);

        HttpClient second = issueCertificate();
        apply(runtime("second: b", ""));
        Cluster.patiently().ignoreExceptions().until(() -> statusOver(second) == 404);
        Cluster.awaitReason(RUNTIME, "Ready", "Ready");

        JsonNode service = Cluster.core("services/hermes-company");
        assertThat(service.at("/metadata/annotations").fieldNames())
                .toIterable()
                .containsOnly("second", "hermes.io/applied");
        assertThat(service.path("spec").toString()).contains("example.com/nlb", "10.0.0.0/8");

        apply(runtime("second: b", "affinity: {nodeAfinity: {}}"));
        assertThat(Cluster.awaitReason(RUNTIME, "Accepted", "Invalid")).contains("nodeAfinity");
        assertThat(Cluster.awaitPods("company", 1)).isEqualTo(pods);
    }

    /** The ids are such as OpenShift assigns. */
    private static String runtime(String serviceAnnotation, String scheduling) {
        return Hook.resource("Runtime", "company", """
                {database: {sqlite: {}}, resources: {requests: {cpu: 500m}, limits: {memory: 1Gi}},
                  runAs: {user: 1000860000, fsGroup: 1000860000}, tls: {secretName: company-tls},
                  outbound: {caBundle: {secretName: company-tls, key: tls.crt}},
                  serviceAccount: {annotations: {identity: mine}}, service: {type: LoadBalancer, annotations: {%s}},
                  scheduling: {nodeSelector: {kubernetes.io/os: linux}, tolerations: [{key: events, operator: Exists}], %s}}""".formatted(serviceAnnotation, scheduling));
    }

    /** Gives a client that trusts the new certificate alone. */
    private HttpClient issueCertificate() throws Exception {
        var own = SelfSigned.in(folder, "IP:" + hooks().getHost());
        apply(kubectl("create secret tls company-tls --dry-run=client -o yaml --cert=" + folder.resolve("tls.crt")
                + " --key=" + folder.resolve("tls.key")));
        return HttpClient.newBuilder()
                .sslContext(own.context())
                .connectTimeout(Duration.ofSeconds(10))
                .build();
    }

    private static URI hooks() {
        return URI.create(Cluster.url("hermes-company").replace("http:", "https:") + "/hooks/none");
    }

    private static int statusOver(HttpClient client) throws Exception {
        return client.send(HttpRequest.newBuilder(hooks()).build(), HttpResponse.BodyHandlers.discarding())
                .statusCode();
    }
}

package io.hermes.e2e.cluster;

import static io.hermes.e2e.cluster.Cluster.NAMESPACE;
import static io.hermes.e2e.cluster.Cluster.SYSTEM;
import static io.hermes.e2e.cluster.Cluster.apply;
import static io.hermes.e2e.cluster.Cluster.awaitReady;
import static io.hermes.e2e.cluster.Cluster.helm;
import static io.hermes.e2e.cluster.Cluster.kubectl;
import static io.hermes.e2e.cluster.Cluster.ownAddress;
import static io.hermes.e2e.cluster.Cluster.patiently;
import static io.hermes.e2e.cluster.Cluster.pods;
import static io.hermes.e2e.cluster.Cluster.raw;

import io.hermes.testkit.Project;
import io.hermes.testkit.Target;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;

/**
 * The operator, a PostgreSQL and a runtime of two pods, in namespaces that enforce the restricted Pod Security
 * standard. The tests share one.
 */
final class Installation implements AutoCloseable {
    static final String OPERATOR_PODS = "app.kubernetes.io/name=hermes-operator";
    static final String RUNTIME = "hermesruntimes/default";

    static final String IMAGE_TAG = System.getProperty("hermes.e2e.image", "e2e");

    /** Labels further namespaces that tests make, with the tests' own. */
    static final String MADE_BY = "e2e.hermes.io/made-by";

    final Target target;

    Installation() throws IOException {
        if (!Boolean.getBoolean("hermes.e2e.reuse") || Cluster.resource(RUNTIME).isEmpty()) {
            installAfresh();
        }
        awaitReady(RUNTIME);
        target = new Target(new InetSocketAddress(ownAddress(), 0));
    }

    private static void installAfresh() {
        removeAll(true);
        createNamespace(SYSTEM);
        createNamespace(NAMESPACE);
        kubectl("apply -f e2e/src/test/resources/cluster/postgres.yaml");
        install("image.tag=" + IMAGE_TAG
                + (Cluster.OWN_NAMESPACE == null ? "" : ",crds.install=false,watchNamespaces={" + NAMESPACE + "}"));
        awaitReady("pod/postgres");
        apply(database("default"), runtime("default", 2));
    }

    static void createNamespace(String name) {
        apply(
                "---\n{apiVersion: v1, kind: Namespace, metadata: {name: %s, labels: {pod-security.kubernetes.io/enforce: restricted}}}"
                        .formatted(name));
    }

    static void install(String values) {
        helm("install hermes helm/hermes --wait --set gates.podTemplate=true," + values)
                .output();
    }

    /** Makes a database for a runtime, and gives the Secret with its URL. That Secret needs no label. */
    static String database(String runtime) {
        kubectl("exec postgres -- createdb -h /tmp -U hermes " + runtime);
        return """
                apiVersion: v1
                kind: Secret
                metadata: {name: db-%s}
                stringData: {uri: "postgresql://hermes:hush-database@postgres:5432/%s"}
                """.formatted(runtime, runtime);
    }

    static String runtime(String name, int replicas) {
        return runtime(
                name,
                "replicas: %d, database: {postgres: {urlSecretRef: {name: db-%s, key: uri}}}"
                        .formatted(replicas, name));
    }

    static String runtime(String name, String fields) {
        return Hook.resource(
                "Runtime",
                name,
                "{%s, service: {type: NodePort}, resources: {requests: {cpu: 150m}, limits: {memory: 1Gi}}}"
                        .formatted(fields));
    }

    /** Deletes the operator's pod, and waits until another leads and has reconciled. */
    static void restartOperator() {
        kubectl("-n " + SYSTEM + " delete pod -l " + OPERATOR_PODS);
        patiently()
                .ignoreExceptions()
                .until(
                        Installation::operatorMetrics,
                        metrics -> metrics.contains("controller=\"runtime\",outcome=\"succeeded\""));
    }

    static String operatorMetrics() {
        String pod = pods(SYSTEM, OPERATOR_PODS).stream()
                .filter(found -> !found.isMarkedForDeletion())
                .findFirst()
                .orElseThrow()
                .getMetadata()
                .getName();
        return raw("/api/v1/namespaces/" + SYSTEM + "/pods/" + pod + ":9090/proxy/metrics");
    }

    /** Counts the operator's writes, apart from the renewals of its lease. */
    static long operatorWrites() {
        return operatorMetrics()
                .lines()
                .filter(line -> line.startsWith("hermes_operator_writes_total") && !line.contains("leases"))
                .mapToLong(line -> (long) Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }

    /** Runs the hermes command against a runtime, through the kubeconfig. */
    static String hermes(String runtime, String arguments) {
        List<String> line = new ArrayList<>(List.of(Project.launcher().toString()));
        line.addAll(List.of((arguments + " -n " + NAMESPACE + " --runtime " + runtime).split(" ", -1)));
        return Command.run("", line).output();
    }

    @Override
    public void close() {
        target.close();
        if (System.getenv("KEEP") == null) {
            removeAll(false); // The next installation waits for what is left.
        }
    }

    private static void removeAll(boolean wait) {
        helm("uninstall hermes --ignore-not-found").output();
        kubectl("delete namespace --ignore-not-found --wait=" + wait + " "
                + String.join(" ", NAMESPACE, Cluster.NEIGHBOUR, SYSTEM));
        kubectl("delete namespace --wait=" + wait + " -l " + MADE_BY + "=" + NAMESPACE);
    }
}

package io.hermes.operator;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hermes.crds.report.Trouble;
import io.hermes.testkit.Ports;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HermesOperatorTest {
    private static final String COLLECTOR =
            "{webhook: {path: /in, verify: {type: GitHub, secretRefs: [{name: hook, key: secret}]}}}";
    private static final String ROUTE = "{match: {expression: \"%s\"}, actions: [{name: a, executorRef: {name: out}}]}";

    private MockCluster cluster;

    @BeforeEach
    void start() throws IOException {
        cluster = new MockCluster();
    }

    @AfterEach
    void stop() {
        cluster.close();
    }

    @Test
    void aRuntimeThatIsReplacedDuringItsReconciliationIsReconciled() {
        String spec = "{database: {sqlite: {}}}";
        List<HasMetadata> runtimes = new ArrayList<>();
        for (String name : List.of("a", "b", "c", "d", "e")) {
            cluster.client.resource(cluster.apply("Runtime", name, spec)).delete();
            runtimes.add(cluster.apply("Runtime", name, spec));
        }

        for (HasMetadata runtime : runtimes) {
            eventually().until(() -> cluster.status(runtime).has("conditions"));
        }
    }

    @Test
    void eachResourceSaysWhatIsMissingUntilAllIsThere() {
        HasMetadata route = cluster.apply("Route", "all", ROUTE.formatted("true"));
        assertThat(cluster.await(route, "Ready", "RuntimeNotFound")).contains("HermesRuntime default");

        HasMetadata runtime = cluster.apply("Runtime", "default", Given.POSTGRES);
        assertThat(cluster.await(runtime, "Ready", "SecretNotFound")).contains("Secret db");
        assertThat(cluster.await(route, "Ready", "ResourceNotFound")).contains("out");

        cluster.secret("db", false, Map.of("uri", "postgresql://db"));
        HasMetadata executor = cluster.apply("Executor", "out", "{http: {url: \"http://target/in?token=1\"}}");
        cluster.await(route, "Ready", "NoReadyPod");

        cluster.runPod();
        List.of(route, executor, runtime).forEach(resource -> cluster.await(resource, "Ready", "Ready"));
        assertThat(cluster.status(executor).path("summary").asText()).isEqualTo("http://target/in");
        assertThat(cluster.await(runtime, "Degraded", "PodsMissing")).contains("spec.replicas");
    }

    @Test
    void onlyReferredKeysOfLabelledSecretsReachThePods() {
        serve();
        cluster.secret("hook", false, Map.of("secret", "one", "other", "two"));
        HasMetadata collector = cluster.apply("Collector", "in", COLLECTOR);
        assertThat(cluster.await(collector, "ResolvedRefs", "SecretNotFound")).contains("hermes.io/secret=true");
        assertThat(cluster.configMap().getData().get("manifests.yaml")).contains("HermesCollector");
        assertThat(cluster.mountedSecrets()).isEmpty();

        cluster.secret("hook", true, Map.of("secret", "one", "other", "two"));
        cluster.await(collector, "Ready", "Ready");
        assertThat(cluster.mountedSecrets()).contains("secret:").doesNotContain("other");

        cluster.client.secrets().withName("hook").delete();
        cluster.await(collector, "ResolvedRefs", "SecretNotFound");
        assertThat(cluster.mountedSecrets()).isEmpty();
    }

    @Test
    void aRestartedOperatorKeepsTheLastGoodVersionAndWritesNothing() throws IOException {
        HasMetadata runtime = serve();
        HasMetadata executor = cluster.apply("Executor", "out", "{log: {}}");
        HasMetadata route = cluster.apply("Route", "all", ROUTE.formatted("true"));
        List.of(route, executor).forEach(resource -> cluster.await(resource, "Ready", "Ready"));
        cluster.apply("Route", "all", ROUTE.formatted("payload.amount >"));
        assertThat(cluster.await(route, "Accepted", "Invalid")).contains("spec.match.expression");
        cluster.apply("Runtime", "default", "{database: {sqlite: {}}, allowScripts: true}");
        assertThat(cluster.await(runtime, "Accepted", "GateClosed")).contains("gates.allowScripts=true");
        ConfigMap before = cluster.configMap();

        // The first may still find a status that was on its way.
        eventually().untilAsserted(() -> {
            cluster.stopOperator();
            cluster.startOperator();
            eventually()
                    .until(
                            cluster::metrics,
                            metrics -> metrics.contains("controller=\"runtime\",outcome=\"succeeded\""));
            assertThat(cluster.metrics()).doesNotContain("hermes_operator_writes_total");
        });

        assertThat(cluster.configMap().getData()).isEqualTo(before.getData());
        assertThat(cluster.status(route).path("servingGeneration").asLong()).isEqualTo(1);
        assertThat(cluster.client.v1().events().list().getItems())
                .extracting(Event::getReason)
                .containsOnlyOnce("Invalid", "GateClosed");
    }

    @Test
    void ofTwoReplicasOneWritesAndTheOtherTakesOverWhenItStops() throws IOException {
        cluster.stopOperator();
        int leaderPort = Ports.free();
        int standbyPort = Ports.free();
        HermesOperator leader = cluster.startReplica(leaderPort, "hermes");
        serve();
        HermesOperator standby = cluster.startReplica(standbyPort, "hermes");
        try {
            cluster.await(cluster.apply("Executor", "before", "{log: {}}"), "Ready", "Ready");
            assertThat(cluster.metrics(leaderPort)).contains("hermes_operator_leader 1");
            assertThat(cluster.metrics(standbyPort))
                    .contains("hermes_operator_leader 0")
                    .doesNotContain("hermes_operator_writes_total");

            leader.close();

            cluster.await(cluster.apply("Executor", "after", "{log: {}}"), "Ready", "Ready");
            assertThat(cluster.metrics(standbyPort)).contains("hermes_operator_leader 1");
        } finally {
            leader.close();
            standby.close();
        }
    }

    @Test
    void theCollectorThatServesAPathKeepsItUntilItGoes() {
        serve();
        cluster.secret("hook", true, Map.of("secret", "one"));
        HasMetadata older = cluster.apply("Collector", "older", COLLECTOR);
        cluster.await(older, "Ready", "Ready");

        HasMetadata newer = cluster.apply("Collector", "newer", COLLECTOR);
        assertThat(cluster.await(newer, "Accepted", "Conflict")).contains("older");

        cluster.client.resource(older).delete();
        cluster.await(newer, "Ready", "Ready");
    }

    @Test
    void someoneElsesObjectIsNeverOverwritten() {
        cluster.secret("hermes-default", false, Map.of("password", "theirs"));

        HasMetadata runtime = cluster.apply("Runtime", "default", "{database: {sqlite: {}}}");

        assertThat(cluster.await(runtime, "Ready", "NameTaken")).contains("Secret hermes-default");
        assertThat(cluster.client.secrets().withName("hermes-default").get().getData())
                .containsOnlyKeys("password");
    }

    @Test
    void theDatabasesCaIsAwaitedNeedsNoLabelAndIsRefreshedInThePods() {
        cluster.secret("db", false, Map.of("uri", "postgresql://db"));
        String spec =
                "{retention: %s, database: {postgres: {urlSecretRef: {name: db, key: uri}, caSecretRef: {name: ca, key: pem}}}}";
        HasMetadata runtime = cluster.apply("Runtime", "default", spec.formatted("1d"));
        assertThat(cluster.await(runtime, "Ready", "SecretNotFound")).contains("caSecretRef", "Secret ca");

        cluster.secret("ca", false, Map.of("pem", "first"));
        cluster.apply("Runtime", "default", spec.formatted("2d"));
        cluster.runPod();
        cluster.await(runtime, "Ready", "Ready");
        assertThat(cluster.mountedSecrets()).doesNotContain("pem");
        var template = cluster.deployment().getSpec().getTemplate();
        var pod = cluster.client.pods().withName("pod");
        var annotations = pod.get().getMetadata().getAnnotations();

        cluster.clock.advance(Duration.ofSeconds(1));
        cluster.secret("ca", false, Map.of("pem", "second"));

        eventually().until(() -> !pod.get().getMetadata().getAnnotations().equals(annotations));
        assertThat(cluster.deployment().getSpec().getTemplate()).isEqualTo(template);
    }

    @Test
    void theCertificateAndTheCaBundleAreAwaitedAndNeedNoLabel() {
        HasMetadata runtime = cluster.apply(
                "Runtime",
                "default",
                "{database: {sqlite: {}}, tls: {secretName: tls}, outbound: {caBundle: {configMapName: ca}}}");
        assertThat(cluster.await(runtime, "Ready", "SecretNotFound")).contains("spec.tls.secretName", "tls.crt");

        cluster.secret("tls", false, Map.of("tls.crt", "a", "tls.key", "b"));

        assertThat(cluster.await(runtime, "Ready", "ResourceNotFound")).contains("ConfigMap ca", "ca.crt");
    }

    @Test
    void aRuntimeThatItsStoreRefusesSaysWhoOwnsIt() {
        cluster.secret("db", false, Map.of("uri", "postgresql://db"));
        cluster.troubles.put(
                "HermesRuntime", new Trouble(Trouble.STORE_OWNED_BY_ANOTHER, "it belongs to bank/default"));
        HasMetadata runtime = cluster.apply("Runtime", "default", Given.POSTGRES);

        cluster.runPod(false);

        assertThat(cluster.await(runtime, "Degraded", "StoreOwnedByAnother")).contains("bank/default");
        assertThat(cluster.await(runtime, "Ready", "NoReadyPod")).contains("bank/default");
        // The pods take their runtime's name from here.
        assertThat(cluster.configMap().getData().get("manifests.yaml")).containsPattern("namespace: .?shop");
    }

    @Test
    void theTableOfEachKindShowsItsTroubleAndItsSuspension() {
        HasMetadata runtime = serve();
        assertThat(cluster.columns(runtime)).containsEntry("Ready", "True").containsEntry("Trouble", "");

        cluster.troubles.putAll(Map.of(
                "HermesRuntime", new Trouble(Trouble.DATABASE_UNREACHABLE, "password authentication failed"),
                "HermesCollector", new Trouble("Unavailable", "It has refused 3 requests."),
                "HermesRoute", new Trouble("ActionMissing", "3 deliveries wait."),
                "HermesExecutor", new Trouble("Failing", "3 attempts in a row have failed.")));
        HasMetadata collector = cluster.apply("Collector", "in", "{webhook: {verify: {type: None}}}");
        HasMetadata executor = cluster.apply("Executor", "out", "{log: {}, suspend: true}");
        HasMetadata route = cluster.apply(
                "Route",
                "all",
                "{match: {collectors: [in]}, suspend: true, actions: [{name: a, executorRef: {name: out}}]}");
        List<HasMetadata> all = List.of(runtime, collector, executor, route);

        for (HasMetadata resource : all) {
            Trouble trouble = cluster.troubles.get(resource.getKind());
            assertThat(cluster.await(resource, "Degraded", trouble.reason())).isEqualTo(trouble.message());
            assertThat(cluster.columns(resource)).containsEntry("Trouble", trouble.reason());
        }
        assertThat(cluster.await(runtime, "Ready", "Ready"))
                .contains("DatabaseUnreachable")
                .doesNotContain("It serves");
        assertThat(cluster.columns(executor)).containsEntry("Suspended", "true");
        assertThat(cluster.columns(route)).containsEntry("Suspended", "true");

        cluster.troubles.clear();
        cluster.apply("Executor", "other", "{log: {}}");
        for (HasMetadata resource : all) {
            cluster.await(resource, "Degraded", "Healthy");
            assertThat(cluster.columns(resource)).containsEntry("Trouble", "");
        }
    }

    @Test
    void onePodCarriesSqliteOverBeforeTheOthersStart() {
        HasMetadata runtime = serve();
        assertThat(cluster.await(runtime, "Ready", "Ready")).contains("without a gap");
        cluster.secret("db", false, Map.of("uri", "postgresql://db"));

        cluster.apply("Runtime", "default", Given.POSTGRES);

        cluster.await(runtime, "Ready", "Migrating");
        assertThat(cluster.deployment().getSpec().getReplicas()).isEqualTo(1);
        assertThat(cluster.deployment().toString()).contains("--migrate-from", "Recreate");
        cluster.runPod();
        eventually().until(() -> cluster.deployment().getSpec().getReplicas() == 2);
        assertThat(cluster.deployment().toString()).doesNotContain("--migrate-from", "Recreate");
        assertThat(cluster.client.persistentVolumeClaims().list().getItems())
                .singleElement()
                .satisfies(claim ->
                        assertThat(claim.getMetadata().getOwnerReferences()).isEmpty());
    }

    @Test
    void aConditionIsWrittenAtOnceAndACounterAfterThirtySeconds() {
        serve();
        cluster.deadLetters = 1;
        cluster.troubles.put("HermesExecutor", new Trouble("DeadLetters", "1 dead letter waits."));
        HasMetadata executor = cluster.apply("Executor", "out", "{log: {}}");
        cluster.await(executor, "Degraded", "DeadLetters");

        cluster.deadLetters = 2;
        cluster.troubles.put("HermesExecutor", new Trouble("DeadLetters", "2 dead letters wait."));
        cluster.await(cluster.apply("Executor", "other", "{log: {}}"), "Ready", "Ready");
        assertThat(cluster.status(executor).path("deadLetters").asLong()).isEqualTo(1);

        cluster.clock.advance(Duration.ofSeconds(31));
        cluster.deadLetters = 3;
        cluster.apply("Executor", "third", "{log: {}}");
        eventually().until(() -> cluster.status(executor).path("deadLetters").asLong() == 3);
    }

    @Test
    void aPodThatStopsAnsweringIsBelievedForAWhileAndThenNamed() {
        HasMetadata runtime = serve();
        cluster.pods.answer(500);

        cluster.await(cluster.apply("Executor", "out", "{log: {}}"), "Programmed", "Pending");
        cluster.await(runtime, "Ready", "Ready");

        cluster.clock.advance(Duration.ofSeconds(31));
        assertThat(cluster.await(runtime, "Ready", "PodUnreachable")).contains("9090");
    }

    private HasMetadata serve() {
        HasMetadata runtime = cluster.apply("Runtime", "default", "{database: {sqlite: {}}}");
        cluster.runPod();
        cluster.await(runtime, "Ready", "Ready");
        return runtime;
    }
}

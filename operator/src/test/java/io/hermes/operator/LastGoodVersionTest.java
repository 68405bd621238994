package io.hermes.operator;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hermes.operator.desired.Gates;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LastGoodVersionTest {
    private static final String SQLITE = "{database: {sqlite: {}}}";
    private static final String COLLECTOR =
            "{runtimeRef: %s, webhook: {verify: {type: GitHub, secretRefs: [{name: hook, key: secret}]}}}";

    private MockCluster cluster;

    @BeforeEach
    void start() throws IOException {
        cluster = new MockCluster();
    }

    @AfterEach
    void stop() {
        cluster.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"{name: defualt}", "{name: default, namespace: shpo}"})
    void aTypoInRuntimeRefLeavesItServingAcrossARestart(String typo) throws IOException {
        HasMetadata collector = serveCollector();
        ConfigMap before = cluster.configMap();

        cluster.apply("Collector", "in", COLLECTOR.formatted(typo));

        cluster.await(collector, "Accepted", "RuntimeNotFound");
        assertThat(cluster.await(collector, "Programmed", "NotAccepted")).contains("Generation 1 stays in force");
        assertThat(cluster.status(collector).path("servingGeneration").asLong()).isEqualTo(1);
        assertThat(cluster.configMap().getData()).isEqualTo(before.getData());

        cluster.restartOperator();
        cluster.await(cluster.apply("Executor", "out", "{log: {}}"), "Ready", "Ready");
        assertThat(cluster.mounted("default").resources().collectors()).hasSize(1);
        assertThat(cluster.mountedSecrets()).contains("hook");
        assertThat(cluster.status(collector).path("servingGeneration").asLong()).isEqualTo(1);

        cluster.client.resource(collector).delete();
        eventually()
                .until(() -> cluster.mounted("default").resources().collectors().isEmpty());
    }

    @Test
    void aResourceLeavesItsRuntimeOnceTheNextServesIt() {
        HasMetadata collector = serveCollector();
        cluster.apply("Runtime", "other", SQLITE);

        cluster.apply("Collector", "in", COLLECTOR.formatted("{name: other}"));
        cluster.await(collector, "Ready", "NoReadyPod");
        assertThat(cluster.status(collector).path("servingGeneration").asLong()).isEqualTo(1);
        assertThat(cluster.mounted("default").resources().collectors()).hasSize(1);

        cluster.runPod("other", "other", true);
        cluster.await(collector, "Ready", "Ready");
        eventually()
                .until(() -> cluster.mounted("default").resources().collectors().isEmpty());
    }

    @Test
    void aClosedGateSaysWhatWasDroppedUntilItOpens() throws IOException {
        String spec = "{database: {sqlite: {}}, retention: %s, podTemplate: {spec: {nodeSelector: {pool: events}}}}";
        restartWithGate(true);
        HasMetadata runtime = cluster.apply("Runtime", "default", spec.formatted("1d"));
        cluster.runPod();
        cluster.await(runtime, "Ready", "Ready");

        restartWithGate(false);
        assertThat(cluster.await(runtime, "Programmed", "NotAccepted"))
                .contains("generation 1 without spec.podTemplate")
                .doesNotContain("stays in force");
        assertThat(cluster.status(runtime).hasNonNull("servingGeneration")).isFalse();
        assertThat(cluster.deployment().getSpec().getTemplate().getSpec().getNodeSelector())
                .isEmpty();

        cluster.apply("Runtime", "default", spec.formatted("2d"));
        restartWithGate(false);
        assertThat(cluster.await(runtime, "Programmed", "NotAccepted"))
                .contains("generation 1 without spec.podTemplate");

        restartWithGate(true);
        cluster.await(runtime, "Ready", "Ready");
        assertThat(cluster.status(runtime).path("servingGeneration").asLong()).isEqualTo(2);
    }

    private void restartWithGate(boolean open) throws IOException {
        cluster.gates = new Gates(false, open, false);
        cluster.restartOperator();
    }

    private HasMetadata serveCollector() {
        cluster.apply("Runtime", "default", SQLITE);
        cluster.runPod();
        cluster.secret("hook", true, Map.of("secret", "one"));
        HasMetadata collector = cluster.apply("Collector", "in", COLLECTOR.formatted("{name: default}"));
        cluster.await(collector, "Ready", "Ready");
        return collector;
    }
}

package io.hermes.e2e.cluster;

import static io.hermes.e2e.cluster.Cluster.apply;
import static io.hermes.e2e.cluster.Cluster.awaitPods;
import static io.hermes.e2e.cluster.Cluster.awaitReady;
import static io.hermes.e2e.cluster.Cluster.awaitReason;
import static io.hermes.e2e.cluster.Cluster.kubectl;
import static io.hermes.e2e.cluster.Cluster.patiently;
import static io.hermes.e2e.cluster.Cluster.resource;
import static io.hermes.e2e.cluster.Cluster.tryKubectl;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LastGoodVersionTest extends InCluster {
    private static final String ROUTE = "hermesroutes/kept";

    @Test
    void anInvalidEditLeavesTheLastGoodVersionServingAcrossRestarts() throws IOException {
        Hook hook = hook("kept").applied();

        apply(hook.route("broken", "payload.amount >"));

        assertThat(awaitReason(ROUTE, "Accepted", "Invalid")).contains("spec.match.expression");
        assertThat(ArgoHealth.of(resource(ROUTE))).isEqualTo("Degraded");
        assertThat(hook.deliver("refused").header("X-Version")).isEqualTo("first");

        Installation.restartOperator();
        kubectl("delete pods -l hermes.io/runtime=default");
        awaitPods("default", 2);

        assertThat(hook.deliver("restarted").header("X-Version")).isEqualTo("first");
        patiently().until(() -> resource(ROUTE).at("/status/servingGeneration").asInt() == 1);
        assertThat(kubectl("events --for " + ROUTE)).containsOnlyOnce("Warning").contains("Invalid");

        apply(hook.route("mended"));
        hook.awaitReady();
        assertThat(hook.deliver("mended").header("X-Version")).isEqualTo("mended");
    }

    @Test
    void aTypoInRuntimeRefLeavesTheWebhookServing() {
        Hook hook = hook("typo").applied();

        apply(hook("typo", "defualt").collector("one"));
        assertThat(awaitReason("hermescollectors/typo", "Ready", "RuntimeNotFound"))
                .contains("defualt");
        apply(hook.route("later"));
        awaitReady("hermesroutes/typo");

        assertThat(hook.deliver("after").header("X-Version")).isEqualTo("later");
        Cluster.delete(hook.all());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"image":"mine"}                                      | GateClosed | gates.image=true
            {"podTemplate":{"spec":{"nodeSelektor":{"a":"b"}}}}   | Invalid    | nodeSelektor
            {"podTemplate":{"spec":{"containers":"one"}}}         | Invalid    | Container
            {"resources":{"requests":{"memory":"2Gi"}}}           | Invalid    | memory limit
            """)
    void aRefusedRuntimeKeepsItsPods(String edit, String reason, String cause) {
        List<String> pods = awaitPods("default", 2);

        kubectl("patch " + Installation.RUNTIME + " --type=merge -p {\"spec\":" + edit + "}");

        assertThat(awaitReason(Installation.RUNTIME, "Accepted", reason)).contains(cause);
        tryKubectl(Installation.runtime("default", 2), "replace --save-config -f -")
                .output();
        awaitReady(Installation.RUNTIME);
        assertThat(awaitPods("default", 2)).isEqualTo(pods);
    }
}

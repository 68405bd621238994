package io.hermes.e2e.cluster;

import static io.hermes.e2e.cluster.Cluster.NAMESPACE;
import static io.hermes.e2e.cluster.Cluster.apply;
import static io.hermes.e2e.cluster.Cluster.awaitReason;
import static io.hermes.e2e.cluster.Cluster.helm;
import static io.hermes.e2e.cluster.Cluster.kubectl;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.testkit.Endpoints;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("long")
class HelmChangesTest extends InCluster {
    private static final String UPGRADE = "upgrade hermes helm/hermes --reuse-values ";
    private static final String GATED = "hermesruntimes/gated";

    /** One test, since each change to the release restarts the operator. */
    @Test
    void aDeletedWatchedNamespaceIsSkippedAndARollbackSaysWhatItsGateDrops() throws IOException {
        int revision = Endpoints.JSON
                .readTree(helm("status hermes -o json").output())
                .path("version")
                .asInt();
        Team gone = new Team("gone");
        String gated = Installation.runtime("gated", "replicas: 0, image: mine, database: {sqlite: {}}");
        try {
            Team.submit("apply", Stream.of(gone.manifest(false)));
            helm(UPGRADE + "--set watchNamespaces={" + NAMESPACE + "," + gone.namespace() + "}")
                    .output();
            kubectl("delete namespace " + gone.namespace());

            assertThat(helm(UPGRADE + "--wait --set gates.image=true").output())
                    .contains(gone.namespace() + " does not exist, and is skipped");
            apply(gated);
            awaitReason(GATED, "Ready", "NoReadyPod");
            assertThat(Installation.operatorMetrics())
                    .contains("hermes_operator_namespace_skipped{watched=\"" + gone.namespace() + "\"} 1");
        } finally {
            helm("rollback hermes " + revision + " --wait").output();
        }

        assertThat(awaitReason(GATED, "Programmed", "NotAccepted")).contains("generation 1 without spec.image");
        assertThat(kubectl("get deployment hermes-gated -o yaml")).doesNotContain("image: mine");
        Cluster.delete(gated);
    }
}

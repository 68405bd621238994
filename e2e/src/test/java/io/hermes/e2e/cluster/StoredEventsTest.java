package io.hermes.e2e.cluster;

import static io.hermes.e2e.cluster.Cluster.NAMESPACE;
import static io.hermes.e2e.cluster.Cluster.apply;
import static io.hermes.e2e.cluster.Cluster.awaitPods;
import static io.hermes.e2e.cluster.Cluster.awaitReady;
import static io.hermes.e2e.cluster.Cluster.awaitReason;
import static io.hermes.e2e.cluster.Cluster.delete;
import static io.hermes.e2e.cluster.Cluster.helm;
import static io.hermes.e2e.cluster.Cluster.kubectl;
import static io.hermes.e2e.cluster.Cluster.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs late, because it leaves the operator installed with Roles only. */
@Order(Integer.MAX_VALUE - 1)
@Tag("long")
class StoredEventsTest extends InCluster {
    private static final String SMALL = "hermesruntimes/small";

    @Test
    void eventsOutliveTheirRuntimeTheChartAndTheMoveToPostgres() throws Exception {
        String sqlite = Installation.runtime("small", "database: {sqlite: {}}");
        apply(sqlite);
        Hook small = hook("small", "small").applied();
        Hook large = hook("large").applied();
        assertThat(awaitReason(SMALL, "Ready", "Ready")).contains("without a gap");
        small.deliver("on-sqlite");
        large.deliver("on-postgres");

        String image = kubectl("get deployment hermes-default -o jsonpath={..image}");
        delete(sqlite);
        helm("uninstall hermes --wait").output();
        assertThat(large.deliver("without-operator").header("X-Version")).isEqualTo("first");
        awaitPods("small", 0);
        Installation.install(
                "image.tag=" + image.substring(image.indexOf(':') + 1) + ",watchNamespaces={" + NAMESPACE + "}");
        apply(sqlite);
        awaitReady(SMALL);

        assertThat(kubectl("get clusterroles,clusterrolebindings -l app.kubernetes.io/instance=hermes -o name"))
                .isEmpty();
        isStored(small, "on-sqlite");
        isStored(large, "on-postgres");

        apply(Installation.database("small"), Installation.runtime("small", 2));
        awaitReason(SMALL, "Ready", "Migrating");
        awaitReady(SMALL);

        assertThat(kubectl("get deployment hermes-small -o yaml")).doesNotContain("claimName");
        isStored(small, "on-sqlite");
        assertThat(small.delivered()).hasSize(1);
    }

    private static void isStored(Hook hook, String id) {
        String answer = patiently()
                .ignoreExceptionsInstanceOf(IOException.class)
                .until(() -> hook.send(id, "one").body(), body -> true);
        assertThat(answer).contains("duplicate");
    }
}

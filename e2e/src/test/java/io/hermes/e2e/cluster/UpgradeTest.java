package io.hermes.e2e.cluster;

import static io.hermes.e2e.cluster.Cluster.NAMESPACE;
import static io.hermes.e2e.cluster.Cluster.apply;
import static io.hermes.e2e.cluster.Cluster.awaitPods;
import static io.hermes.e2e.cluster.Cluster.helm;
import static io.hermes.e2e.cluster.Cluster.kubectl;
import static io.hermes.e2e.cluster.Cluster.patiently;
import static io.hermes.e2e.cluster.Cluster.pods;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.readiness.Readiness;
import io.hermes.testkit.Target;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Runs last, because it replaces the installation, definitions included, with the last release. */
@Order(Integer.MAX_VALUE)
@EnabledIfEnvironmentVariable(
        named = "HERMES_LAST_RELEASE",
        matches = ".+",
        disabledReason = "needs the last release; see e2e/build-last-release")
class UpgradeTest extends InCluster {
    private static final String OLD = "hermes:last-release";
    private static final String NEW = "hermes:" + Installation.IMAGE_TAG;

    @Test
    void helmUpgradeFromTheLastReleaseRefusesNoRequestAndLosesNoEvent() throws Exception {
        Hook hook = installLastRelease();
        hook.deliver("before");
        Set<Set<String>> servingTogether = new HashSet<>();

        var traffic = new Traffic(hook);
        try (traffic) {
            traffic.awaitMore();
            helm("upgrade hermes helm/hermes --set image.tag=" + Installation.IMAGE_TAG)
                    .output();
            patiently().until(() -> {
                Set<String> serving = imagesServing();
                servingTogether.add(serving);
                return serving.equals(Set.of(NEW));
            });
            awaitPods("default", 2);
            hook.awaitReady();
            traffic.awaitMore();
        }

        assertThat(servingTogether).contains(Set.of(OLD), Set.of(OLD, NEW));
        assertThat(traffic.refused).isEmpty();
        patiently()
                .untilAsserted(() -> assertThat(hook.delivered())
                        .extracting(Target.Request::eventId)
                        .containsAll(traffic.acknowledged));
        assertThat(hook.delivered()).extracting(Target.Request::eventId).doesNotHaveDuplicates();
        assertThat(hook.send("before", "one").body()).contains("duplicate");
    }

    private static Hook installLastRelease() {
        kubectl("delete hermes --all --cascade=background");
        helm("uninstall hermes --wait").output();
        patiently().until(() -> pods(NAMESPACE, "hermes.io/runtime").isEmpty());
        helm("install hermes %s/helm/hermes --wait --set image.tag=last-release"
                        .formatted(System.getenv("HERMES_LAST_RELEASE")))
                .output();
        apply(
                Installation.database("upgraded"),
                Installation.runtime(
                        "default", "replicas: 2, database: {postgres: {urlSecretRef: {name: db-upgraded, key: uri}}}"));
        Hook hook = hook("upgraded").applied();
        awaitPods("default", 2);
        return hook;
    }

    private static Set<String> imagesServing() {
        return pods(NAMESPACE, "hermes.io/runtime=default").stream()
                .filter(pod -> Readiness.isPodReady(pod) && !pod.isMarkedForDeletion())
                .map(pod -> pod.getSpec().getContainers().get(0).getImage())
                .collect(Collectors.toSet());
    }
}

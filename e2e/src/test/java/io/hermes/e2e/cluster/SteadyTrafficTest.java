package io.hermes.e2e.cluster;

import static io.hermes.e2e.cluster.Cluster.apply;
import static io.hermes.e2e.cluster.Cluster.awaitPods;
import static io.hermes.e2e.cluster.Cluster.kubectl;
import static io.hermes.e2e.cluster.Cluster.patiently;
import static io.hermes.e2e.cluster.Cluster.pods;
import static io.hermes.e2e.cluster.Cluster.resource;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.testkit.Target;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("long")
class SteadyTrafficTest extends InCluster {
    @Test
    void noChangeRefusesARequestOrLosesAnEvent() throws Exception {
        Hook hook = hook("steady").applied();
        List<String> pods = awaitPods("default", 2);
        hook.deliver("before");
        var traffic = new Traffic(hook);
        try (traffic) {
            editRoute(hook);
            assertThat(hook("added").applied().send("at-once", "one").statusCode())
                    .isEqualTo(200);
            rotateKey(hook, traffic);
            Installation.restartOperator();
            assertThat(awaitPods("default", 2)).isEqualTo(pods);

            kubectl("delete pod " + pods.get(0).replaceFirst(" .*", ""));
            awaitPods("default", 2);
            scale(3, traffic);
            scale(2, traffic);
        }

        assertThat(traffic.refused).isEmpty();
        patiently()
                .untilAsserted(() -> assertThat(hook.delivered())
                        .extracting(Target.Request::eventId)
                        .containsAll(traffic.acknowledged));
        assertThat(hook.delivered()).extracting(Target.Request::eventId).doesNotHaveDuplicates();
        assertThat(resource("hermescollectors/steady")
                        .at("/status/keysLastMatched")
                        .fieldNames())
                .toIterable()
                .containsExactly("steady/two");
    }

    private static void editRoute(Hook hook) {
        apply(hook.route("second"));
        hook.awaitReady();
        assertThat(hook.deliver("edited").header("X-Version")).isEqualTo("second");
    }

    private static void rotateKey(Hook hook, Traffic traffic) throws Exception {
        apply(hook.secret("one", "two"), hook.collector("one", "two"));
        hook.awaitReady();
        traffic.key = "two";
        traffic.awaitMore();
        apply(hook.collector("two"), hook.secret("two"));
        hook.awaitReady();
        assertThat(hook.send("old-key", "one").statusCode()).isEqualTo(401);
    }

    private static void scale(int replicas, Traffic traffic) {
        kubectl("scale " + Installation.RUNTIME + " --replicas=" + replicas);
        awaitPods("default", replicas);
        traffic.awaitMore();
    }
}

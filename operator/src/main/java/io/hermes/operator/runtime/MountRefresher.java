package io.hermes.operator.runtime;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hermes.operator.desired.Names;
import io.hermes.operator.report.PodState;
import io.hermes.operator.report.RuntimePods;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes the kubelet refresh the pods' mounts now rather than within a minute, by changing an annotation. The kubelet
 * may see the annotation before the new data, so a pod that stays behind is annotated a few times more.
 */
final class MountRefresher {
    private static final String PATCH = "{\"metadata\": {\"annotations\": {\"hermes.io/refreshed\": \"%s\"}}}";
    private static final Duration FIRST_WAIT = Duration.ofSeconds(1);
    private static final int ROUNDS = 6;
    private static final Logger LOG = LoggerFactory.getLogger(MountRefresher.class);

    private final KubernetesClient client;
    private final Clock clock;
    private Instant last = Instant.EPOCH;
    private int rounds;

    MountRefresher(KubernetesClient client, Clock clock) {
        this.client = client;
        this.clock = clock;
    }

    /** Follows a write to something that the pods mount. */
    void afterWrite(Names names, List<Pod> pods) {
        rounds = 0;
        annotate(names, pods.stream().map(pod -> pod.getMetadata().getName()).toList());
    }

    void remind(Names names, RuntimePods runtimePods, long revision) {
        List<String> behind = runtimePods.ready().stream()
                .filter(pod -> !pod.hasLoaded(revision))
                .map(PodState::name)
                .toList();
        if (behind.isEmpty()) {
            rounds = 0;
        } else if (rounds < ROUNDS && !clock.instant().isBefore(last.plus(FIRST_WAIT.multipliedBy(1L << rounds)))) {
            rounds++;
            annotate(names, behind);
        }
    }

    private void annotate(Names names, List<String> pods) {
        last = clock.instant();
        for (String pod : pods) {
            try {
                var bare = new PodBuilder()
                        .withNewMetadata()
                        .withNamespace(names.namespace())
                        .withName(pod)
                        .endMetadata()
                        .build();
                client.resource(bare)
                        .patch(PatchContext.of(PatchType.JSON_MERGE), PATCH.replace("%s", last.toString()));
            } catch (KubernetesClientException e) {
                LOG.info("Pod {} was not told to refresh its mounts: {}", pod, e.getMessage());
            }
        }
    }
}

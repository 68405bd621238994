package io.hermes.operator.status;

import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.client.CustomResource;
import io.hermes.crds.HermesCollector;
import io.hermes.crds.HermesExecutor;
import io.hermes.crds.HermesRoute;
import io.hermes.rules.kind.Kinds;
import io.hermes.rules.manifest.ResourceName;

/** Says in a few words where a resource's events come from or go, for {@code kubectl get}. */
final class Summary {

    private Summary() {}

    static String of(CustomResource<?, ?> resource) {
        if (resource instanceof HermesRoute route) {
            return route.getSpec().actions().stream()
                    .map(action -> action.executorRef().name())
                    .distinct()
                    .collect(joining(","));
        }
        String name = ResourceName.of(resource).toString();
        return resource instanceof HermesExecutor executor
                ? Kinds.EXECUTORS.summary(name, executor.getSpec())
                : Kinds.COLLECTORS.summary(name, ((HermesCollector) resource).getSpec());
    }
}

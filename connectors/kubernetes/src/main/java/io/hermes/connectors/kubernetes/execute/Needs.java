package io.hermes.connectors.kubernetes.execute;

import io.hermes.connectors.kubernetes.ApiResource;
import io.hermes.connectors.kubernetes.Need;
import io.hermes.crds.executor.KubernetesExecutor;
import java.util.List;
import java.util.stream.Stream;

/** The rights that an executor's account must have for an object. */
final class Needs {
    private Needs() {}

    /** Without these, nothing is sent. */
    static Need essential(KubernetesExecutor settings, ApiResource resource, Address address) {
        return resource.need(address.namespace(), verbs(settings).toArray(String[]::new));
    }

    /** Also those that show an end at once, and a failure's log. */
    static List<Need> all(KubernetesExecutor settings, ApiResource resource, Address address) {
        if (settings.waitFor() == KubernetesExecutor.WaitFor.Accepted) {
            return List.of(essential(settings, resource, address));
        }
        Stream<String> toWatch =
                settings.operation() == KubernetesExecutor.Operation.Create ? Stream.of("watch") : Stream.empty();
        Need own = resource.need(
                address.namespace(), Stream.concat(verbs(settings), toWatch).toArray(String[]::new));
        return address.known().isEmpty() || settings.operation() == KubernetesExecutor.Operation.Delete
                ? List.of(own)
                : List.of(
                        own,
                        new Need("", "pods", address.namespace(), List.of("list")),
                        new Need("", "pods/log", address.namespace(), List.of("get")));
    }

    private static Stream<String> verbs(KubernetesExecutor settings) {
        boolean waits = settings.waitFor() == KubernetesExecutor.WaitFor.Completion;
        return switch (settings.operation()) {
            case Create -> waits ? Stream.of("create", "get", "delete") : Stream.of("create", "get");
            case Apply -> waits ? Stream.of("create", "patch", "get") : Stream.of("create", "patch");
            case Patch -> waits ? Stream.of("patch", "get") : Stream.of("patch");
            case Delete -> waits ? Stream.of("delete", "get") : Stream.of("delete");
        };
    }
}

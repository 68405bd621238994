package io.hermes.operator.namespace;

import static java.util.stream.Collectors.toSet;

import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The namespaces whose runtimes the operator runs. One in which it has lost its rights is skipped until they return. */
public final class WatchedNamespaces {
    private static final Set<Integer> GONE = Set.of(403, 404);
    private static final Logger LOG = LoggerFactory.getLogger(WatchedNamespaces.class);

    private final KubernetesClient client;
    private final Set<String> listed;
    private volatile Set<String> skipped = Set.of();

    /** An empty list stands for all. */
    public WatchedNamespaces(KubernetesClient client, Set<String> listed) {
        this.client = client;
        this.listed = listed;
    }

    public boolean contains(String namespace) {
        return listed.isEmpty() || (listed.contains(namespace) && !skipped.contains(namespace));
    }

    /** Those of the list that are not skipped. */
    public Set<String> usable() {
        return listed.stream().filter(this::contains).collect(toSet());
    }

    public boolean isSkipped(String namespace) {
        return skipped.contains(namespace);
    }

    /** Tries each namespace of the list, and tells whether any has come or gone. */
    public boolean check() {
        Set<String> before = skipped;
        Set<String> now =
                listed.stream().filter(namespace -> !isUsable(namespace)).collect(toSet());
        for (String namespace : listed) {
            if (now.contains(namespace) && !before.contains(namespace)) {
                LOG.warn(
                        "The namespace {} is skipped: it is gone, or the operator has no rights in it. Take it out of watchNamespaces, or make it and run helm upgrade.",
                        namespace);
            } else if (before.contains(namespace) && !now.contains(namespace)) {
                LOG.info("The namespace {} is watched again.", namespace);
            }
        }
        skipped = now;
        return !now.equals(before);
    }

    private boolean isUsable(String namespace) {
        try {
            // Only the Role in the namespace grants this, and it goes with the namespace.
            client.policy()
                    .v1()
                    .podDisruptionBudget()
                    .inNamespace(namespace)
                    .list(new ListOptionsBuilder().withLimit(1L).build());
            return true;
        } catch (KubernetesClientException e) {
            if (isGone(e)) {
                return false;
            }
            throw e;
        }
    }

    static boolean isGone(KubernetesClientException e) {
        return GONE.contains(e.getCode());
    }
}

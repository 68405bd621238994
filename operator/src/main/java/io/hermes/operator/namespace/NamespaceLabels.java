package io.hermes.operator.namespace;

import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Knows the labels of the namespaces that exist and are not being deleted. */
public final class NamespaceLabels {
    private final KubernetesClient client;
    private final Map<String, Map<String, String>> labels = new ConcurrentHashMap<>();
    private volatile Consumer<String> listener = namespace -> {};

    public NamespaceLabels(KubernetesClient client) {
        this.client = client;
    }

    public Optional<Map<String, String>> of(String namespace) {
        return Optional.ofNullable(labels.get(namespace));
    }

    /** Sets who is told the name of a namespace that comes, goes or is labelled anew. */
    public void listen(Consumer<String> listener) {
        this.listener = listener;
    }

    /** Follows all namespaces until the client is closed. It returns once it knows those that exist. */
    public void watchAll() {
        var informer = client.namespaces().inform();
        // Handlers run later, on a thread of their own. A namespace that is not known would lose its resources.
        informer.getStore()
                .list()
                .forEach(namespace -> update(namespace.getMetadata().getName(), namespace));
        informer.addEventHandler(new ResourceEventHandler<>() {
            @Override
            public void onAdd(Namespace namespace) {
                update(namespace.getMetadata().getName(), namespace);
            }

            @Override
            public void onUpdate(Namespace before, Namespace namespace) {
                update(namespace.getMetadata().getName(), namespace);
            }

            @Override
            public void onDelete(Namespace namespace, boolean finalStateUnknown) {
                update(namespace.getMetadata().getName(), null);
            }
        });
    }

    /** Reads one namespace. A Role can grant that, but no watch. */
    public void fetch(String name) {
        try {
            update(name, client.namespaces().withName(name).get());
        } catch (KubernetesClientException e) {
            if (!WatchedNamespaces.isGone(e)) {
                throw e;
            }
            update(name, null);
        }
    }

    private void update(String name, @Nullable Namespace namespace) {
        Map<String, String> now = namespace == null || namespace.isMarkedForDeletion()
                ? null
                : Map.copyOf(namespace.getMetadata().getLabels());
        if (!Objects.equals(now, now == null ? labels.remove(name) : labels.put(name, now))) {
            listener.accept(name);
        }
    }
}

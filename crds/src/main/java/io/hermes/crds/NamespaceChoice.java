package io.hermes.crds;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The namespaces to which an owner consents: those that are named, and those that the selector chooses. */
public interface NamespaceChoice {
    List<String> names();

    @Nullable
    LabelSelector selector();

    default boolean includes(String namespace, Map<String, String> labels) {
        LabelSelector selector = selector();
        return names().contains(namespace) || (selector != null && selector.matches(labels));
    }
}
